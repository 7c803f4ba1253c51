from django.urls import path

from characters.kits import views
from characters.sheets.views import changing, recruiting
from characters.spells import views as spell_views

in_campaign = [
    path("kit/", views.page, name="kit"),
    path("kit.toml", views.download, name="kit-file"),
    path("kit/edit/<slug:part>/", views.edit, name="edit-kit"),
    path("kit/edit/<slug:part>/preview/", views.preview, name="kit-preview"),
    path("spells/", spell_views.page, name="spells"),
    path("spells/new/", spell_views.add, name="new-spell"),
    path("spells/<int:spell_id>/", spell_views.edit, name="edit-spell"),
    path("spells/<int:spell_id>/remove/", spell_views.remove, name="remove-spell"),
    path("characters/new/gear/", recruiting.class_gear, name="class-gear"),
    path("characters/<int:character_id>/class/", changing.change_class, name="change-class"),
    path(
        "characters/<int:character_id>/class/preview/", changing.class_preview, name="class-preview"
    ),
    path("characters/<int:character_id>/learn/", spell_views.learn, name="learn-spell"),
    path("characters/<int:character_id>/forget/", spell_views.forget, name="forget-spell"),
]

from django.urls import path

from characters.views import kits, recruiting, sheets, spells

in_campaign = [
    path("kit/", kits.page, name="kit"),
    path("kit.toml", kits.download, name="kit-file"),
    path("kit/undo/", kits.undo, name="undo-kit"),
    path("kit/edit/<slug:part>/", kits.edit, name="edit-kit"),
    path("kit/edit/<slug:part>/preview/", kits.preview, name="kit-preview"),
    path("spells/", spells.page, name="spells"),
    path("spells/new/", spells.add, name="new-spell"),
    path("spells/<int:spell_id>/", spells.edit, name="edit-spell"),
    path("spells/<int:spell_id>/remove/", spells.remove, name="remove-spell"),
    path("characters/new/gear/", recruiting.class_gear, name="class-gear"),
    path("characters/<int:character_id>/class/", sheets.change_class, name="change-class"),
    path(
        "characters/<int:character_id>/class/preview/", sheets.class_preview, name="class-preview"
    ),
    path("characters/<int:character_id>/learn/", spells.learn, name="learn-spell"),
    path("characters/<int:character_id>/forget/", spells.forget, name="forget-spell"),
]

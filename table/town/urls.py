from django.urls import URLPattern, URLResolver, path

from table.town import views

in_campaign: list[URLPattern | URLResolver] = [
    path("town/", views.back_to_town, name="back-to-town"),
    path("town/preview/", views.preview, name="town-preview"),
]

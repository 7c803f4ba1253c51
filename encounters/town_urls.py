from django.urls import URLPattern, URLResolver, path

from encounters.views import town

in_campaign: list[URLPattern | URLResolver] = [
    path("town/", town.back_to_town, name="back-to-town"),
    path("town/preview/", town.preview, name="town-preview"),
]

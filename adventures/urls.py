"""The routes of adventures, all inside a campaign."""

from django.urls import URLPattern, URLResolver

urlpatterns: list[URLPattern | URLResolver] = []
in_campaign: list[URLPattern | URLResolver] = []

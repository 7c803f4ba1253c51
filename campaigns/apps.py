from django.apps import AppConfig

from web import caseless


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        caseless.register()

from django.apps import AppConfig

from campaigns import caseless


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        caseless.register()

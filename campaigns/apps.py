from django.apps import AppConfig
from django.db.models.signals import post_migrate

from web import caseless


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.history import steps

        caseless.register()
        post_migrate.connect(steps.drop_all, sender=self)

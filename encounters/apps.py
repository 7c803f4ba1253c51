from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from campaigns import campaign_kit
        from encounters.roster import kit_foes, upgrading

        campaign_kit.changed.connect(kit_foes.restock)
        post_migrate.connect(upgrading.read_powers, sender=self)

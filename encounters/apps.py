from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from campaigns import kitting
        from encounters import kitfoes, unread

        kitting.followers.append(kitfoes.restock)
        post_migrate.connect(unread.read_powers, sender=self)

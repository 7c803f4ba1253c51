from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from campaigns import kitting
        from encounters import kitfoes

        kitting.followers.append(kitfoes.restock)

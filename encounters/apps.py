from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from campaigns import kitting  # noqa: PLC0415
        from encounters import kitfoes  # noqa: PLC0415

        kitting.followers.append(kitfoes.restock)

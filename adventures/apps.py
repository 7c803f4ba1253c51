from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from adventures.play import room_loot
        from characters.items import loot

        loot.floor_wanted.connect(room_loot.under_the_party)

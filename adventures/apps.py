from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from adventures.play import room_loot, survivors
        from characters.items import loot
        from encounters.fights import endings

        endings.followers.append(survivors.AfterTheFight())
        loot.floors.append(room_loot.under_the_party)

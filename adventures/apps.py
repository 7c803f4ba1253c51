from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from adventures.play import exploring, room_loot, survivors
        from characters.items import loot
        from encounters.fights import endings
        from table.town import homecoming

        endings.followers.append(survivors.AfterTheFight())
        loot.floors.append(room_loot.under_the_party)
        homecoming.departures.append(exploring.come_out)
        homecoming.watched.append(exploring.watches_for_leaving)

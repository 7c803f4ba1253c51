from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from adventures import exploring, floor, survivors
        from characters import loot
        from encounters import endings, town

        endings.followers.append(survivors.AfterTheFight())
        loot.floors.append(floor.under_the_party)
        town.departures.append(exploring.come_out)
        town.watched.append(exploring.watches_for_leaving)

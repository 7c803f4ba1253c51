from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from adventures.editing import rooms
        from adventures.play import room_loot
        from characters.items import loot
        from encounters.prepared import prepared

        loot.floor_wanted.connect(room_loot.under_the_party)
        prepared.room_corrected.connect(rooms.correct_monsters)

from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from adventures.editing import rooms
        from adventures.play import exploring, room_loot, showing
        from campaigns import pages
        from characters.items import inventory, loot
        from encounters.prepared import prepared

        loot.floor_wanted.connect(room_loot.under_the_party)
        inventory.stash_wanted.connect(exploring.far_from_home)
        pages.shown_wanted.connect(showing.on_show)
        prepared.room_corrected.connect(rooms.correct_monsters)

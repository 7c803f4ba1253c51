from django.urls import URLPattern, URLResolver, include, path

from adventures.views import adding, editing, nearby, page, pictures, playing

urlpatterns: list[URLPattern | URLResolver] = [
    path("shown/<slug:token>.webp", pictures.shown, name="shown-picture"),
]

_exploring = [
    path("", page.page, name="adventure"),
    path("key/", page.key, name="adventure-key"),
    path("turn/", playing.turn, name="explore"),
    path("undo/", playing.undo, name="undo-step"),
    path("leave/", playing.leave, name="come-out"),
    path("alone/", playing.play_alone, name="play-alone"),
    path("meeting/", playing.meeting, name="meeting"),
    path("meeting/change/", playing.change_meeting, name="change-meeting"),
    path("nearby/", nearby.on_board, name="nearby"),
    path("roll/", playing.roll_text, name="roll-text"),
    path("light/", playing.light, name="light"),
    path("show/", pictures.show, name="show-players"),
    path("pin/", pictures.pin, name="pin-room"),
    path("add/", adding.add, name="add-adventure"),
    path("begin/", adding.begin, name="begin-adventure"),
    path("review/<slug:upload>/", adding.review, name="review-adventure"),
]

_of_adventure = [
    path("edit/", editing.adventure, name="edit-adventure"),
    path("adventure.json", adding.download, name="download-adventure"),
    path("delete/", adding.delete, name="delete-adventure"),
    path("sections/new/", editing.section, name="add-section"),
    path("pictures/new/", pictures.add, name="add-picture"),
    path("pages.webp", pictures.thumbnails, name="module-pages"),
]

_of_section = [
    path("edit/", editing.section, name="edit-section"),
    path("arrange/", editing.arrange_section, name="arrange-section"),
    path("at-large/", nearby.roaming, name="at-large"),
    path("map/", pictures.add, name="pick-map"),
    path("rooms/new/", editing.room, name="add-room"),
    path("tables/new/", editing.table, name="add-table"),
]

_of_room = [
    path("do/", playing.in_room, name="in-room"),
    path("monsters/", playing.monsters, name="room-monsters"),
    path("move-monsters/", playing.move_monsters, name="move-monsters"),
    path("edit/", editing.room, name="edit-room"),
    path("split/", editing.split_room, name="split-room"),
    path("arrange/", editing.arrange_room, name="arrange-room"),
    path("treasure/", editing.hoard, name="room-treasure"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("adventure/", include(_exploring)),
    path("adventures/<int:adventure_id>/", include(_of_adventure)),
    path("sections/<int:section_id>/", include(_of_section)),
    path("rooms/<int:room_id>/", include(_of_room)),
    path("encounters/<int:encounter_id>/bring-in/", nearby.bring_in, name="bring-in"),
    path("tables/<int:table_id>/roll/", playing.roll_table, name="roll-table"),
    path("tables/<int:table_id>/edit/", editing.table, name="edit-table"),
    path("tables/<int:table_id>/delete/", editing.delete_table, name="delete-table"),
    path("pictures/<int:picture_id>.webp", pictures.picture, name="picture"),
    path("pictures/<int:picture_id>/delete/", pictures.delete, name="delete-picture"),
    path("characters/<int:character_id>/light/", playing.own_light, name="own-light"),
]

from django.urls import URLPattern, URLResolver, include, path

from adventures.editing import views as editing_views
from adventures.finding import views as finding_views
from adventures.importing import views as importing_views
from adventures.maps import plan_views
from adventures.maps import views as map_views
from adventures.play.views import actions, nearby, page, places, printed

urlpatterns: list[URLPattern | URLResolver] = [
    path("shown/<slug:token>.webp", map_views.shown, name="shown-picture"),
]

_exploring = [
    path("", page.page, name="adventure"),
    path("key/", page.key, name="adventure-key"),
    path("turn/", actions.turn, name="explore"),
    path("leave/", actions.leave, name="come-out"),
    path("travel/", places.travel, name="travel"),
    path("travel/on/", places.go_on, name="travel-on"),
    path("alone/", actions.play_alone, name="play-alone"),
    path("meeting/", actions.meeting, name="meeting"),
    path("meeting/change/", actions.change_meeting, name="change-meeting"),
    path("nearby/", nearby.on_board, name="nearby"),
    path("roll/", actions.roll_text, name="roll-text"),
    path("stat-line/", printed.stat_line, name="stat-line"),
    path("light/", actions.light, name="light"),
    path("show/", map_views.show, name="show-players"),
    path("pin/", map_views.pin, name="pin-room"),
    path("add/", importing_views.add, name="add-adventure"),
    path("begin/", importing_views.begin, name="begin-adventure"),
    path("review/<slug:upload>/", importing_views.review, name="review-adventure"),
    path("printed/<slug:upload>.jpg", importing_views.printed_page, name="printed-page"),
]

_of_adventure = [
    path("edit/", editing_views.adventure, name="edit-adventure"),
    path("adventure.json", importing_views.download, name="download-adventure"),
    path("delete/", importing_views.delete, name="delete-adventure"),
    path("sections/new/", editing_views.section, name="add-section"),
    path("pictures/new/", map_views.add, name="add-picture"),
    path("pages.webp", map_views.thumbnails, name="module-pages"),
]

_of_section = [
    path("edit/", editing_views.section, name="edit-section"),
    path("arrange/", editing_views.arrange_section, name="arrange-section"),
    path("at-large/", nearby.roaming, name="at-large"),
    path("map/", map_views.add, name="pick-map"),
    path("rooms/new/", editing_views.room, name="add-room"),
    path("tables/new/", editing_views.table, name="add-table"),
]

_of_room = [
    path("do/", actions.in_room, name="in-room"),
    path("printed/", printed.room, name="room-as-printed"),
    path("printed.jpg", printed.clipping, name="room-clipping"),
    path("monsters/", actions.monsters, name="room-monsters"),
    path("move-monsters/", actions.move_monsters, name="move-monsters"),
    path("edit/", editing_views.room, name="edit-room"),
    path("note/", editing_views.room_note, name="room-note"),
    path("place/", places.place, name="room-place"),
    path("name/", places.name_someone, name="name-someone"),
    path("split/", editing_views.split_room, name="split-room"),
    path("arrange/", editing_views.arrange_room, name="arrange-room"),
    path("treasure/", editing_views.hoard, name="room-treasure"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("find/", finding_views.find, name="find"),
    path("adventure/", include(_exploring)),
    path("adventures/<int:adventure_id>/", include(_of_adventure)),
    path("sections/<int:section_id>/", include(_of_section)),
    path("rooms/<int:room_id>/", include(_of_room)),
    path("encounters/<int:encounter_id>/bring-in/", nearby.bring_in, name="bring-in"),
    path("tables/<int:table_id>/roll/", actions.roll_table, name="roll-table"),
    path("tables/<int:table_id>/rumour/", places.rumour, name="rumour"),
    path("tables/<int:table_id>/edit/", editing_views.table, name="edit-table"),
    path("tables/<int:table_id>/delete/", editing_views.delete_table, name="delete-table"),
    path("pictures/<int:picture_id>.webp", map_views.picture, name="picture"),
    path("pictures/<int:picture_id>/delete/", map_views.delete, name="delete-picture"),
    path("pictures/<int:picture_id>/map/", plan_views.chart, name="gm-map"),
    path("pictures/<int:picture_id>/part/", plan_views.part, name="map-part"),
    path("pictures/<int:picture_id>/draw/", plan_views.draw, name="draw-map"),
    path("pictures/<int:picture_id>/players/", plan_views.switch, name="players-map"),
    path("characters/<int:character_id>/light/", actions.own_light, name="own-light"),
]

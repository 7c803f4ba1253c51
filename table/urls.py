from django.urls import path

from table.actions import views as action_views
from table.fights import views as fight_views
from table.history import views as history_views
from table.screens import dashboard, display, known_map, sheet
from table.town import views as town_views

urlpatterns = [
    path("display/<slug:token>/", display.page, name="display"),
    path("display/<slug:token>/stream/", display.stream, name="display-stream"),
    path("display/<slug:token>/map/", known_map.on_display, name="display-map"),
]

in_campaign = [
    path("map/", known_map.on_sheet, name="known-map"),
    path("characters/<int:character_id>/", sheet.page, name="sheet"),
    path("characters/<int:character_id>/turn/<int:fight_id>/", sheet.turn, name="own-turn"),
    path("", dashboard.table, name="table"),
    path("party/", dashboard.party_page, name="party"),
    path("party/print/", dashboard.printable, name="print"),
    path("log/", dashboard.table_log, name="log"),
    path("undo/", history_views.undo, name="undo"),
    path("redo/", history_views.redo, name="redo"),
    path("stream/", dashboard.stream, name="stream"),
    path("clock/", action_views.pass_time, name="pass-time"),
    path("fights/<int:fight_id>/end/", fight_views.end, name="end-fight"),
    path("fights/<int:fight_id>/end/preview/", fight_views.end_preview, name="end-preview"),
    path("fights/<int:fight_id>/reopen/", fight_views.reopen, name="reopen"),
    path("town/", town_views.back_to_town, name="back-to-town"),
    path("town/preview/", town_views.preview, name="town-preview"),
    path("dice/", action_views.dice_box, name="dice"),
    path("rolls/", action_views.group_roll, name="group-roll"),
    path("rolls/check/", action_views.check, name="check"),
    path("rolls/withdraw/", action_views.withdraw_roll, name="withdraw-roll"),
    path("conditions/", action_views.condition, name="condition"),
    path("conditions/lift/", action_views.lift, name="lift"),
    path("characters/<int:character_id>/cast/", action_views.cast, name="cast"),
    path("danger/", action_views.danger, name="danger"),
    path("items/<int:item_id>/read/", action_views.read, name="read"),
    path("items/<int:item_id>/drink/", action_views.drink, name="drink"),
]

from django.urls import path

from searchers.table.views import dashboard, display, play, sheet

urlpatterns = [
    path("display/<slug:token>/", display.page, name="display"),
    path("display/<slug:token>/stream/", display.stream, name="display-stream"),
]

in_campaign = [
    path("characters/<int:character_id>/", sheet.page, name="sheet"),
    path("characters/<int:character_id>/turn/<int:fight_id>/", sheet.turn, name="own-turn"),
    path("", dashboard.table, name="table"),
    path("party/", dashboard.party_page, name="party"),
    path("party/print/", dashboard.printable, name="print"),
    path("log/", dashboard.table_log, name="log"),
    path("log/<int:entry_id>/take-back/", play.take_back, name="take-back"),
    path("stream/", dashboard.stream, name="stream"),
    path("clock/", play.pass_time, name="pass-time"),
    path("dice/", play.dice_box, name="dice"),
    path("rolls/", play.group_roll, name="group-roll"),
    path("rolls/withdraw/", play.withdraw_roll, name="withdraw-roll"),
    path("conditions/", play.condition, name="condition"),
    path("conditions/lift/", play.lift, name="lift"),
    path("characters/<int:character_id>/cast/", play.cast, name="cast"),
    path("characters/<int:character_id>/take-back/", play.take_back_own, name="take-back-own"),
    path("danger/", play.danger, name="danger"),
    path("items/<int:item_id>/read/", play.read, name="read"),
    path("items/<int:item_id>/drink/", play.drink, name="drink"),
]

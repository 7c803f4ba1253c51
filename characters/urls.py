from django.urls import URLPattern, URLResolver, include, path

from characters.items import urls as item_urls
from characters.items.views import items, loot
from characters.kits import urls as kit_urls
from characters.sheets.views import changing, recruiting
from characters.xp import views as xp_views

of_character = [
    path("claim/", recruiting.claim, name="claim"),
    path("details/", changing.details, name="details"),
    path("notes/", changing.notes, name="character-notes"),
    path("gear/", changing.gear, name="gear"),
    path("correct/", changing.correct, name="correct"),
    path("status/", changing.status, name="status"),
    path("player/", changing.player, name="assign"),
    path("level-up/", changing.level_up, name="level-up"),
    path("roll/", changing.roll, name="roll"),
    path("pack/", items.add, name="add-item"),
    path("strip/", loot.strip, name="strip"),
    path("ledger/", xp_views.character_ledger, name="character-ledger"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("characters/new/", recruiting.create, name="new-character"),
    path("characters/random/", recruiting.at_random, name="random-character"),
    path("characters/party/", recruiting.whole_party, name="random-party"),
    path("characters/stat-line/", recruiting.from_stat_line, name="stat-line-character"),
    path("characters/<int:character_id>/", include(of_character)),
    path("items/<int:item_id>/", items.show, name="item"),
    path("items/<int:item_id>/change/", items.change, name="change-item"),
    path("items/<int:item_id>/give/", items.give, name="give"),
    path("items/<int:item_id>/take/", items.take, name="take"),
    path("items/<int:item_id>/drop/", items.drop, name="drop"),
    path("loot/", loot.page, name="loot"),
    path("loot/add/", loot.add, name="add-loot"),
    path("loot/random/", loot.random_magic, name="random-loot"),
    path("loot/split/", loot.split, name="split-coins"),
    path("loot/leave/", loot.leave, name="leave-pile"),
    *item_urls.in_campaign,
    *kit_urls.in_campaign,
    path("ledger/", xp_views.campaign_ledger, name="ledger"),
    path("ledger/award/", xp_views.award, name="award"),
    path("ledger/award/preview/", xp_views.award_preview, name="award-preview"),
    path("ledger/<int:award_id>/reverse/", xp_views.reverse, name="reverse-award"),
    path("ledger.csv", xp_views.export, name="ledger-csv"),
]

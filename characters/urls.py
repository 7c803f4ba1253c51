from django.urls import URLPattern, URLResolver, include, path

from characters import kit_urls, loot_urls
from characters.views import items, ledger, loot, recruiting, sheets

of_character = [
    path("claim/", recruiting.claim, name="claim"),
    path("details/", sheets.details, name="details"),
    path("notes/", sheets.notes, name="character-notes"),
    path("gear/", sheets.gear, name="gear"),
    path("correct/", sheets.correct, name="correct"),
    path("status/", sheets.status, name="status"),
    path("player/", sheets.player, name="assign"),
    path("level-up/", sheets.level_up, name="level-up"),
    path("roll/", sheets.roll, name="roll"),
    path("pack/", items.add, name="add-item"),
    path("strip/", loot.strip, name="strip"),
    path("ledger/", ledger.character_ledger, name="character-ledger"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("characters/new/", recruiting.create, name="new-character"),
    path("characters/random/", recruiting.at_random, name="random-character"),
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
    *loot_urls.in_campaign,
    *kit_urls.in_campaign,
    path("ledger/", ledger.campaign_ledger, name="ledger"),
    path("ledger/award/", ledger.award, name="award"),
    path("ledger/award/preview/", ledger.award_preview, name="award-preview"),
    path("ledger/<int:award_id>/reverse/", ledger.reverse, name="reverse-award"),
    path("ledger.csv", ledger.export, name="ledger-csv"),
]

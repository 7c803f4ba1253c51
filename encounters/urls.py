from django.urls import URLPattern, URLResolver, include, path

from encounters import town_urls
from encounters.views import board, endings, forecasts, prepared, roster, rulings, starting

of_fight = [
    path("turn/", board.turn, name="turn"),
    path("", endings.past_fight, name="past-fight"),
    path("join/", starting.join, name="join-fight"),
    path("combatants/<int:number>/", rulings.combatant, name="combatant"),
    path("rule/", rulings.rule, name="rule"),
    path("initiative/", rulings.initiative, name="initiative"),
    path("routines/<int:routine>/", rulings.unleash, name="unleash"),
    path("spell/", rulings.aim_spell, name="aim-spell"),
    path("notes/", rulings.notes, name="fight-notes"),
    path("forecast/", forecasts.of_fight, name="fight-forecast"),
    path("end/", endings.end, name="end-fight"),
    path("end/preview/", endings.end_preview, name="end-preview"),
    path("reopen/", endings.reopen, name="reopen"),
]

of_encounter = [
    path("", prepared.show, name="encounter"),
    path("edit/", prepared.edit, name="edit-encounter"),
    path("start/", prepared.start, name="start-encounter"),
    path("arrange/", prepared.arrange, name="arrange-encounter"),
    path("delete/", prepared.delete, name="delete-encounter"),
    path("treasure/add/", prepared.add_treasure, name="add-treasure"),
    path("treasure/remove/", prepared.remove_treasure, name="remove-treasure"),
    path("treasure/drop/", prepared.drop_treasure, name="drop-treasure"),
    path("forecast/", forecasts.of_encounter, name="encounter-forecast"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("fights/<int:fight_id>/", include(of_fight)),
    path("fight/", board.page, name="fight"),
    path("fight/start/", starting.start, name="start-fight"),
    path("fights/", endings.past_fights, name="past-fights"),
    path("lineup/", starting.preview_lineup, name="lineup"),
    path("lineup/forecast/", forecasts.of_lineup, name="lineup-forecast"),
    path("encounters/", prepared.listing, name="encounters"),
    path("encounters/new/", prepared.edit, name="new-encounter"),
    path("encounters/<int:encounter_id>/", include(of_encounter)),
    *town_urls.in_campaign,
    path("roster/", roster.browse, name="roster"),
    path("roster/new/", roster.add, name="add-monster"),
    path("roster/<int:monster_id>/", roster.edit, name="edit-monster"),
    path("roster/<int:monster_id>/delete/", roster.delete, name="delete-monster"),
    path("hirelings/new/", roster.hire, name="hire"),
    path("hirelings/<int:hireling_id>/dismiss/", roster.dismiss, name="dismiss"),
]

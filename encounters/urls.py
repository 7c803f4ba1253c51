from django.urls import URLPattern, URLResolver, include, path

from encounters.fights.views import board, past, rulings, starting
from encounters.forecasts import views as forecast_views
from encounters.prepared import views as prepared_views
from encounters.roster import views as roster_views

of_fight = [
    path("turn/", board.turn, name="turn"),
    path("", past.past_fight, name="past-fight"),
    path("join/", starting.join, name="join-fight"),
    path("combatants/<int:number>/", rulings.combatant, name="combatant"),
    path("rule/", rulings.rule, name="rule"),
    path("initiative/", rulings.initiative, name="initiative"),
    path("routines/<int:routine>/", rulings.unleash, name="unleash"),
    path("spell/", rulings.aim_spell, name="aim-spell"),
    path("notes/", rulings.notes, name="fight-notes"),
    path("forecast/", forecast_views.of_fight, name="fight-forecast"),
]

of_encounter = [
    path("", prepared_views.show, name="encounter"),
    path("edit/", prepared_views.edit, name="edit-encounter"),
    path("start/", prepared_views.start, name="start-encounter"),
    path("arrange/", prepared_views.arrange, name="arrange-encounter"),
    path("delete/", prepared_views.delete, name="delete-encounter"),
    path("treasure/add/", prepared_views.add_treasure, name="add-treasure"),
    path("treasure/remove/", prepared_views.remove_treasure, name="remove-treasure"),
    path("treasure/drop/", prepared_views.drop_treasure, name="drop-treasure"),
    path("forecast/", forecast_views.of_encounter, name="encounter-forecast"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("fights/<int:fight_id>/", include(of_fight)),
    path("fight/", board.page, name="fight"),
    path("fight/start/", starting.start, name="start-fight"),
    path("fights/", past.past_fights, name="past-fights"),
    path("lineup/", starting.preview_lineup, name="lineup"),
    path("lineup/forecast/", forecast_views.of_lineup, name="lineup-forecast"),
    path("encounters/", prepared_views.listing, name="encounters"),
    path("encounters/new/", prepared_views.edit, name="new-encounter"),
    path("encounters/<int:encounter_id>/", include(of_encounter)),
    path("roster/", roster_views.browse, name="roster"),
    path("roster/new/", roster_views.add, name="add-monster"),
    path("roster/<int:monster_id>/", roster_views.edit, name="edit-monster"),
    path("roster/<int:monster_id>/delete/", roster_views.delete, name="delete-monster"),
    path("hirelings/new/", roster_views.hire, name="hire"),
    path("hirelings/<int:hireling_id>/dismiss/", roster_views.dismiss, name="dismiss"),
]

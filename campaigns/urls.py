from django.urls import path

from campaigns import views
from campaigns.accounts.views import accounts, gms, links
from campaigns.notes import views as note_views
from campaigns.seats.views import joining, players

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/new/", views.create, name="new-campaign"),
    path("signin/", accounts.signin, name="signin"),
    path("signout/", accounts.signout, name="signout"),
    path("signup/", accounts.signup, name="signup"),
    path("account/password/", accounts.password, name="password"),
    path("account/delete/", accounts.delete, name="delete-account"),
    path("gms/", gms.gms, name="gms"),
    path("gms/invite/", gms.invite, name="invite-gm"),
    path("gms/signup/", gms.set_sign_up, name="set-signup"),
    path("link/<slug:token>/", links.open_link, name="link"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/back/", joining.come_back, name="come-back"),
    path("back/<int:campaign_id>/", joining.come_back_by_name, name="come-back-by-name"),
]

in_campaign = [
    path("settings/", views.edit, name="settings"),
    path("archive/", views.archive, name="archive"),
    path("delete/", views.delete, name="delete-campaign"),
    path("players/", players.players, name="players"),
    path("players/invitation/", players.invitation, name="invitation"),
    path("players/address/", players.pick_address, name="pick-address"),
    path("players/display/", players.display_link, name="display-link"),
    path("players/returns/<int:request_id>/", players.answer_return, name="answer-return"),
    path("players/<int:seat_id>/remove/", players.remove, name="remove-player"),
    path("players/<int:seat_id>/role/", players.set_role, name="set-role"),
    path("players/<int:seat_id>/link/", players.new_phone, name="new-phone"),
    path("players/<int:seat_id>/phones/", players.sign_out_phones, name="sign-out-phones"),
    path("seat/", players.own_seat, name="own-seat"),
    path("notes/", note_views.notes, name="notes"),
    path("notes/<slug:kind>/", note_views.edit, name="edit-notes"),
    path("rules/", note_views.rules, name="rules"),
]

from django.urls import path

from table.journal import views

in_campaign = [
    path("journal/", views.journal, name="journal"),
    path("journal/line/", views.add_line, name="add-line"),
    path("journal/open/", views.open_evening, name="open-evening"),
    path("characters/<int:character_id>/arrive/", views.arrive, name="arrive"),
    path("journal/end/", views.end, name="end-evening"),
    path("evenings/<int:evening_id>/edit/", views.edit_recap, name="edit-recap"),
    path("evenings/<int:evening_id>/reopen/", views.reopen, name="reopen-evening"),
]

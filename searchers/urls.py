from django.contrib import admin
from django.urls import include, path

from adventures import urls as adventures
from campaigns import urls as campaigns
from characters import urls as characters
from encounters import urls as encounters
from searchers import views
from searchers.storage import housekeeping
from searchers.storage.campaign_file import urls as campaign_file
from table import urls as table
from table.journal import closing
from table.journal import urls as journal

closing.backup_wanted.connect(housekeeping.back_up_evening)

in_campaign = [
    *table.in_campaign,
    *journal.in_campaign,
    *adventures.in_campaign,
    *encounters.in_campaign,
    *characters.in_campaign,
    *campaigns.in_campaign,
    *campaign_file.in_campaign,
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(in_campaign)),
    *campaigns.urlpatterns,
    *table.urlpatterns,
    *adventures.urlpatterns,
    *campaign_file.urlpatterns,
    path("healthz", views.health, name="health"),
    path("favicon.ico", views.favicon, name="favicon"),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.broken

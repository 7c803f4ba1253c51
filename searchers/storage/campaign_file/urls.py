from django.urls import path

from searchers.storage.campaign_file import views

urlpatterns = [path("campaigns/load/", views.load, name="load-campaign")]

in_campaign = [path("campaign.json", views.download, name="download-campaign")]

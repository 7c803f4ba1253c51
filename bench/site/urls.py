from django.urls import path

from bench.site import views
from searchers import urls

# First, so that the baseline does not pay for a search through the real routes.
urlpatterns = [
    path("baseline/", views.baseline),
    *urls.urlpatterns,
    path("worker/", views.worker),
    path("counted/<path:path>", views.counted),
]

from searchers.settings import *  # noqa: F403
from searchers.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "bench.site"]
ROOT_URLCONF = "bench.site.urls"

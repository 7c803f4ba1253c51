import atexit
import gc
import os
import shutil
import tempfile

# At Python's default of 700, the collector spends much of the run walking live objects.
gc.set_threshold(200_000)

# A host's own settings must not reach the tests. DATABASE_URL does, to pick the database.
for name in ("SEARCHERS_URL", "SEARCHERS_HOSTS", "SEARCHERS_LAN", "SEARCHERS_DEBUG"):
    os.environ.pop(name, None)
os.environ["SEARCHERS_DATA"] = tempfile.mkdtemp(prefix="searchers-tests-")
atexit.register(shutil.rmtree, os.environ["SEARCHERS_DATA"], ignore_errors=True)
# The workers of one run inherit this from the process that starts them.
os.environ.setdefault("SEARCHERS_TEST_RUN", os.environ["SEARCHERS_DATA"])

from searchers.settings import *  # noqa: F403
from searchers.settings import MIDDLEWARE, STORAGES

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
# Inside the sweep, which deletes only hidden campaigns.
MIDDLEWARE = [*MIDDLEWARE, "tests.revision_guard.middleware"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

"""What the fork server imports: the app, loaded once, so that no command has to load it again."""

import gc
import os
import runpy
import sys
import tempfile
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import current_process, get_context
from pathlib import Path

import django
import uvicorn._subprocess
from django import forms
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.password_validation import get_default_password_validators
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import execute_from_command_line, get_commands
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse
from PIL import Image

from encounters.forecasts import odds_worker
from readers.pdf import child
from rules import dice, limits
from searchers import cli
from tests import forecasting, reading
from tests.scripted import ScriptedByFile
from tests.stack import roomy

# What a server would import as it starts, or at its first requests.
LATE_IMPORTS = """django.contrib.auth.context_processors django.contrib.messages.storage.fallback
django.core.handlers.wsgi searchers.server.live searchers.server.request_bodies servestatic.storage
a2wsgi uvicorn.lifespan.on uvicorn.protocols.http.auto uvicorn.protocols.websockets.auto
readers.pdf.extraction""".split()


def load():
    gc.set_threshold(50_000)
    with tempfile.TemporaryDirectory() as data:
        os.environ |= {"DJANGO_SETTINGS_MODULE": "searchers.settings", "SEARCHERS_DATA": data}
        django.setup()
        reverse("home")
        MigrationLoader(None)
        for name, app in get_commands().items():
            if app == "searchers":
                import_module(f"{app}.management.commands.{name}")
        for name in (*LATE_IMPORTS, *(path.rpartition(".")[0] for path in settings.MIDDLEWARE)):
            import_module(name)
        for folder in (settings.ASSETS / "templates", Path(forms.__file__).with_name("templates")):
            for path in folder.rglob("*.html"):
                get_template(path.relative_to(folder).as_posix())
        get_default_password_validators()
    Image.init()
    # Hashing is slow on purpose, and most tests make an account.
    PBKDF2PasswordHasher.iterations = 1000
    child.run = reading.run
    child.get_ready = reading.stay_idle
    odds_worker.begin = forecasting.briefly
    gc.freeze()


def read_settings_again():
    for name, value in runpy.run_path(find_spec("searchers.settings").origin).items():
        if name.isupper():
            setattr(settings, name, value)
    connections.settings = connections.configure_settings(settings.DATABASES)
    connections["default"] = connections.create_connection("default")


def fork_workers():
    """A fork takes no thread along, so housekeeping and PostgreSQL's pool are left out."""
    from searchers.storage import housekeeping

    uvicorn._subprocess.spawn = get_context("fork")
    housekeeping.start = getattr(connections["default"], "close_pool", lambda: None)


def execute(argv):
    """Reads the settings as late as a real start does, since `cli` sets variables for them."""
    read_settings_again()
    if settings.STATIC_ROOT.is_symlink():
        # `Server.skip_collecting` has linked them, collected.
        collectstatic.Command.handle = lambda *args, **options: None
    if "--workers" in argv:
        fork_workers()
    execute_from_command_line(argv)


@roomy
def run(arguments, env, stdout, stderr, script, other_limits):
    """Runs `manage.py` in this fork, as a process started with `env` would."""
    # A daemon may have no workers of its own.
    current_process().daemon = False
    # uvicorn's workers look for standard input under the number that it has here.
    sys.stdin = os.fdopen(0, closefd=False)
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["manage.py", *arguments]
    vars(limits).update(other_limits)
    if script:
        roller = ScriptedByFile(script)
        dice.fair = lambda: roller
        import_module("encounters.forecasts.odds").ProcessPoolExecutor = forecasting.in_a_thread
    cli.execute_from_command_line = execute
    cli.main()


load()

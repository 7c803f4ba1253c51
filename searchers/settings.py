"""Settings. Whatever a host may change comes from the environment; see docs/hosting.md."""

from datetime import datetime, timedelta
from pathlib import Path

import environ
import platformdirs
from csp.constants import NONE, SELF

from readers.modules.limits import CHARACTERS
from rules import limits
from searchers import environment
from searchers.storage import data_folder

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE.parent if (PACKAGE.parent / "manage.py").exists() else PACKAGE
DATA = Path(env.str("SEARCHERS_DATA", "") or platformdirs.user_data_dir("searchers", False))
DATA = DATA.expanduser().resolve()

# Set by `runserver`, which only this computer can reach.
DEBUG = env.bool("SEARCHERS_DEBUG", False)
SECRET_KEY = data_folder.secret_key(DATA)

# Set by `play --lan`. The laptop's addresses can change, so `searchers.hosts` checks them instead.
LAN = env.bool("SEARCHERS_LAN", False)
NAMED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
NAMED_HOSTS += env.str("SEARCHERS_HOSTS", "").replace(",", " ").split()

# Where browsers find a server that stands behind a proxy.
PUBLIC_URL = env.str("SEARCHERS_URL", "").strip()
if PUBLIC_URL:
    public = environment.public_address(PUBLIC_URL)
    PUBLIC_URL = public.geturl()
    NAMED_HOSTS.append(str(public.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
ALLOWED_HOSTS = ["*"] if LAN else NAMED_HOSTS

# uvicorn takes the scheme and the browser's address from a proxy that it trusts.
HTTPS = PUBLIC_URL.startswith("https:")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://") if HTTPS else None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Under the year that browsers' preload lists ask for, so nobody can list a host for good.
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
# Browsers ignore this header over plain HTTP, and log an error for it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

INSTALLED_APPS = [
    "searchers",
    "adventures",
    "encounters",
    "characters",
    "campaigns",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "template_partials",
]

MIDDLEWARE = [
    *(["searchers.server.hosts.only_this_laptop"] if LAN else []),
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "web.time_zones.viewers_time",
    "searchers.storage.disk.TroubleMiddleware",
    "campaigns.staging.sweeping",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "searchers.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "template_partials.templatetags.partials",
                "web.tags",
            ],
        },
    }
]
FORM_RENDERER = "web.speed.FormRenderer"

if DATABASE_URL := env.str("DATABASE_URL", "").strip():
    DATABASES = {"default": environment.postgresql(DATABASE_URL)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA / "searchers.sqlite3",
            # Requests run on a few long-lived threads, and each keeps its connection.
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # On macOS a plain sync stops at the drive's cache.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                "PRAGMA fullfsync=ON; PRAGMA journal_size_limit=8000000",
                "transaction_mode": "IMMEDIATE",
                "timeout": limits.BUSY_SECONDS,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
CSRF_FAILURE_VIEW = "searchers.views.csrf_failed"
LOGIN_URL = "signin"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "signin"

# By username and address together: a table shares its address, and a stranger knows a username.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = limits.WRONG_PASSWORDS
AXES_COOLOFF_TIME = timedelta(minutes=limits.COOL_OFF_MINUTES)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_USERNAME_CALLABLE = "campaigns.accounts.throttle.username_tried"
AXES_LOCKOUT_CALLABLE = "campaigns.accounts.throttle.locked_out"
# It stores each failed form, apart from these fields and `password`.
AXES_SENSITIVE_PARAMETERS = ["password1", "password2"]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# Cookies are shared by every port of a host, so ours have names of their own.
SESSION_COOKIE_NAME = "searchers_session"
CSRF_COOKIE_NAME = "searchers_csrf"
SESSION_ENGINE = "campaigns.accounts.sessions"
# The longest that browsers keep a cookie.
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = 400 * 24 * 60 * 60

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# The longest text comes with the copy that it was opened with. Its form is multipart, in which a
# character takes at most 4 bytes.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 4 * CHARACTERS + 1_000_000
# Initiative has a field for every place.
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.COMBATANTS * limits.ATTACKS + 100

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}
SERVESTATIC_MINIFY = True

USE_I18N = False
TIME_ZONE = "UTC"
# For backups' days and dates. Once Django has read this file, the process's own zone is UTC too.
COMPUTER_ZONE = datetime.now().astimezone().tzinfo

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR"},
        "axes": {"handlers": ["console"], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}

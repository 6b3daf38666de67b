"""Every setting comes from the environment. docs/settings.md lists them."""

import os
import secrets
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from csp.constants import NONE, SELF
from environs import Env, EnvError, ValidationError, validate
from filelock import FileLock
from tzlocal import get_localzone_name

# A variable left empty, as in a unit file or a compose file, is not set.
for _name in [name for name, value in os.environ.items() if name.startswith("DESK_") and not value]:
    del os.environ[_name]
env = Env()


def _kept_secret(path: Path) -> str:
    """The data folder's own secret, made on first use. The server and its workers may race here."""
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def _known_zone(name: str) -> None:
    if name and name not in available_timezones():
        raise ValidationError("Not the name of a time zone, such as America/New_York.")


def _shipped(name: str) -> Path:
    """A wheel holds templates and static files inside the package; a checkout, beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


try:
    DATA_DIR = env.path("DESK_DATA_DIR", Path("desk-data")).expanduser().resolve()
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.str("DESK_SECRET_KEY", "") or _kept_secret(DATA_DIR / "secret-key")
    DEBUG = env.bool("DESK_DEBUG", False)
    # A server's own zone is often UTC, which would move an evening email's "tomorrow" by a day.
    NEWSROOM_TIME_ZONE = env.str("DESK_TIME_ZONE", "", validate=_known_zone)
    TIME_ZONE = NEWSROOM_TIME_ZONE or get_localzone_name() or "UTC"
    DESK_URL = env.str("DESK_URL", "", validate=validate.Regexp(r"(https?://[^/]+/?)?$")).rstrip("/")
    DESK_PROXY = env.str("DESK_PROXY", "127.0.0.1")
    DESK_OFFLINE = env.bool("DESK_OFFLINE", False)
    DESK_JUDGE = env.str("DESK_JUDGE", "", validate=validate.OneOf(["", "local", "claude"]))
    DESK_DAILY_CAP = env.float("DESK_DAILY_CAP", 25.0, validate=validate.Range(min=0))
    DESK_WORKERS = env.int("DESK_WORKERS", 1, validate=validate.Range(min=1))
    DESK_JOB_SECONDS = env.int("DESK_JOB_SECONDS", 1800, validate=validate.Range(min=1))
    DESK_LEASE_SECONDS = env.float("DESK_LEASE_SECONDS", 20.0, validate=validate.Range(min=1))
    DESK_RETRY_SECONDS = env.float("DESK_RETRY_SECONDS", 15.0, validate=validate.Range(min=0))
    DESK_STALL_SECONDS = env.float("DESK_STALL_SECONDS", 60.0, validate=validate.Range(min=1))
    DESK_WORDPRESS_URL = env.str("DESK_WORDPRESS_URL", "").strip().rstrip("/")
    DESK_WORDPRESS_USER = env.str("DESK_WORDPRESS_USER", "").strip()
    DESK_WORDPRESS_PASSWORD = env.str("DESK_WORDPRESS_PASSWORD", "").strip()
    DESK_WORDPRESS_SECONDS = env.float("DESK_WORDPRESS_SECONDS", 30.0, validate=validate.Range(min=1))
    DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.str("DESK_EMAIL_FROM", "desk@localhost")
    _mail = env.dj_email_url("DESK_EMAIL_URL", "dummy:")
    _database = env.dj_db_url("DATABASE_URL") if env.str("DATABASE_URL", "") else {}
    _storage = env.json("DESK_STORAGE", {})
except (EnvError, OSError) as error:
    # Django would bury any other exception in a traceback, or report that the command does not exist.
    raise SystemExit(f"desk: {error} (docs/settings.md describes every setting)") from None

INSTALLED_APPS = [
    "newsroom",
    "newsroom.api",
    "newsroom.wordpress",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "django_q",
    "ninja",  # so that the API's page takes its scripts from us, not from a CDN
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "newsroom.context.uncached_fragments",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "newsroom.urls"
WSGI_APPLICATION = "newsroom.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_shipped("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "newsroom.context.frame",
            ]
        },
    }
]
USE_I18N = False

# Data

DATABASES = {
    "default": _database or {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "desk.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A transaction that reads and then writes fails at once, whatever the timeout, unless it takes
    # the write lock when it begins.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL",
        "timeout": 30,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = DATA_DIR / "originals"  # no URL serves this folder
STORAGES = {
    "default": _storage or {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
FILE_UPLOAD_PERMISSIONS = 0o600
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024  # a pasted transcript is a form field
DATA_UPLOAD_MAX_NUMBER_FILES = 500

STATIC_URL = "/static/"
STATICFILES_DIRS = [_shipped("static")]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

# Logins

AUTH_USER_MODEL = "newsroom.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "login"
# By name and address together: a newsroom shares one address, and a stranger must not be able to
# lock an editor out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_COOLOFF_MESSAGE = "Too many wrong passwords. Try again in 15 minutes."
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
CSRF_FAILURE_VIEW = "newsroom.views.site.csrf_failure"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

# Serving

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if DESK_URL:
    ALLOWED_HOSTS.append(urlsplit(DESK_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [DESK_URL]
if DESK_URL.startswith("https:"):
    # The web server sets the scheme from X-Forwarded-Proto, and only when DESK_PROXY sent it.
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
        "form-action": [SELF],
    }
}

# Mail

vars().update(_mail)
EMAIL_TIMEOUT = 10

# Jobs

# A task only wakes a worker, which then claims a row of ours: see newsroom/jobs/queue.py. Each lane is a
# cluster of its own, so that nobody waits behind a sweep.
Q_CLUSTER = {
    "name": "desk",
    "orm": "default",
    "workers": DESK_WORKERS,
    "timeout": DESK_JOB_SECONDS,
    "retry": DESK_JOB_SECONDS * 2,
    "ack_failures": True,
    "save_limit": -1,
    "queue_limit": 1,
    "poll": 0.1,
    "scheduler": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacted": {"()": "newsroom.redaction.RedactingFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacted"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "newsroom": {"level": "INFO"},
        "waitress.queue": {"level": "ERROR"},
    },
}

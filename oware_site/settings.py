"""Every setting, fed by the environment. docs/hosting.md describes the variables."""

import os
import re
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from engine.computer import HAS_NUMBA
from oware_site.data_folder import DATABASE_FILE, data_folder, private_file, secret_key
from oware_site.inline_scripts import csp_hash, inline_scripts
from oware_site.languages import LOCALE, compiled, languages
from oware_site.server.addresses import own_hosts
from oware_site.service_urls import mail_settings, service_url
from oware_site.static_files import fingerprint

env = environ.Env()


def _choice(name: str, *choices: str) -> str:
    """One of the choices, of which the first is the default."""
    value: str = env.str(name, "").lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} is {value!r}, and must be {' or '.join(choices)}.")
    return value


# A wheel carries templates/ and static/ inside this package; a clone has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Oware

DATA_DIR = data_folder()
REDIS_URL: str = service_url("REDIS_URL")
PUBLIC_URL: str = env.str("OWARE_PUBLIC_URL", "").rstrip("/").lower()
NETWORK_URL: str = env.str("OWARE_NETWORK_URL", "")  # `oware serve --host` sets this.
RATE_LIMITS = _choice("OWARE_RATE_LIMITS", "on", "off") == "on"
CHAT = _choice("OWARE_CHAT", "on", "phrases", "off")
METRICS_TOKEN: str = env.str("OWARE_METRICS_TOKEN", "")
HAS_COMPUTER = HAS_NUMBA
_workers = env.str("OWARE_COMPUTER_WORKERS", "") or str(min(max((os.cpu_count() or 1) - 1, 2), 4))
COMPUTER_WORKERS = int(_workers) if _workers.isdecimal() else 0
# With one, a move would wait for a whole analysis.
if not 2 <= COMPUTER_WORKERS <= 64:
    raise ImproperlyConfigured(f"OWARE_COMPUTER_WORKERS is {_workers!r}, and must be 2 to 64.")
try:
    _proxies = env.list("OWARE_TRUSTED_PROXIES", default=["127.0.0.1", "::1"] if PUBLIC_URL else [])
    TRUSTED_PROXIES = [ip_network(proxy.strip()) for proxy in _proxies]
except ValueError as problem:
    raise ImproperlyConfigured(f"OWARE_TRUSTED_PROXIES takes addresses: {problem}.") from None

_PUSH_SERVICES = (
    "https://fcm.googleapis.com, https://*.push.services.mozilla.com, "
    "https://*.push.apple.com, https://*.notify.windows.com"
)
_origins = (env.str("OWARE_PUSH_ORIGINS", "") or _PUSH_SERVICES).lower().replace(",", " ").split()
PUSH_ORIGINS = [] if _origins == ["off"] else [origin.rstrip("/") for origin in _origins]
if not all(re.fullmatch(r"https?://(\*\.)?[a-z0-9.-]+(:[0-9]+)?", one) for one in PUSH_ORIGINS):
    raise ImproperlyConfigured(
        "OWARE_PUSH_ORIGINS takes off, or origins with commas and no paths, "
        "like https://push.example.org,https://*.example.net"
    )

# Security

_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured(
        f"The public URL is {PUBLIC_URL!r}. Give a scheme and a host with no path, "
        "like https://oware.example.org"
    )

SECRET_KEY = env.str("OWARE_SECRET_KEY", "") or secret_key(DATA_DIR)
ALLOWED_HOSTS = own_hosts() + ([_public.hostname] if _public.hostname else [])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "games.core.errors.expired_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SECURE_HSTS_SECONDS = SESSION_COOKIE_AGE if _public.scheme == "https" else 0
# Over plain HTTP, browsers ignore this header and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _public.scheme == "https" else None
SILENCED_SYSTEM_CHECKS = [
    "security.W008",  # The proxy that holds the certificate redirects to https.
    "security.W005",  # HSTS for subdomains, and for browsers' preload lists, would bind
    "security.W021",  # other sites of the host's domain.
]
INLINE_SCRIPTS = inline_scripts(_ASSETS / "static")
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, *map(csp_hash, INLINE_SCRIPTS.values())],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["games.players.passwords.LimitedBackend"]
PASSWORD_HASHERS = ["games.players.passwords.Hasher"]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "games.players.passwords.LongEnough"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {
        "NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name"], "max_similarity": 0.9},
    },
]
LOGIN_URL = "log_in"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
SESSION_ENGINE = "games.players.sessions"

_mail_url = service_url("EMAIL_URL")
SENDS_MAIL = bool(_mail_url)
if SENDS_MAIL:
    vars().update(mail_settings(_mail_url))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("OWARE_EMAIL_FROM", "") or f"oware@{_public.hostname or 'localhost'}"

# Storage

_database_url = service_url("DATABASE_URL")
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": private_file(DATA_DIR / DATABASE_FILE)}
}
_database = DATABASES["default"]
# Queries run on fixed pools of threads, each of which keeps its connection.
_database.update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True)
if _database["ENGINE"].endswith("sqlite3"):
    _database["ENGINE"] = "oware_site.sqlite"
    _database["OPTIONS"] = {
        # Without fullfsync, macOS leaves a commit in the drive's cache. Other systems ignore it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 2,
    }
else:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's library, libpq. Install PostgreSQL on this computer "
            "and add its bin folder to the PATH, or unset DATABASE_URL to use SQLite."
        ) from None
    _timeouts = {"connect_timeout": 2, "options": "-c lock_timeout=2s", "tcp_user_timeout": 10_000}
    _database["OPTIONS"] = _timeouts | _database.get("OPTIONS", {})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The default layer keeps its groups in memory, and reaches other processes through the second.
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }

# Django

INSTALLED_APPS = [
    "daphne",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "ninja",
    "games.core",
    "games.players",
    "games.matches",
    "games.records",
    "games.studies",
    "games.live",
    "games.updates",
    "games.explorer",
    "games.ratings",
    "games.computer",
    "games.tournaments",
    "games.lobby",
    "games.friends",
    "games.relay",
    "games.push",
    "games.accounts",
    "games.learn",
    "games.watch",
    "games.pages",
    "oware_site",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.core.middleware.SocketPolicyMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.players.repeats.RepeatMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.players.sessions.PlayerMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.core.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "oware_site.urls"
ASGI_APPLICATION = "oware_site.asgi.application"
LANGUAGE_CODE = "en"
LANGUAGES = languages(LOCALE)
LOCALE_VERSION = fingerprint(LOCALE)
LOCALE_PATHS = [compiled(LOCALE, DATA_DIR / "locale" / LOCALE_VERSION)]
LANGUAGE_COOKIE_AGE, LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_AGE, SESSION_COOKIE_SECURE
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.computer.presence.for_templates",
            ]
        },
    }
]

STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_VERSION = fingerprint(*STATICFILES_DIRS)
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STORAGES = {"staticfiles": {"BACKEND": "oware_site.static_files.JoiningStorage"}}

_log_level = _choice("OWARE_LOG_LEVEL", "info", "debug", "warning").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},  # Its tracebacks are of requests, not of faults.
        "games": {"level": _log_level},
        "oware_site": {"level": _log_level},
    },
}

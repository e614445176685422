"""One laptop by default. `DATABASE_URL` and `REDIS_URL` swap in PostgreSQL and Redis."""

import os
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import tzlocal
from django.utils.functional import lazy

from league.runtime.folders import DATABASE, PACKAGE, data_folder, secret_key, shipped
from league.runtime.redis_urls import for_cache_and_broker

# Lazy, so that commands which store nothing leave the data folder alone.
SECRET_KEY = lazy(secret_key, str)()
DEBUG = False
# A hosted site's public address. Setting it says that a proxy of ours stands in front.
SITE_URL = os.environ.get("UPCARD_URL", "").rstrip("/")
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *filter(None, [urlsplit(SITE_URL).hostname]),
    *os.environ.get("UPCARD_HOSTS", "").replace(",", " ").split(),
]
if SITE_URL.startswith("https://"):
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 86400
    # These two ask for HSTS on subdomains, and for preloading. Other sites there are not Upcard's to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# A table's address is its key, so no page's path is passed on, not even to this site's own proxy.
SECURE_REFERRER_POLICY = "strict-origin"

INSTALLED_APPS = [
    "league",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "django_tables2",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "league.runtime.guards.Guards",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "league.audience.see_the_least",
    "league.views.outbox.answer_the_outbox",
    "league.site.wrong_method.BackToThePage",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "league.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [shipped("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["league.templatetags.upcard", "django.templatetags.i18n"],
        },
    }
]

DATABASES: dict[str, Any] = {
    "default": dj_database_url.config(conn_max_age=60, conn_health_checks=True)
    if os.environ.get("DATABASE_URL")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder() / DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Writers queue at the start of a transaction, where SQLite can wait, not in its middle.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS reports as written what is still in the disk's cache.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                "PRAGMA secure_delete=ON"
            ),
        },
        "TEST": {"NAME": data_folder() / "test.sqlite3"},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SECOND_FOLDER = os.environ.get("UPCARD_SECOND_FOLDER", "")

REDIS_URL = os.environ.get("REDIS_URL", "")
_CACHE_URL, _BROKER_URL = for_cache_and_broker(REDIS_URL)
# Pages are large and soon out of date. They are kept apart, so that browsing pushes out no rate limit.
CACHES: dict[str, Any] = {
    name: {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": {"MAX_ENTRIES": most},
    }
    for name, most in (("default", 100_000), ("pages", 500))
}
if REDIS_URL:
    CACHES["shared"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": _CACHE_URL,
        "OPTIONS": {"socket_connect_timeout": 0.25, "socket_timeout": 0.25},
    }
CELERY_BROKER_URL = _BROKER_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 2, "socket_timeout": 5} if REDIS_URL else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "planning"
CELERY_WORKER_HIJACK_ROOT_LOGGER = CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_IMPORTS = ["league.tasks"]

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and address together, for a whole hall shares one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_VERBOSE = False
AXES_CLIENT_IP_CALLABLE = "league.runtime.guards.client_address"
AXES_LOCKOUT_CALLABLE = "league.runtime.throttles.too_often"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "organize"
LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

TIME_ZONE = tzlocal.get_localzone_name() or "UTC"
USE_TZ = True
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [shipped("templates") / "locale", PACKAGE / "locale", PACKAGE.parent / "games" / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 86400

# Served straight from the packages, so there is no build step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [("guide", shipped("guide"))]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 86400

# A roster has a tick box for each player.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# Cells may be pasted. `Guards` holds everyone but organizers to far less.
DATA_UPLOAD_MAX_MEMORY_SIZE = 100 * 1024 * 1024

LOGGING_CONFIG = "league.runtime.logs.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "uvicorn": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}

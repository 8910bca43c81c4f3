"""Every setting, read from the environment and from `.env`. `.env.example` describes them."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import platformdirs

from balcao import datadir, proxy
from balcao import environment as env
from balcao.core.api import configuration as api
from balcao.core.console import configuration as console

# Lets Django's classes take the type arguments that mypy needs.
django_stubs_ext.monkeypatch()

env.load(Path(env.text("BALCAO_ENV_FILE", ".env")))

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = datadir.prepare(Path(env.text("BALCAO_DATA_DIR", ".data")).expanduser())

DEBUG = False
SECRET_KEY = env.text("BALCAO_SECRET_KEY") or datadir.secret_key(DATA_DIR)
ENCRYPTION_KEYS = env.keys("BALCAO_ENCRYPTION_KEY")
ENCRYPTION_KEY_FILE = DATA_DIR / "encryption_key"
_hosts = env.hosts("BALCAO_ALLOWED_HOSTS")
PUBLIC_URL = env.text("BALCAO_PUBLIC_URL").rstrip("/").lower()
if PUBLIC_URL:
    _hosts.append(proxy.host_of(PUBLIC_URL))
    vars().update(proxy.settings_for(PUBLIC_URL))
# Unless they are set, `up` adds the address that it listens on.
ALLOWED_HOSTS_ARE_SET = bool(_hosts)
ALLOWED_HOSTS = [*_hosts, "localhost", "127.0.0.1", "[::1]"]
METRICS_TOKEN = env.text("BALCAO_METRICS_TOKEN")

INSTALLED_APPS = [
    "balcao.core",
    "gatte",
    "consultor",
    "pachai",
    "unfold",
    "unfold.contrib.filters",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_filters",
    "django_htmx",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "balcao.core.console.policies.middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "balcao.core.api.direct.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "balcao.core.accounts.views.gate.SecondFactorGate",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "balcao.urls"
WSGI_APPLICATION = "balcao.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout keeps them beside it.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Database

_database: dict[str, Any] = (
    env.database("DATABASE_URL")
    if env.text("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "balcao.sqlite3"}
)
if _database["ENGINE"] == "django.db.backends.sqlite3":
    _database["ENGINE"] = "balcao.core.db.sqlite"
    _database["OPTIONS"] = {
        # A deferred transaction that starts to write fails at once when another is writing.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # With less than FULL, a power cut loses messages that were acknowledged.
        # Without secure_delete, an erased contact can still be read in the free pages.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    # They would not outlast a transaction behind PgBouncer.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
    # `restore` looks for this name, to tell whether Balcão is running.
    _database["OPTIONS"] = {
        "application_name": "balcao",
        "connect_timeout": 10,
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DATABASE_CONNECTIONS = env.count("BALCAO_DATABASE_CONNECTIONS", 20, least=4)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Tasks

CELERY_BROKER_URL = env.text("CELERY_BROKER_URL", "memory://localhost/")
EMBEDDED_BROKER = CELERY_BROKER_URL.startswith("memory:")
CELERY_BROKER_TRANSPORT = (
    "balcao.core.ops.embedded.transport:Transport" if EMBEDDED_BROKER else None
)
_redis_options = {
    "socket_connect_timeout": 1,
    "socket_timeout": 5,
    "max_retries": 0,
    # The sweep requeues lost work. An acknowledgement kept in Redis would be sent on a closed
    # connection after a restart of Redis, which ends the worker.
    "ack_emulation": False,
}
CELERY_BROKER_TRANSPORT_OPTIONS = {} if EMBEDDED_BROKER else _redis_options
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Tasks mostly wait, for Claude or another server, so each queue has more threads than cores.
WORKER_THREADS = {
    "turns": env.count("BALCAO_TURN_THREADS", 32),
    "deliveries": env.count("BALCAO_DELIVERY_THREADS", 64),
    "generation": env.count("BALCAO_GENERATION_THREADS", 4),
    "downloads": env.count("BALCAO_DOWNLOAD_THREADS", 4),
    "arrivals": 1,
    "sweeps": 1,
}
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = WORKER_THREADS["turns"]
# The schedule has nothing to remember, so beat needs no file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
SWEEP_SECONDS = env.seconds("BALCAO_SWEEP_SECONDS", 5)
CELERY_TASK_ROUTES = {"core.sweep": {"queue": "sweeps"}}
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "core.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 60}}
}
LEASE_SECONDS = env.seconds("BALCAO_LEASE_SECONDS", 15)

# Claude

ANTHROPIC_API_KEY = env.text("ANTHROPIC_API_KEY")
ANTHROPIC_BASE_URL = env.text("ANTHROPIC_BASE_URL", "https://api.anthropic.com")
CLAUDE_SMALL_MODEL = env.text("BALCAO_CLAUDE_SMALL_MODEL", "claude-haiku-5-5")
CLAUDE_MIDDLE_MODEL = env.text("BALCAO_CLAUDE_MIDDLE_MODEL", "claude-sonnet-5-6")
CLAUDE_CLASSIFY_TOKENS = env.count("BALCAO_CLAUDE_CLASSIFY_TOKENS", 100)
CLAUDE_REPLY_TOKENS = env.count("BALCAO_CLAUDE_REPLY_TOKENS", 1500)
CLAUDE_CLASSIFY_SECONDS = env.seconds("BALCAO_CLAUDE_CLASSIFY_SECONDS", 4)
CLAUDE_REPLY_SECONDS = env.seconds("BALCAO_CLAUDE_REPLY_SECONDS", 10)
CLAUDE_DOCUMENT_TOKENS = env.count("BALCAO_CLAUDE_DOCUMENT_TOKENS", 6000)
CLAUDE_DOCUMENT_SECONDS = env.seconds("BALCAO_CLAUDE_DOCUMENT_SECONDS", 90)
CLAUDE_DAILY_TOKENS = env.count("BALCAO_CLAUDE_DAILY_TOKENS", 2_000_000, least=0)

# Local models. Each is named as on Hugging Face, or by its folder.

USE_MODELS = env.choice("BALCAO_MODELS", "ON", ("ON", "OFF")) == "ON"
MODELS_DIR = Path(
    env.text("BALCAO_MODELS_DIR") or platformdirs.user_cache_path("balcao") / "models"
).expanduser()
EMBEDDING_MODEL = env.text(
    "BALCAO_EMBEDDING_MODEL", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)
RERANKING_MODEL = env.text("BALCAO_RERANKING_MODEL", "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1")
SPEECH_MODEL = env.text("BALCAO_SPEECH_MODEL", "openai/whisper-base")

# Webhooks and e-mail

WEBHOOK_ALLOWED_HOSTS = env.hosts("BALCAO_WEBHOOK_ALLOWED_HOSTS")
EMAIL_URL = env.text("EMAIL_URL")
if EMAIL_URL:
    vars().update(env.mail_server("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("BALCAO_EMAIL_FROM", "balcao@localhost")
# 0 keeps them.
KEEP_DELIVERIES_DAYS = env.count("BALCAO_KEEP_DELIVERIES_DAYS", 90, least=0)

# WhatsApp

META_URL = env.text("BALCAO_META_URL", "https://graph.facebook.com")
META_GRAPH_VERSION = env.text("BALCAO_META_GRAPH_VERSION", "v23.0")

# Limits

MAX_MESSAGE_CHARACTERS = env.count("BALCAO_MAX_MESSAGE_CHARACTERS", 16_000)
MAX_UPLOAD_BYTES = env.count("BALCAO_MAX_UPLOAD_MB", 50) * 1024 * 1024
# Past this a request is refused in plain text, so one that is merely too large reaches the API.
MAX_BODY_BYTES = max(4 * MAX_UPLOAD_BYTES, 256 * 1024 * 1024)
MAX_UPLOAD_ROWS = env.count("BALCAO_MAX_UPLOAD_ROWS", 1_000_000)
MAX_VOICE_SECONDS = env.count("BALCAO_MAX_VOICE_SECONDS", 180)
MAX_SITE_PAGES = env.count("BALCAO_MAX_SITE_PAGES", 200)
KEY_REQUESTS_PER_MINUTE = env.count("BALCAO_KEY_REQUESTS_PER_MINUTE", 30_000)
CONTACT_MESSAGES_PER_MINUTE = env.count("BALCAO_CONTACT_MESSAGES_PER_MINUTE", 120)
MAX_WAITING_CALLERS = env.count("BALCAO_MAX_WAITING_CALLERS", 16, least=0)

# Logins

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_CLIENT_IP_CALLABLE = "balcao.core.api.proxies.client_address"
SECOND_FACTOR_IS_REQUIRED = (
    env.choice("BALCAO_SECOND_FACTOR", "OPTIONAL", ("OPTIONAL", "REQUIRED")) == "REQUIRED"
)
OTP_TOTP_ISSUER = "Balcão"
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"

# Language and time

LANGUAGE_CODE = "pt-br"
LANGUAGES = [("pt-br", "Português"), ("en", "English")]
FORMAT_MODULE_PATH = "balcao.formats"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = env.zone("BALCAO_TIME_ZONE", "America/Sao_Paulo")

# Files

STATIC_URL = "/static/"
# Served from the installed packages, so that no collectstatic step exists.
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "files"
PARSED_COPIES = DATA_DIR / "parsed"
CLASSIFIER_CACHE = DATA_DIR / "cache"
FILE_UPLOAD_PERMISSIONS = 0o600

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_log_level = env.choice("BALCAO_LOG_LEVEL", "WARNING", _LEVELS)
LOGGING_CONFIG = "balcao.logs.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "private": {
            "class": "balcao.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "private", "level": _log_level}
    },
    # Below this level, libraries log whole requests and documents.
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": _log_level} for name in ("balcao", "gatte", "consultor", "pachai")},
        "django.request": {"level": "ERROR"},
        # It warns of every request that waits for a thread.
        "waitress.queue": {"level": "ERROR"},
    },
}

# The API and the console

REST_FRAMEWORK = api.REST_FRAMEWORK
REST_KNOX = api.REST_KNOX
SPECTACULAR_SETTINGS = api.SPECTACULAR_SETTINGS
UNFOLD = console.UNFOLD

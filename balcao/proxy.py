"""The settings that follow from a public HTTPS address."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

YEAR_SECONDS = 365 * 24 * 60 * 60


def host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.hostname and parts.port != 0 and url == f"https://{parts.netloc.split('@')[-1]}":
            return f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "BALCAO_PUBLIC_URL must be https:// and a host, with no path: https://balcao.example.com"
    )


def settings_for(url: str) -> dict[str, Any]:
    return {
        "CSRF_TRUSTED_ORIGINS": [url],
        "CSRF_COOKIE_SECURE": True,
        "SESSION_COOKIE_SECURE": True,
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": urlsplit(url).netloc,
        # Probes and scrapers call the process itself, not the proxy.
        "SECURE_REDIRECT_EXEMPT": [r"^healthz$", r"^metrics$"],
        "SECURE_HSTS_SECONDS": YEAR_SECONDS,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        "SECURE_HSTS_PRELOAD": True,
    }

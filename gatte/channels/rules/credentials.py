"""Checking a secret that arrives, and deciding where one may go."""

import hmac
import re
from collections.abc import Collection, Mapping
from urllib.parse import unquote, urlsplit

# Printable ASCII with no backslash: URL parsers disagree about the host of anything else.
_PLAIN_URL = re.compile(r"[!-\[\]-~]+")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def header(headers: Mapping[str, str], name: str) -> str:
    return next((value for key, value in headers.items() if key.lower() == name.lower()), "")


def matches(given: str, secret: str) -> bool:
    """Compare in constant time. An empty secret matches nothing."""
    return bool(secret) and hmac.compare_digest(
        given.encode(errors="surrogatepass"), secret.encode(errors="surrogatepass")
    )


def is_trusted(url: str, base_url: str, hosts: Collection[str] = ()) -> bool:
    """Whether a URL is under `base_url`, or on one of `hosts` over HTTPS."""
    origin = _origin(url)
    if origin is None:
        return False
    if origin in {("https", host, 443) for host in hosts}:
        return True
    if origin != _origin(base_url):
        return False
    path = unquote(urlsplit(url).path) + "/"
    return "/../" not in path and path.startswith(
        unquote(urlsplit(base_url).path).rstrip("/") + "/"
    )


def _origin(url: str) -> tuple[str, str, int] | None:
    if not _PLAIN_URL.fullmatch(url):
        return None
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or "@" in parts.netloc:
        return None
    return parts.scheme, parts.hostname, _DEFAULT_PORTS[parts.scheme] if port is None else port

"""Which sites may show a chat, from a list as people type it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"(?:\*\.)?[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|[0-9a-f]*:[0-9a-f:]+")


class Unreadable(ValueError):
    """Its argument is the entry."""


@dataclass(frozen=True)
class Site:
    # Empty for either.
    scheme: str
    host: str
    # None for the scheme's own.
    port: int | None

    def covers(self, other: "Site") -> bool:
        if self.host.startswith("*."):
            is_named = f".{other.host}".endswith(self.host[1:])
        else:
            is_named = self.host.removeprefix("www.") == other.host.removeprefix("www.")
        usual = _PORTS[other.scheme]
        is_same_port = (self.port or usual) == (other.port or usual)
        return is_named and is_same_port and self.scheme in ("", other.scheme)


@lru_cache(maxsize=256)
def read(listed: str) -> tuple[Site, ...]:
    """Raises Unreadable."""
    return tuple(_site(entry) for entry in re.split(r"[\s,;]+", listed) if entry)


def allows(listed: str, origin: str) -> bool:
    """An empty list allows any."""
    if not (sites := read(listed)):
        return True
    try:
        asking = _site(origin)
    except Unreadable:
        return False
    return bool(asking.scheme) and any(site.covers(asking) for site in sites)


def _site(entry: str) -> Site:
    try:
        parts = urlsplit(entry if "://" in entry else f"//{entry}")
        site = Site(parts.scheme, (parts.hostname or "").encode("idna").decode(), parts.port)
    except ValueError:
        raise Unreadable(entry) from None
    if site.scheme not in ("", *_PORTS) or "@" in parts.netloc or not _HOST.fullmatch(site.host):
        raise Unreadable(entry)
    return site

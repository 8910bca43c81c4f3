"""Web addresses as people type them, and the sitemaps that list them."""

import re
import zlib
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

from balcao.core.tables.values import MEGABYTE, Unreadable

LONGEST = 500
MAX_SITEMAP_BYTES = 10 * MEGABYTE

_SITEMAP = re.compile(rb"\A\W*(?:[?!][^>]*>\s*<)*(?:\w+:)?(?:urlset|sitemapindex)[\s>/]")
_GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class Sitemap:
    addresses: list[str]
    # It lists other sitemaps.
    is_index: bool


def cleaned(typed: str) -> str:
    """Empty if it is no http or https address, or carries a password."""
    text = typed.strip().partition("#")[0]
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        is_web = parts.scheme in ("http", "https") and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return ""
    address = parts._replace(netloc=parts.netloc.lower(), path=parts.path or "/").geturl()
    is_host = re.fullmatch(r"[\w.:-]+", parts.hostname or "")
    return address if is_web and is_host and len(address.encode()) <= LONGEST else ""


def sitemap(data: bytes, address: str) -> Sitemap | None:
    """None if this is something else."""
    try:
        if data.startswith(_GZIP):
            data = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data, MAX_SITEMAP_BYTES + 1)
        if not _SITEMAP.match(data[:2048]):
            return None
        if len(data) > MAX_SITEMAP_BYTES or b"<!ENTITY" in data:
            raise Unreadable("O sitemap é grande demais. Use o de uma parte do site.")
        root = ElementTree.fromstring(data.strip())
        found = [urljoin(address, (loc.text or "").strip()) for loc in root.iterfind("*/{*}loc")]
    except (ElementTree.ParseError, LookupError, ValueError, zlib.error):
        raise Unreadable("O sitemap está danificado.") from None
    return Sitemap(list(dict.fromkeys(found)), root.tag.endswith("sitemapindex"))

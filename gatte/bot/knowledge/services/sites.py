"""Reading a web address: one page, one file, or every page that a sitemap lists."""

import http.client
import socket
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit

from django.conf import settings

from balcao.core import confined
from balcao.core.delivery.services import outbound
from balcao.core.documents import formats
from balcao.core.documents.articles import MAX_ARTICLES, Reading
from balcao.core.documents.formats import Request
from balcao.core.tables.values import MEGABYTE, Unreadable
from gatte.bot.knowledge.rules import addresses
from gatte.bot.knowledge.rules.addresses import Sitemap

PAGE_SECONDS, SITE_SECONDS = 20.0, 20 * 60.0
MAX_REDIRECTS, MAX_SITEMAPS = 5, 50
HEADERS = {"User-Agent": "Balcao", "Accept": "*/*", "Accept-Language": "pt-BR, pt;q=0.9, *;q=0.5"}
SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "application/vnd.ms-excel": ".xls",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
}
# The first that fits.
CAUSES: dict[type[Exception], str] = {
    outbound.ForbiddenAddress: (
        "O endereço é de uma rede privada. "
        "Para permiti-lo, inclua o host em BALCAO_WEBHOOK_ALLOWED_HOSTS."
    ),
    socket.gaierror: "O nome do site não foi encontrado. Confira o endereço.",
    TimeoutError: "O site demorou demais para responder.",
    ssl.SSLError: "A conexão segura (HTTPS) com o site falhou.",
    OSError: "Não foi possível conectar ao site.",
    http.client.HTTPException: "A resposta do site veio incompleta.",
    ValueError: "O endereço não é válido.",
}


@dataclass
class Site(Reading):
    # The pages whose articles must stay, since they could not be read this time.
    failed: set[str] = field(default_factory=set)
    # A sitemap failed, so a page that is not listed may still exist.
    is_partial: bool = False
    pages: list[str] = field(default_factory=list)


def read(address: str, progress: Callable[[float], None]) -> Site:
    final, answer = _fetch(address)
    listed = _sitemap(final, answer, progress)
    if listed is None:
        page = _page(final, answer, progress)
        return Site(page.drafts, page.notes)
    site, deadline = Site(), time.monotonic() + SITE_SECONDS
    _list(site, listed, {address}, progress)
    for done, each in enumerate(site.pages):
        share = done / len(site.pages)
        progress(share)
        try:
            if time.monotonic() > deadline or len(site.drafts) > MAX_ARTICLES:
                raise Unreadable("A importação chegou ao limite antes desta página.")
            page = _page(*_fetch(each), partial(_stay_at, share, progress))
        except Unreadable as error:
            site.failed.add(each)
            site.notes.append(f"{each}: {error}")
        else:
            site.drafts += [replace(draft, page=each) for draft in page.drafts]
            site.notes += [f"{each}: {note}" for note in page.notes]
    if not site.drafts:
        raise Unreadable(" ".join(["Nenhuma página do sitemap pôde ser lida.", *site.notes[:3]]))
    return site


def _stay_at(share: float, progress: Callable[[float], None], _of_a_page: float) -> None:
    progress(share)


def _sitemap(
    address: str, answer: outbound.Answer, progress: Callable[[float], None]
) -> Sitemap | None:
    return confined.FILES.run(addresses.sitemap, answer.body, address, progress=progress)


def _list(site: Site, sitemap: Sitemap, seen: set[str], progress: Callable[[float], None]) -> None:
    """Add the sitemap's pages, and those of the sitemaps that it lists."""
    if not sitemap.is_index:
        site.pages = list(dict.fromkeys([*site.pages, *sitemap.addresses]))
    if len(site.pages) > settings.MAX_SITE_PAGES:
        raise Unreadable(
            f"O sitemap passa do limite de {settings.MAX_SITE_PAGES} páginas. "
            "Use o de uma parte do site, ou aumente BALCAO_MAX_SITE_PAGES."
        )
    inner = [address for address in sitemap.addresses if sitemap.is_index and address not in seen]
    seen.update(inner)
    if len(seen) > MAX_SITEMAPS:
        raise Unreadable(f"O índice passa do limite de {MAX_SITEMAPS} sitemaps. Use um deles.")
    for address in inner:
        progress(0)
        try:
            if (listed := _sitemap(*_fetch(address), progress)) is None:
                raise Unreadable("O endereço não é de um sitemap.")
        except Unreadable as error:
            site.is_partial = True
            site.notes.append(f"{address}: {error}")
        else:
            _list(site, listed, seen, progress)


def _fetch(address: str) -> tuple[str, outbound.Answer]:
    """The answer, and the address that gave it. Each redirect goes through the guard."""
    limit = settings.MAX_UPLOAD_BYTES
    try:
        for _ in range(MAX_REDIRECTS + 1):
            answer = outbound.get_guarded(
                address,
                HEADERS,
                allowed_hosts=settings.WEBHOOK_ALLOWED_HOSTS,
                seconds=PAGE_SECONDS,
                limit=limit + 1,
            )
            if not (answer.location and answer.status // 100 == 3):
                break
            address = urljoin(address, answer.location)
        else:
            raise Unreadable("O endereço redireciona vezes demais.")
    except tuple(CAUSES) as error:
        raise Unreadable(next(CAUSES[kind] for kind in CAUSES if isinstance(error, kind))) from None
    if answer.status != HTTPStatus.OK:
        raise Unreadable(f"O site respondeu com o erro HTTP {answer.status}.")
    if len(answer.body) > limit:
        raise Unreadable(f"A página passa do limite de {limit / MEGABYTE:g} MB.")
    return address, answer


def _page(address: str, answer: outbound.Answer, progress: Callable[[float], None]) -> Reading:
    kind = answer.content_type.partition(";")[0].strip().lower()
    suffix = SUFFIXES.get(kind) or PurePosixPath(urlsplit(address).path).suffix.lower()
    if suffix not in formats.SUFFIXES:
        if kind not in ("", "text/plain", "application/octet-stream") and "word" not in kind:
            raise Unreadable(formats.UNSUPPORTED)
        suffix = ""
    with TemporaryDirectory() as folder:
        path = Path(folder, f"pagina{suffix}")
        path.write_bytes(answer.body)
        request = Request(str(path), path.name, settings.MAX_UPLOAD_BYTES, address)
        return confined.FILES.run(formats.read, request, progress=progress)

"""The way in: a file to its articles. Each reader's library loads only when it is needed."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePath
from zipfile import ZipFile

from balcao.core import confined
from balcao.core.documents import articles
from balcao.core.documents.articles import Reading
from balcao.core.documents.blocks import Content
from balcao.core.tables.values import Limits, Unreadable, too_large
from balcao.core.text import encodings

logger = logging.getLogger(__name__)

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITED = (".csv", ".tsv")
MARKDOWN = (".md", ".markdown")
PAGES = (".html", ".htm", ".xhtml")
TEXT = (".txt", ".text")
SUFFIXES = (".pdf", ".docx", *MARKDOWN, *PAGES, *TEXT, *DELIMITED, *WORKBOOKS)
MAX_CHARACTERS = 3_000_000

ACCEPTED = "Envie PDF, DOCX, Markdown, HTML, texto ou uma planilha (CSV, XLSX, XLS ou ODS)."
UNSUPPORTED = f"Este tipo de arquivo não é aceito. {ACCEPTED}"
DAMAGED = "O arquivo está danificado ou incompleto. Abra-o, salve de novo e reenvie."

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True)
class Request:
    path: str
    # Its suffix tells one kind of text from another. Any other format shows in the content.
    name: str
    max_bytes: int
    # Where a page came from, for its links.
    address: str = ""


def read(request: Request) -> Reading:
    """A child process does this."""
    with _as_damage():
        path, suffix = Path(request.path), PurePath(request.name).suffix.lower()
        data = _bytes(path)
        if suffix in (*WORKBOOKS, *DELIMITED) and not _is_document(data, request):
            from balcao.core.documents.readers import sheet

            return sheet.read(path, request.name, request.max_bytes)
        content = _content(data, request)
        reading = articles.split(content)
    if not reading.drafts:
        raise Unreadable(" ".join(["Não há texto que possa virar artigo.", *content.notes]))
    return reading


def read_whole(request: Request) -> Content:
    """Every heading and paragraph of a document, in order. A child process does this."""
    with _as_damage():
        return _content(_bytes(Path(request.path)), request)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (Unreadable, MemoryError):
        raise
    except Exception as error:
        # Damage surfaces as almost any error of the libraries that parse it.
        logger.warning("A document could not be read", exc_info=True)
        raise Unreadable(DAMAGED) from error


def _bytes(path: Path) -> bytes:
    data = path.read_bytes()
    if not data.strip():
        raise Unreadable("O arquivo está vazio.")
    return data


def _content(data: bytes, request: Request) -> Content:
    if _is_pdf(data, request.name):
        from balcao.core.documents.readers import pdf

        content = pdf.read(data, confined.report)
    elif _is_document(data, request):
        from balcao.core.documents.readers import word

        content = word.read(data)
    else:
        content = _text(data, PurePath(request.name).suffix.lower(), request.address)
    if sum(len(block.text) for block in content.blocks) > MAX_CHARACTERS:
        raise too_large(MAX_CHARACTERS, "caracteres")
    return content


def _is_document(data: bytes, request: Request) -> bool:
    is_word = data.startswith(_ZIP) and _is_word(data, request.max_bytes)
    return is_word or _is_pdf(data, request.name)


def _is_pdf(data: bytes, name: str) -> bool:
    return b"%PDF-" in data[:1024] and (data.startswith(b"%PDF-") or name.lower().endswith(".pdf"))


def _is_word(data: bytes, max_bytes: int) -> bool:
    archive = ZipFile(BytesIO(data))
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise _protected()
    if (
        sum(member.file_size for member in archive.infolist())
        > Limits(max_bytes).max_unpacked_bytes
    ):
        raise Unreadable("Descompactado, o arquivo passa do limite de tamanho. Divida-o.")
    return any(name.startswith("word/") for name in archive.namelist())


def _protected() -> Unreadable:
    return Unreadable("O documento é protegido por senha. Envie uma cópia sem senha.")


def _text(data: bytes, suffix: str, address: str) -> Content:
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise _protected()
        raise Unreadable("O formato antigo do Office não é aceito. Salve como DOCX ou PDF.")
    if suffix in (".pdf", ".docx"):
        raise Unreadable(f"O arquivo está danificado, ou não é um {suffix[1:].upper()} de verdade.")
    if suffix and suffix not in SUFFIXES:
        raise Unreadable(UNSUPPORTED)
    try:
        text, encoding = encodings.decode(data) or (None, "")
    except UnicodeError:
        raise Unreadable(DAMAGED) from None
    if text is None or len(_CONTROL.findall(text)) > len(text) / 100:
        raise Unreadable(f"O arquivo é binário, e não texto. {ACCEPTED}")
    content = _blocks(text.replace("\x00", ""), suffix, address)
    content.notes += encodings.doubts(text, encoding)
    return content


def _blocks(text: str, suffix: str, address: str) -> Content:
    if suffix in (*PAGES, *MARKDOWN) or _MARKUP.match(text):
        from balcao.core.documents.readers import html

        return html.read_markdown(text) if suffix in MARKDOWN else html.read(text, address)
    if len(text) > MAX_CHARACTERS:
        raise too_large(MAX_CHARACTERS, "caracteres")
    from balcao.core.documents.readers import text as plain_text

    return plain_text.read(text)

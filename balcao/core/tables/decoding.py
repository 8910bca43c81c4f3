"""A text file's bytes as UTF-8 with LF or CRLF line ends, or the reason why it is not a table."""

import codecs
import re

from balcao.core.tables.values import ACCEPTED, Unreadable
from balcao.core.text import encodings

SAMPLE_BYTES = 65_536
SIGNATURES = {
    b"%PDF-": "um PDF",
    b"\x89PNG": "uma imagem",
    b"\xff\xd8\xff": "uma imagem",
    b"GIF89a": "uma imagem",
    b"\x1f\x8b": "um arquivo compactado",
    b"Rar!": "um arquivo compactado",
    b"7z\xbc\xaf": "um arquivo compactado",
    b"{\\rtf": "um documento de texto",
}
BINARY = f"O arquivo é binário, não uma planilha. {ACCEPTED}"
SAVE_AS = "Abra-o no programa de origem e salve como XLSX ou CSV."

_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Fixed-width exports pad a field with NULs.
_PADDING = re.compile(rb'(?<!\x00)\x00++(?=[;\t|"\r\n])|(?<![\d\x00])\x00++(?=,)')


def to_text(data: bytes) -> tuple[str, str]:
    """The text and its encoding."""
    for signature, what in SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(f"O arquivo é {what}, não uma planilha. {ACCEPTED}")
    try:
        decoded = encodings.decode(data.rstrip(b"\x1a"))
    except UnicodeError:
        raise Unreadable(f"O texto do arquivo está danificado. {SAVE_AS}") from None
    if decoded is None:
        raise Unreadable(BINARY)
    return decoded


def to_utf8(data: bytes) -> tuple[bytes, list[str]]:
    """The text, and what was assumed about its encoding."""
    text, encoding = to_text(data)
    data = text.encode().rstrip(b"\x00\x1a")
    sample = data[:SAMPLE_BYTES]
    if len(_CONTROL.findall(_PADDING.sub(b"", sample))) > len(sample) / 100:
        raise Unreadable(BINARY)
    notes = encodings.doubts(text, encoding)
    # Polars reads CRLF as it is, and looking is much cheaper than replacing.
    if b"\r" in data and re.search(rb"\r[^\n]", data):
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if codecs.BOM_UTF8[:1] in data:
        data = data.replace(codecs.BOM_UTF8, b"")
    if b"\x00" in data:
        data = _PADDING.sub(b"", data)
    for mark in (b"\x00", b"\x01", b"\x1f"):
        if mark in data:
            # Dropping the byte could join two halves of a damaged number.
            data = data.replace(mark, "\ufffd".encode())
            notes.append("O arquivo tem caracteres de controle, mostrados como \ufffd.")
    return data, notes

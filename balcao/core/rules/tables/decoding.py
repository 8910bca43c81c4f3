"""A text file's bytes as UTF-8 with LF or CRLF line ends, or the reason why it is not a table."""

import codecs
import re

import numpy as np
import polars as pl

from balcao.core.rules.tables.values import Unreadable

SAMPLE_BYTES = 65_536
BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
MARKUP = {
    rb"(?is)\s*(<\?xml|<workbook).*(office:spreadsheet|office:document)": "uma planilha em XML",
    rb"(?is)\s*(<.*)?<(!doctype html|html|table)[\s>]": "uma página HTML",
    rb"(?i)mime-version:": "uma página HTML",
    rb"\s*<\?xml": "um XML",
    rb'\s*(\[\s*)?\{\s*"': "um JSON",
}
# Excel saves "CSV", "CSV (MS-DOS)" and "CSV (Macintosh)" in these.
LEGACY = ("cp1252", "cp850", "mac_roman")
SAVE_AS = "Abra-o no programa de origem e salve como XLSX ou CSV."

_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ACCENTED = re.compile("[a-zA-Z][áàâãéêíóôõúç]|[A-Z][ÁÂÃÉÊÍÓÔÕÚÇ](?![a-z])")
# Fixed-width exports pad a field with NULs.
_PADDING = re.compile(rb'(?<!\x00)\x00++(?=[;\t|"\r\n])|(?<![\d\x00])\x00++(?=,)')
_MULTIBYTE = re.compile(rb"[\xc2\xc3][\x80-\xbf]")


def to_utf8(data: bytes) -> tuple[bytes, list[str]]:
    """The text, and what was assumed about its encoding."""
    for signature, what in SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(f"O arquivo é {what}, não uma planilha. Envie CSV, XLSX, XLS ou ODS.")
    data = _narrowed(data).removeprefix(codecs.BOM_UTF8).rstrip(b"\x00\x1a")
    sample = data[:SAMPLE_BYTES]
    if len(_CONTROL.findall(_PADDING.sub(b"", sample))) > len(sample) / 100:
        raise Unreadable("O arquivo é binário, não uma planilha. Envie CSV, XLSX, XLS ou ODS.")
    for pattern, what in MARKUP.items():
        if re.match(pattern, sample[:4096]):
            raise Unreadable(f"O arquivo é {what}, seja qual for a extensão. {SAVE_AS}")
    data, notes = _recoded(data)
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


def _is_utf8(data: bytes) -> bool:
    """Polars checks several times faster than Python decodes."""
    try:
        pl.Series([data]).cast(pl.String)
    except pl.exceptions.ComputeError:
        return False
    return True


def _narrowed(data: bytes) -> bytes:
    encoding = next((name for bom, name in BOMS if data.startswith(bom)), "")
    if not encoding:
        even, odd = data[0:2000:2], data[1:2000:2]
        if odd.count(0) > 0.7 * len(odd) and even.count(0) < 0.1 * len(even):
            encoding = "utf-16-le"
        elif even.count(0) > 0.7 * len(even) and odd.count(0) < 0.1 * len(odd):
            encoding = "utf-16-be"
        else:
            return data
    try:
        return data.decode(encoding).encode()
    except UnicodeError:
        raise Unreadable(f"O texto em {encoding.upper()} está danificado. {SAVE_AS}") from None


def _recoded(data: bytes) -> tuple[bytes, list[str]]:
    if _is_utf8(data):
        return data, []
    if (b"\xc3" in data or b"\xc2" in data) and _MULTIBYTE.search(data):
        mended = b"\n".join(_line_as_utf8(line) for line in data.splitlines())
        return mended, ["O arquivo mistura UTF-8 e Windows-1252; confira os acentos."]
    first = max(0, int(np.argmax(np.frombuffer(data, np.uint8) > 127)) - 1)
    sample = data[first : first + SAMPLE_BYTES]
    letters = {name: len(_ACCENTED.findall(sample.decode(name, "replace"))) for name in LEGACY}
    best = max(LEGACY, key=letters.__getitem__)
    if letters[best] < 2 * letters["cp1252"] + 2:
        return data.decode("cp1252", "replace").encode(), []
    return data.decode(best).encode(), [f"O texto foi lido como {best}; confira os acentos."]


def _line_as_utf8(line: bytes) -> bytes:
    try:
        line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace").encode()
    return line

"""The extents of XLSX and ODS sheets, which are XML in a zip."""

import posixpath
from collections.abc import Callable
from functools import cache, cached_property
from xml.parsers import expat
from zipfile import ZipFile

from balcao.core.tables.extents import Extent, check_together, protected, unpacks_too_far
from balcao.core.tables.values import ACCEPTED, MEGABYTE, Limits, Unreadable, too_large

UNCALCULATED = "#FÓRMULA SEM VALOR"
ERROR = "#ERRO"
MAX_FILES = 20_000

_DOCUMENT_PARTS = frozenset(
    {"[Content_Types].xml", "xl/workbook.xml", "xl/workbook.bin", "content.xml", "mimetype"}
)

Attributes = dict[str, str]


def is_document(archive: ZipFile) -> bool:
    """Whether an office program wrote it, rather than a person gathering files."""
    return not _DOCUMENT_PARTS.isdisjoint(archive.namelist())


def check_bundle(archive: ZipFile, limits: Limits) -> None:
    """By the archive's directory alone. No member is ever read past the size that it claims."""
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise Unreadable("O ZIP está protegido por senha. Envie uma cópia sem senha.")
    if len(members) > MAX_FILES:
        raise too_large(MAX_FILES, "arquivos em um ZIP")
    sizes = [member.file_size for member in members]
    if sum(sizes) > limits.max_unpacked_bytes:
        raise too_large(limits.max_unpacked_bytes // MEGABYTE, "MB, depois de descompactado")
    if max(sizes, default=0) > limits.max_bytes:
        raise too_large(limits.max_bytes // MEGABYTE, "MB em um dos arquivos do ZIP")


def check(archive: ZipFile, limits: Limits) -> None:
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise protected()
    if sum(member.file_size for member in members) > limits.max_unpacked_bytes:
        raise unpacks_too_far(limits)
    # A member that is longer than it claims fails its checksum here, at the claimed length.
    if archive.testzip() or len({m.filename.lower() for m in members}) < len(members):
        raise ValueError("the archive is inconsistent")
    names = archive.namelist()
    if "xl/workbook.bin" in names:
        raise Unreadable("O formato XLSB não é aceito. Salve a planilha como XLSX.")
    if "content.xml" in names:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise protected()
        if b"spreadsheet" in archive.read("mimetype"):
            return
    if "encrypted-package" in names:
        raise protected()
    if "xl/workbook.xml" not in names:
        raise Unreadable(f"O arquivo é um documento, não uma planilha. {ACCEPTED}")


class Xlsx:
    """Its sheets load one at a time, so only those asked for are measured."""

    def __init__(self, archive: ZipFile, limits: Limits) -> None:
        self._archive = archive
        self._limits = limits
        self._members = {name.lower(): name for name in archive.namelist()}

    def measure(self, name: str) -> Extent:
        extent = Extent(name, self._limits)
        lengths = self._string_lengths
        row = column = 0
        kind = inside = ""

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal row, column, kind, inside
            inside = tag = _local(tag)
            if tag == "c":
                kind = attributes.get("t", "")
                if reference := attributes.get("r"):
                    letters = reference.rstrip("0123456789")
                    row, column = int(reference[len(letters) :]), _column(letters)
                else:
                    column += 1
            elif tag in ("v", "is"):
                extent.reach(row, column)
                if kind == "str":
                    extent.errors.pop((row, column), None)
            elif tag == "f":
                extent.reach(row, column)
                extent.errors[row, column] = UNCALCULATED
            elif tag == "row":
                row, column = int(attributes.get("r", row + 1)), 0

        def text(content: str) -> None:
            if inside != "v" or content.isspace():
                return
            if kind == "s":
                extent.hold(lengths[int(content)])
            if kind == "e":
                extent.errors[row, column] = content
            elif extent.errors:
                extent.errors.pop((row, column), None)

        _stream(self._archive, self._parts[name], start, text)
        return extent

    @cached_property
    def _parts(self) -> dict[str, str]:
        targets, parts = {}, {}

        def start(tag: str, attributes: Attributes) -> None:
            if _local(tag) == "Relationship":
                path = posixpath.normpath(posixpath.join("/xl", attributes["Target"]))
                targets[attributes["Id"]] = path.lstrip("/").replace("xl/xl/", "xl/").lower()
            elif _local(tag) == "sheet":
                link = next(value for key, value in attributes.items() if key.endswith(":id"))
                parts[attributes["name"]] = self._members.get(targets.get(link, ""), "")

        _stream(self._archive, "xl/_rels/workbook.xml.rels", start)
        _stream(self._archive, "xl/workbook.xml", start)
        return parts

    @cached_property
    def _string_lengths(self) -> list[int]:
        lengths = [0]

        def start(tag: str, _: Attributes) -> None:
            if _local(tag) == "si":
                lengths.append(0)

        def text(content: str) -> None:
            lengths[-1] += len(content)

        if member := self._members.get("xl/sharedstrings.xml"):
            _stream(self._archive, member, start, text)
        return lengths[1:]


def measure_ods(archive: ZipFile, limits: Limits) -> list[Extent]:
    extents = [Extent("", limits)]
    row = column = rows = columns = 0

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal row, column, rows, columns
        if tag == "table:table":
            extents.append(Extent(attributes.get("table:name", ""), limits))
            row = 0
        elif tag == "table:table-row":
            rows = max(1, int(attributes.get("table:number-rows-repeated", 1)))
            row, column = row + rows, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns = max(1, int(attributes.get("table:number-columns-repeated", 1)))
            column += columns
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                extents[-1].reach(row, column)
                extents[-1].hold(len(attributes.get("office:string-value", "")) * rows * columns)
            if attributes.get("calcext:value-type") == "error":
                extents[-1].errors[row, column] = ERROR
        elif tag == "text:s":
            extents[-1].hold(abs(int(attributes.get("text:c", 1))) * rows * columns)

    def text(content: str) -> None:
        if not content.isspace():
            extents[-1].hold(len(content) * rows * columns)

    _stream(archive, "content.xml", start, text)
    check_together(extents, limits)
    return extents[1:]


def _stream(
    archive: ZipFile,
    member: str,
    start: Callable[[str, Attributes], None],
    text: Callable[[str], None] | None = None,
) -> None:
    def refuse_entities(*_: object) -> None:
        raise ValueError("a workbook declares no entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = refuse_entities
    with archive.open(member) as content:
        while chunk := content.read(1 << 20):
            parser.Parse(chunk)
    parser.Parse(b"", True)


def _local(tag: str) -> str:
    return tag.rpartition(":")[2] if ":" in tag else tag


def _column(letters: str) -> int:
    if len(letters) > 3:
        raise ValueError("no such column")
    return _column_number(letters.upper())


@cache
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + int(letter, 36) - 9
    return number

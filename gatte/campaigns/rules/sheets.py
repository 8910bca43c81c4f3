"""A sheet as a list of phones, each with its row's cells."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import TYPE_CHECKING

from balcao.core.tables.stored import Stored
from balcao.core.tables.values import ROW, Unreadable
from balcao.core.text.normalising import shorten, storable
from gatte.campaigns.rules.placeholders import key
from gatte.campaigns.rules.reasons import Reason
from gatte.contacts.rules import phones
from gatte.contacts.rules.customer_lists import cells

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

MOST_COLUMNS = 100

# Over a header's key, best first.
_PHONE_HEADERS = (
    r"whats|wpp|(^|_)zap",
    r"celular|(^|_)cel(\d|_|$)|movel|mobile",
    r"telef|fone|phone|(^|_)tel(\d|_|$)",
)
_NAME_HEADERS = (
    r"^(nome|name|nome_completo|full_name)$",
    r"^nome_(d[aoe]_)?(cliente|contato|paciente|aluno|tutor|responsavel)$",
    r"^(cliente|contato|paciente|aluno|tutor|responsavel|customer)$",
)
# Eleven bare digits can be a CPF as well as a mobile.
_NO_PHONES = re.compile(r"cpf|cnpj|doc|^rg$|cep|cod|^id$|pedido|matricula|protocolo|fax")
_SEVERAL = re.compile(
    r"[/;|\n\t]|,\s|\s(?:ou|e)\s|(?<=\d{4})\s+-?\s*(?=\(\d\d\))|(?<=\d{4}),(?=[+(\d][\d ()-]{7})"
    r"|(?:(?<=\d{8})|(?<=\d{4}-\d{4}))\s+(?=[+(\d][\d ()-]{7})",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\(?\+?\(?[0-9][0-9 ().‐–—-]{6,}[0-9]")
_FORMATTED = re.compile(r"([0-9]{8,}|[0-9]{1,3}(?:[.,][0-9]{3}){3,})(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?E\+?[0-9]+", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#[A-ZÚ/0]+[!?]|#N/[AD]")
_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[ T](\d\d:\d\d)(?::\d\d(?:\.\d+)?)?)?")
_MOBILE_LENGTH = len("+5541987991234")


@dataclass
class Row:
    number: int
    # In E.164, if it has one.
    phone: str = ""
    name: str = ""
    # By each header's key.
    values: dict[str, str] = field(default_factory=dict)
    # Why it is left out, and the words at fault.
    reason: Reason | None = None
    details: str = ""


@dataclass
class Sheet:
    headers: list[str]
    rows: list[Row]
    notes: list[str]


def load(file: Stored, phone_column: str) -> Sheet:
    """A child process does this. With no column named, the headers or the cells tell it."""
    table = _table(file)
    if len(table.headers) > MOST_COLUMNS:
        raise Unreadable(f"A planilha passa de {MOST_COLUMNS} colunas. Deixe só as que usar.")
    columns = {header: _written(table, header) for header in table.headers}
    dialled = [table.header(phone_column)] if phone_column else _phone_columns(table)
    typed = [table.cells[header].to_list() for header in dialled]
    areas = next((columns[each] for each in columns if key(each) == "ddd"), None)
    named = [each for each in _matching(columns, _NAME_HEADERS) if each not in dialled]
    keyed = {key(header): column for header, column in reversed(columns.items())}
    rows = [Row(each.row, reason=Reason.NOT_DATA, details=each.reason) for each in table.excluded]
    for at, number in enumerate(table.cells[ROW]):
        row = dial(number, [each[at] for each in typed], areas[at] if areas else "")
        if row.phone:
            row.name = columns[named[0]][at] if named else ""
            row.values = {name: column[at] for name, column in keyed.items() if column[at]}
        rows.append(row)
    notes = [f"Telefones lidos de “{'”, “'.join(dialled)}”.", *table.notes]
    headers = [storable(header) for header in columns if key(header)]
    return Sheet(headers, sorted(rows, key=lambda row: row.number), list(map(storable, notes)))


def dial(number: int, typed: Sequence[str], area: str = "") -> Row:
    """The first mobile in a row's cells, or else its first phone."""
    filled = [cell for each in typed if (cell := cells.text(each))]
    found = [
        phone for cell in filled for part in _SEVERAL.split(cell) if (phone := _phone(part, area))
    ]
    if found:
        return Row(number, min(found, key=_is_landline))
    if not filled:
        return Row(number, reason=Reason.NO_PHONE)
    reason = Reason.SCIENTIFIC if _SCIENTIFIC.fullmatch(filled[0]) else Reason.BAD_PHONE
    return Row(number, reason=reason, details=shorten(filled[0], 60))


def listed(number: int, line: str) -> list[Row]:
    """Each phone on a typed line, where every one is a person. Words beside them are ignored."""
    parts = [part for part in _SEVERAL.split(line) if re.search(r"[0-9]{3}", part)]
    rows = [dial(number, [part]) for part in parts]
    return rows if any(row.phone for row in rows) else [dial(number, [line])]


def _table(file: Stored) -> "Table":
    """A bare list of phones has no header, though its first line can pass for one."""
    try:
        table = file.read()
        if not any(dial(0, [header]).phone for header in table.headers):
            return table
    except Unreadable:
        table = replace(file, options=replace(file.options, has_header=False)).read()
        if not dial(0, table.cells.row(0)[:-1]).phone:
            raise
        return table
    return replace(file, options=replace(file.options, has_header=False)).read()


def _phone(typed: str, area: str) -> str:
    if formatted := _FORMATTED.fullmatch(typed.strip()):
        typed = re.sub("[.,]", "", formatted[1])
    # A number may have words around it, as in "41 98799-1234 (recado)".
    bare = next(iter(_NUMBER.findall(typed)), "")
    is_local = area and len(re.sub(r"\D", "", bare)) in (8, 9)
    for spelling in (typed, f"{area} {bare}" if is_local else bare):
        address = phones.read(spelling)
        if address.kind is phones.AddressKind.PHONE and _is_whole(address.key):
            return address.key
    return ""


def _is_whole(phone: str) -> bool:
    """Anything after a "+" passes for a phone, but Brazil's are known."""
    national = phone.removeprefix(f"+{phones.BRAZIL}")
    return national == phone or phones.read(national).key == phone


def _is_landline(phone: str) -> bool:
    return phone.startswith(f"+{phones.BRAZIL}") and len(phone) < _MOBILE_LENGTH


def _matching(headers: Iterable[str], patterns: Sequence[str]) -> list[str]:
    found = (each for pattern in patterns for each in headers if re.search(pattern, key(each)))
    return list(dict.fromkeys(found))


def _phone_columns(table: "Table") -> list[str]:
    def share(header: str) -> float:
        sample = [cell for cell in table.cells[header].to_list() if cell][:200]
        read = (dial(0, [cell], "11" if has_areas else "") for cell in sample)
        found = [row for row in read if row.phone or row.reason is Reason.SCIENTIFIC]
        return len(found) / max(len(sample), 1)

    has_areas = "ddd" in map(key, table.headers)
    if named := _matching(table.headers, _PHONE_HEADERS):
        return [each for each in named if share(each)] or named
    likely = [h for h in table.headers if not _NO_PHONES.search(key(h)) and share(h) > 0.5]
    if len(likely) != 1:
        raise Unreadable(
            "Não ficou claro qual coluna traz os telefones. Dê a ela o nome “Telefone”, ou "
            f"indique-a. As colunas são: {storable(', '.join(table.headers))}."
        )
    return likely


def _written(table: "Table", header: str) -> list[str]:
    """A column's cells as a customer should read them."""
    texts = table.cells[header].to_list()
    stored = {at: Decimal(texts[at]) for at in table.stored_numbers(header)}
    amounts = _amounts(stored)
    return [amounts.get(at) or _text(cell) for at, cell in enumerate(texts)]


def _amounts(stored: Mapping[int, Decimal]) -> dict[int, str]:
    """A workbook keeps 1.234,50 as 1234.5. A column of whole numbers may be codes, and stays."""
    if all(value == value.to_integral_value() for value in stored.values()):
        return {}
    marks = str.maketrans(",.", ".,")
    return {
        at: re.sub(r"0{1,2}$", "", f"{value:,.4f}").translate(marks) for at, value in stored.items()
    }


def _text(cell: str) -> str:
    line = " ".join(storable(cell).split())
    if date := _ISO_DATE.fullmatch(line):
        year, month, day, time = date.groups()
        return f"{day}/{month}/{year}" + ("" if time in (None, "00:00") else f" {time}")
    is_blank = _FORMULA_ERROR.fullmatch(line) or re.fullmatch(r"(?i)[-–—]*|null|n/[ad]", line)
    return "" if is_blank else line

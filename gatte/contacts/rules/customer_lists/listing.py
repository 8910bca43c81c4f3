"""A table's rows as one entry a customer, and the rows that cannot be used."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from balcao.core.tables.stored import Stored
from balcao.core.tables.values import ROW, Excluded, Unreadable
from balcao.core.text.normalising import fold
from gatte.contacts.rules import taxpayer_ids
from gatte.contacts.rules.customer_lists import cells
from gatte.contacts.rules.customer_lists.cells import Wrong
from gatte.contacts.rules.customer_lists.columns import Role, find
from gatte.contacts.rules.customer_lists.details import Details, Subscription, Validity

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

MAX_ITEMS = 500


@dataclass
class Entry:
    document: str
    rows: list[int] = field(default_factory=list)
    details: Details = field(default_factory=Details)


@dataclass
class Listing:
    entries: dict[str, Entry] = field(default_factory=dict)
    # A row with an error is left out whole. One with a remark is imported.
    errors: list[Excluded] = field(default_factory=list)
    remarks: list[Excluded] = field(default_factory=list)


@dataclass
class Sheet:
    name: str
    names: list[str]
    headers: list[str]
    columns: dict[Role, str]
    notes: list[str]
    listing: Listing
    # Why nothing is listed, which another column or another sheet may put right.
    cause: str = ""


def load(file: Stored, chosen: Mapping[str, str] | None) -> Sheet:
    """A child process does this. With no columns chosen, the headers tell them."""
    table = file.read()
    columns = find(table.headers) if chosen is None else {Role(r): h for r, h in chosen.items()}
    try:
        listing, cause = read(table, columns), ""
    except Unreadable as error:
        listing, cause = Listing(), str(error)
    return Sheet(table.sheet, table.sheets, table.headers, columns, table.notes, listing, cause)


def read(table: "Table", columns: Mapping[Role, str]) -> Listing:
    if Role.DOCUMENT not in columns:
        raise Unreadable("Indique qual coluna traz o CNPJ ou CPF.")
    headers = {role: table.header(header) for role, header in columns.items()}
    texts = {role: table.cells[header].to_list() for role, header in headers.items()}
    moments = table.dates(headers[Role.EXPIRY]).to_list() if Role.EXPIRY in headers else []
    listing = Listing(errors=list(table.excluded))
    owners: dict[int, str] = {}
    for at, number in enumerate(table.cells[ROW]):
        row = {role: cells.text(texts[role][at]) if role in texts else "" for role in Role}
        expiry = moments[at].date() if moments and moments[at] else None
        remarks: list[str] = []
        try:
            document = _document(row, headers, owners.get(number - 1), remarks)
            entry = listing.entries.get(document) or Entry(document)
            entry.details = _joined(entry, _details(row, expiry, remarks))
        except Wrong as wrong:
            listing.errors.append(Excluded(number, str(wrong)))
            continue
        entry.rows.append(number)
        listing.entries[document], owners[number] = entry, document
        listing.remarks += [Excluded(number, remark) for remark in remarks]
    return listing


def _document(
    row: Mapping[Role, str], headers: Mapping[Role, str], above: str | None, remarks: list[str]
) -> str:
    for role in (Role.DOCUMENT, Role.CPF):
        if cell := row[role]:
            document = cells.document(cell, headers[role])
            if document.startswith("0") and not cell.startswith("0") and cell[0].isdigit():
                remarks.append(f"Zeros à esquerda repostos: {taxpayer_ids.display(document)}.")
            return document
    only_adds = Role.NAME in headers and not row[Role.NAME] and not row[Role.EMAIL]
    if above and only_adds and any(row.values()):
        remarks.append(f"Sem nome nem documento: vale o de cima, {taxpayer_ids.display(above)}.")
        return above
    raise Wrong("Falta o CNPJ ou CPF.")


def _details(row: Mapping[Role, str], expiry: date | None, remarks: list[str]) -> Details:
    emails = cells.emails(row[Role.EMAIL])
    if len(emails) > 1:
        remarks.append(f"Há mais de um e-mail: vale o primeiro, {emails[0]}.")
    certificate = cells.name(row[Role.CERTIFICATE])
    if row[Role.EXPIRY] and expiry is None:
        raise Wrong(f"{cells.quoted(row[Role.EXPIRY])} não é uma data. Escreva dia/mês/ano.")
    if certificate and expiry is None:
        remarks.append(
            f"O certificado {cells.quoted(certificate)} veio sem validade: foi ignorado."
        )
    return Details(
        name=cells.name(row[Role.NAME]) or None,
        email=emails[0] if emails else None,
        services=tuple(map(Subscription, cells.services(row[Role.SERVICES]))),
        certificates=(Validity("" if fold(certificate) == "sim" else certificate, expiry),)
        if expiry
        else (),
    )


def _joined(entry: Entry, new: Details) -> Details:
    old = entry.details
    for label, before, now in (("nome", old.name, new.name), ("e-mail", old.email, new.email)):
        if before and now and fold(before) != fold(now):
            raise Wrong(
                f"Repete o CNPJ ou CPF da linha {entry.rows[0]} com outro {label}: "
                f"{cells.quoted(now)} em vez de {cells.quoted(before)}."
            )
    services = tuple(dict.fromkeys((old.services or ()) + (new.services or ())))
    certificates = tuple(dict.fromkeys((old.certificates or ()) + (new.certificates or ())))
    if max(len(services), len(certificates)) > MAX_ITEMS:
        raise Wrong(f"Um cliente pode ter até {MAX_ITEMS} serviços e {MAX_ITEMS} certificados.")
    return Details(old.name or new.name, old.email or new.email, services, certificates)

"""NF-e and NFC-e as a table: one row an item, from one XML or a ZIP of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import PurePosixPath
from zipfile import ZipFile

from balcao.core.tables import decoding, nfe
from balcao.core.tables.grid import Grid, Record, of_records, text_of
from balcao.core.tables.nfe import Invoice, Status
from balcao.core.tables.values import Excluded, Limits, Unreadable
from balcao.core.text.normalising import shorten

MOST_NAMED = 10
CENT = Decimal("0.01")
LABELS = (
    *("Nota", "Série", "Chave", "Emitente", "Cliente", "CNPJ ou CPF", "UF", "Município"),
    *("Operação", "Finalidade", "CFOP", "NCM", "Código", "Produto", "Unidade"),
)
HEADERS = (
    *("Data", *LABELS, "Quantidade", "Valor unitário", "Valor", "Desconto", "Frete"),
    *("Seguro e outros", "ICMS", "ICMS ST", "IPI", "PIS", "COFINS", "Total da nota"),
)
UNIDENTIFIED = "Consumidor não identificado"
LEFT_OUT = {
    Status.CANCELLED: "cancelada",
    Status.CANCELLATION_ASKED: "com pedido de cancelamento, sem a resposta da SEFAZ",
    Status.DENIED: "denegada",
    Status.REJECTED: "rejeitada pela SEFAZ",
}
# The last three digits of a CFOP tell a transfer between branches, or a remittance, from a sale.
_NOT_SALES = ("15", "408", "409", "55", "60", "9")


@dataclass
class _Batch:
    invoices: dict[str, Invoice] = field(default_factory=dict)
    statuses: dict[str, Status] = field(default_factory=lambda: defaultdict(lambda: Status.UNKNOWN))
    repeated: list[Invoice] = field(default_factory=list)
    items: int = 0

    def add(self, text: str, limits: Limits) -> bool:
        """Whether the text holds an invoice, or says what became of one."""
        invoices, statuses = nfe.read(text)
        for key, status in statuses:
            self.statuses[key] = max(status, self.statuses[key])
        for invoice in invoices:
            # A draft has no key yet.
            key = invoice.key or f"{invoice.issuer_id} {invoice.series} {invoice.number}"
            if key in self.invoices:
                self.repeated.append(invoice)
            else:
                self.items += len(invoice.items)
            if key not in self.invoices or (key, Status.AUTHORISED) in statuses:
                self.invoices[key] = invoice
        limits.check(rows=self.items)
        return bool(invoices or statuses)


def load(text: str, limits: Limits) -> Grid:
    batch = _Batch()
    batch.add(text, limits)
    if not batch.invoices:
        raise Unreadable(
            "O XML é um evento, um resumo ou um protocolo de NF-e, e não traz os itens da nota. "
            "Envie o XML da nota, ou um ZIP com as notas e os eventos."
        )
    return _grid(batch, [])


def load_archive(archive: ZipFile, limits: Limits) -> Grid:
    """The archive is known to be within the limits."""
    batch, others, damaged = _Batch(), [], []
    for member in archive.infolist():
        path = PurePosixPath(member.filename)
        if member.is_dir() or "__MACOSX" in path.parts or path.name == ".DS_Store":
            continue
        name = shorten(path.name, 80)
        if path.suffix.lower() != ".xml":
            others.append(name)
            continue
        try:
            if not batch.add(decoding.to_text(archive.read(member))[0], limits):
                others.append(name)
        except Unreadable as error:
            limits.check(rows=batch.items)
            damaged.append(f"{name} ({str(error).rstrip('.')})")
    notes = [
        *_listed("Arquivos que não puderam ser lidos, e ficaram de fora", damaged),
        *_listed("Arquivos do ZIP que não são notas, e não foram lidos", others),
    ]
    if not batch.invoices:
        refusal = "O arquivo é um ZIP sem XML de NF-e, não uma planilha. Descompacte-o antes."
        raise Unreadable(" ".join([refusal, *notes]))
    return _grid(batch, notes)


def _grid(batch: _Batch, about_files: list[str]) -> Grid:
    records: list[Record] = []
    excluded: list[Excluded] = []
    by_status: dict[Status, list[Invoice]] = defaultdict(list)
    for invoice in sorted(batch.invoices.values(), key=lambda each: (each.issued, each.key)):
        status = batch.statuses[invoice.key]
        by_status[status].append(invoice)
        for cells in _rows(invoice):
            number = len(records) + len(excluded) + 1
            if status in LEFT_OUT:
                excluded.append(Excluded(number, f"Nota {invoice.number}, {LEFT_OUT[status]}."))
            else:
                records.append((number, cells))
    kept = by_status[Status.AUTHORISED] + by_status[Status.UNKNOWN]
    notes = [
        f"Notas fiscais lidas: {len(kept)}. Cada linha é um item, em ordem de emissão. “Valor” é o "
        "dos produtos, antes de desconto e frete. “Total da nota” é a parte do item no total: "
        "somada, dá o total das notas."
    ]
    for status, fate in LEFT_OUT.items():
        notes += _numbered(f"Ficou de fora cada nota {fate}", by_status[status])
    notes += _numbered("Notas repetidas, que contam uma vez", batch.repeated)
    notes += _numbered("Notas sem protocolo de autorização, mantidas", by_status[Status.UNKNOWN])
    return of_records(HEADERS, records, LABELS, excluded, notes + _remarks(kept) + about_files)


def _rows(invoice: Invoice) -> Iterator[list[str]]:
    purpose = invoice.purpose + (" (entrada)" if invoice.is_inbound else "")
    customer = invoice.customer or invoice.customer_id or UNIDENTIFIED
    shared = (
        *(invoice.issued, invoice.number, invoice.series, invoice.key, invoice.issuer, customer),
        *(invoice.customer_id, invoice.state, invoice.city, invoice.operation, purpose),
    )
    head = list(map(text_of, shared))
    for item, share in zip(invoice.items, _shares(invoice), strict=True):
        own = (
            *(item.cfop, item.ncm, item.code, item.product, item.unit, item.quantity, item.price),
            *(item.value, item.discount, item.freight, item.other_charges, item.icms),
            *(item.icms_st, item.ipi, item.pis, item.cofins, share),
        )
        yield [*head, *map(text_of, own)]


def _shares(invoice: Invoice) -> list[Decimal]:
    """Each item's part of the total. What no item explains is spread by value, to the cent."""
    rest = invoice.total - sum(item.charged for item in invoice.items)
    whole = sum(abs(item.value) for item in invoice.items) or 1
    shares = [i.charged + (rest * abs(i.value) / whole).quantize(CENT) for i in invoice.items]
    shares[shares.index(max(shares))] += invoice.total - sum(shares)
    return shares


def _remarks(kept: Sequence[Invoice]) -> list[str]:
    """What a sum of all the rows would mix with the firm's sales."""
    inbound = [each for each in kept if each.is_inbound or each.purpose == "Devolução"]
    moved = [e for e in kept if any(item.cfop[1:].startswith(_NOT_SALES) for item in e.items)]
    uneven = [each for each in kept if each.total != sum(item.charged for item in each.items)]
    issuers = list({each.issuer_id[:8]: each.issuer for each in kept}.values())
    return [
        *_numbered(
            "Notas de entrada ou de devolução, com valor positivo (veja “Finalidade”)", inbound
        ),
        *_numbered("Notas com remessa ou transferência, que não é venda (veja “CFOP”)", moved),
        *_numbered(
            "Notas de homologação, sem valor fiscal, mantidas", (e for e in kept if e.is_test)
        ),
        *_numbered("Notas cujo total difere da soma dos itens, com a diferença rateada", uneven),
        *_listed("Há mais de um emitente, e pode haver compras e vendas", issuers[1:] and issuers),
    ]


def _numbered(what: str, invoices: Iterable[Invoice]) -> list[str]:
    return _listed(what, [f"nº {invoice.number}" for invoice in invoices])


def _listed(what: str, names: Sequence[str]) -> list[str]:
    more = f" e mais {len(names) - MOST_NAMED}" if names[MOST_NAMED:] else ""
    return [f"{what}: {', '.join(names[:MOST_NAMED])}{more}."] if names else []

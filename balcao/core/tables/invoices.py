"""NF-e and NFC-e as a table: one row an item, from one XML or a ZIP of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import PurePosixPath
from zipfile import ZipFile

from balcao.core.tables import decoding, nfe, trades, workbooks
from balcao.core.tables.grid import Grid, Record, of_records, text_of
from balcao.core.tables.nfe import Invoice, Item, Status
from balcao.core.tables.values import Excluded, Limits, Options, Unreadable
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
# Under other names, no analysis of purchases is taken for a later one of sales.
_RENAMED = {
    trades.PURCHASES: {"Cliente": "Fornecedor", "Produto": "Produto comprado"},
    trades.OTHERS: {"Cliente": "Destinatário", "Produto": "Produto movimentado"},
}
LEFT_OUT = {
    Status.CANCELLED: "cancelada",
    Status.CANCELLATION_ASKED: "com pedido de cancelamento, sem a resposta da SEFAZ",
    Status.DENIED: "denegada",
    Status.REJECTED: "rejeitada pela SEFAZ",
}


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
            key = invoice.key or f"{invoice.issuer.document} {invoice.series} {invoice.number}"
            if key in self.invoices:
                self.repeated.append(invoice)
            else:
                self.items += len(invoice.items)
            if key not in self.invoices or (key, Status.AUTHORISED) in statuses:
                self.invoices[key] = invoice
        limits.check(rows=self.items)
        return bool(invoices or statuses)


def load(text: str, options: Options, limits: Limits) -> Grid:
    batch = _Batch()
    batch.add(text, limits)
    if not batch.invoices:
        raise Unreadable(
            "O XML é um evento, um resumo ou um protocolo de NF-e, e não traz os itens da nota. "
            "Envie o XML da nota, ou um ZIP com as notas e os eventos."
        )
    return _grid(batch, options, [])


def load_archive(archive: ZipFile, options: Options, limits: Limits) -> Grid:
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
    return _grid(batch, options, notes)


def _grid(batch: _Batch, options: Options, about_files: list[str]) -> Grid:
    """Sales, purchases and the rest are sheets, so that no sum mixes them."""
    invoices = sorted(batch.invoices.values(), key=lambda each: (each.issued, each.key))
    own = trades.firm(invoices)
    items = [
        (trades.sheet(invoice, item, own), invoice, item, share)
        for invoice in invoices
        for item, share in zip(invoice.items, _shares(invoice), strict=True)
    ]
    standing = {sheet for sheet, each, *_ in items if batch.statuses[each.key] not in LEFT_OUT}
    names = [name for name in trades.SHEETS if name in (standing or {items[0][0]})]
    name = workbooks.named(options.sheet, names) if options.sheet else names[0]

    records: list[Record] = []
    excluded: list[Excluded] = []
    here: dict[int, Invoice] = {}
    for number, (sheet, invoice, item, share) in enumerate(items, 1):
        if (status := batch.statuses[invoice.key]) in LEFT_OUT:
            if sheet == name:
                excluded.append(Excluded(number, f"Nota {invoice.number}, {LEFT_OUT[status]}."))
        elif sheet == name:
            records.append((number, _row(invoice, item, share, sheet)))
            here[id(invoice)] = invoice

    def having(status: Status, among: Iterable[Invoice]) -> list[Invoice]:
        return [each for each in among if batch.statuses[each.key] is status]

    kept = list(here.values())
    notes = [
        f"{name} de “{own.name}”. Notas fiscais lidas: {len(kept)}. Cada linha é um item, em ordem "
        "de emissão. “Valor” é o dos produtos, antes de desconto e frete. “Total da nota” é a "
        "parte do item no total: somada, dá o total das notas."
    ]
    for other in (each for each in names if each != name):
        there = {id(invoice): invoice for sheet, invoice, *_ in items if sheet == other}
        notes += _numbered(f"Notas com itens na aba “{other}”, que não contam aqui", there.values())
    for status, fate in LEFT_OUT.items():
        notes += _numbered(f"Ficou de fora cada nota {fate}", having(status, invoices))
    notes += _numbered("Notas repetidas, que contam uma vez", batch.repeated)
    notes += _numbered("Notas sem protocolo de autorização, mantidas", having(Status.UNKNOWN, kept))
    notes += _remarks(kept, name) + about_files
    renamed = _RENAMED.get(name, {})
    headers, labels = ([renamed.get(h, h) for h in each] for each in (HEADERS, LABELS))
    return replace(of_records(headers, records, labels, excluded, notes), sheets=names, sheet=name)


def _row(invoice: Invoice, item: Item, share: Decimal, sheet: str) -> list[str]:
    seller, buyer = trades.parties(invoice, item)
    party = {trades.SALES: buyer, trades.PURCHASES: seller}.get(sheet, invoice.recipient)
    is_return = trades.is_return(invoice, item)
    quantity, *amounts = (
        -amount if is_return and amount else amount
        for amount in (
            *(item.quantity, item.value, item.discount, item.freight, item.other_charges),
            *(item.icms, item.icms_st, item.ipi, item.pis, item.cofins, share),
        )
    )
    cells = (
        *(invoice.issued, invoice.number, invoice.series, invoice.key, invoice.issuer.name),
        *(party.name or party.document or UNIDENTIFIED, party.document, party.state, party.city),
        *(invoice.operation, "Devolução" if is_return else invoice.purpose),
        *(item.cfop, item.ncm, item.code, item.product, item.unit, quantity, item.price, *amounts),
    )
    return list(map(text_of, cells))


def _shares(invoice: Invoice) -> list[Decimal]:
    """Each item's part of the total. What no item explains is spread by value, to the cent."""
    rest = invoice.total - sum(item.charged for item in invoice.items)
    whole = sum(abs(item.value) for item in invoice.items) or 1
    shares = [i.charged + (rest * abs(i.value) / whole).quantize(CENT) for i in invoice.items]
    shares[shares.index(max(shares))] += invoice.total - sum(shares)
    return shares


def _remarks(kept: Sequence[Invoice], sheet: str) -> list[str]:
    returns = [each for each in kept if any(trades.is_return(each, item) for item in each.items)]
    uneven = [each for each in kept if each.total != sum(item.charged for item in each.items)]
    sold = (trades.parties(e, e.items[0])[0] for e in kept if sheet == trades.SALES)
    sellers = list({each.root: each.name for each in sold}.values())
    return [
        *_numbered("Devoluções, com quantidade e valores negativos", returns),
        *_numbered(
            "Notas de homologação, sem valor fiscal, mantidas", (e for e in kept if e.is_test)
        ),
        *_numbered("Notas cujo total difere da soma dos itens, com a diferença rateada", uneven),
        *_listed("Há vendas de mais de uma empresa (veja “Emitente”)", sellers[1:] and sellers),
    ]


def _numbered(what: str, invoices: Iterable[Invoice]) -> list[str]:
    return _listed(what, [f"nº {invoice.number}" for invoice in invoices])


def _listed(what: str, names: Sequence[str]) -> list[str]:
    more = f" e mais {len(names) - MOST_NAMED}" if names[MOST_NAMED:] else ""
    return [f"{what}: {', '.join(names[:MOST_NAMED])}{more}."] if names else []

"""What an invoice's item is to the firm whose invoices these are: a sale, a purchase or neither."""

from collections import Counter
from collections.abc import Sequence

from balcao.core.tables.nfe import Invoice, Item, Party

SALES, PURCHASES, OTHERS = SHEETS = ("Vendas", "Compras", "Outras operações")

# By the last three digits of a CFOP: transfers between branches, tax credits and remittances.
_NO_TRADE = ("15", "208", "209", "408", "409", "414", "415", "552", "554", "555", "557", "60", "9")
_OF_FUEL = ("657", "658", "659", "663", "664", "665", "666")
_SERVICES = ("932", "933")
_RETURNS = ("201", "202", "410", "411", "412", "413", "553", "660", "661", "662")
_ASSETS = "551"


def firm(invoices: Sequence[Invoice]) -> Party:
    """The party to most of them. On a tie, an issuer."""
    issuers = [each.issuer for each in invoices]
    recipients = [each.recipient for each in invoices if each.recipient.root]
    counts = Counter(root for each in invoices for root in {each.issuer.root, each.recipient.root})
    return max([*issuers, *recipients], key=lambda party: counts[party.root])


def is_return(invoice: Invoice, item: Item) -> bool:
    return invoice.purpose == "Devolução" or item.cfop[1:] in _RETURNS


def parties(invoice: Invoice, item: Item) -> tuple[Party, Party]:
    """The seller and the buyer. In a return, the goods go from the buyer to the seller."""
    if invoice.is_inbound == is_return(invoice, item):
        return invoice.issuer, invoice.recipient
    return invoice.recipient, invoice.issuer


def sheet(invoice: Invoice, item: Item, own: Party) -> str:
    code = item.cfop[1:]
    if invoice.purpose == "Ajuste" or (
        code.startswith(_NO_TRADE + _OF_FUEL) and code not in _SERVICES
    ):
        return OTHERS
    seller, buyer = parties(invoice, item)
    # Of an invoice between two others, the side is its issuer's.
    ours = own if own.root in {seller.root, buyer.root} else invoice.issuer
    if seller.root != ours.root:
        return PURCHASES
    return OTHERS if code == _ASSETS else SALES

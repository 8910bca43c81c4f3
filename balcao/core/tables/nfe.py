"""What one fiscal XML holds: NF-e and NFC-e, bound by nfelib, and what became of each."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum, IntEnum
from typing import Any

from nfelib.nfe.bindings.v4_0.leiaute_nfe_v4_00 import Tnfe
from xsdata.formats.dataclass.parsers import XmlParser
from xsdata.formats.dataclass.parsers.config import ParserConfig
from xsdata.formats.dataclass.parsers.handlers import LxmlEventHandler

from balcao.core.tables import markup
from balcao.core.tables.markup import Element
from balcao.core.tables.values import Unreadable

NAMESPACE = "{http://www.portalfiscal.inf.br/nfe}"
CANCELLING_EVENTS = frozenset({"110111", "110112"})
# SEFAZ's answers to an event that stands: registered, registered late, or registered before.
EVENT_ACCEPTED = frozenset({"101", "135", "136", "151", "155", "573"})
PURPOSES = {"1": "Normal", "2": "Complementar", "3": "Ajuste", "4": "Devolução"}
CNPJ_LENGTH = 14
ZERO = Decimal(0)
LARGEST = Decimal(10) ** 15

# Binding costs by the element, and most of an invoice is fields that the table does not show.
_USED = frozenset(
    """natOp serie nNF dhEmi tpNF tpAmb finNFe CNPJ CPF xNome xMun UF cProd xProd NCM CFOP uCom
    qCom vUnCom vProd vFrete vSeg vDesc vOutro indTot vICMS vICMSST vFCPST vIPI vPIS vCOFINS vII
    vNF""".split()  # noqa: SIM905
)
_PARSER = XmlParser(ParserConfig(fail_on_unknown_properties=False), handler=LxmlEventHandler)


class Status(IntEnum):
    """Where files disagree about an invoice, the highest stands."""

    UNKNOWN = 0
    REJECTED = 1
    AUTHORISED = 2
    DENIED = 3
    CANCELLATION_ASKED = 4
    CANCELLED = 5


STATUSES = {
    **dict.fromkeys(("100", "120", "150"), Status.AUTHORISED),
    **dict.fromkeys(("101", "135", "151", "155", "218"), Status.CANCELLED),
    **dict.fromkeys(("110", "205", "301", "302", "303"), Status.DENIED),
    # Still being processed, or sent twice.
    **dict.fromkeys(("", "103", "104", "105", "204"), Status.UNKNOWN),
}


@dataclass(frozen=True, slots=True)
class Item:
    cfop: str
    ncm: str
    code: str
    product: str
    unit: str
    quantity: Decimal
    price: Decimal
    value: Decimal
    discount: Decimal
    freight: Decimal
    other_charges: Decimal
    icms: Decimal
    icms_st: Decimal
    ipi: Decimal
    pis: Decimal
    cofins: Decimal
    # What it adds to the invoice's total.
    charged: Decimal


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    document: str
    state: str
    city: str

    @property
    def root(self) -> str:
        """What a company's branches share."""
        return self.document[:8] if len(self.document) == CNPJ_LENGTH else self.document


@dataclass(frozen=True, slots=True)
class Invoice:
    key: str
    issued: datetime
    number: str
    series: str
    issuer: Party
    recipient: Party
    operation: str
    purpose: str
    is_inbound: bool
    is_test: bool
    total: Decimal
    items: list[Item]


def read(text: str) -> tuple[list[Invoice], list[tuple[str, Status]]]:
    """The invoices, and each key that a protocol or an event speaks of."""
    root = markup.parse(text)
    statuses = list(_statuses(root))
    try:
        return [_invoice(element) for element in list(root.iter("{*}infNFe"))], statuses
    except (AttributeError, ArithmeticError, TypeError, ValueError) as error:
        raise Unreadable("A nota está incompleta, ou tem data ou valor ilegível.") from error


def _statuses(root: Element) -> Iterator[tuple[str, Status]]:
    def field(element: Element, name: str) -> str:
        return str(element.findtext("{*}" + name) or "").strip()

    for protocol in root.iter("{*}infProt", "{*}infCanc", "{*}retConsSitNFe"):
        status = STATUSES.get(field(protocol, "cStat"), Status.REJECTED)
        yield field(protocol, "chNFe"), status
    events = [
        (field(e, "chNFe"), field(e, "tpEvento"), field(e, "cStat"))
        for e in root.iter("{*}infEvento")
    ]
    # An answer may leave out the event's key or type.
    answers = [event for event in events if event[2]]
    for key, kind, _ in events:
        if key and kind in CANCELLING_EVENTS:
            codes = {code for k, t, code in answers if k in {key, ""} and t in {kind, ""}}
            if codes & EVENT_ACCEPTED:
                yield key, Status.CANCELLED
            elif not codes:
                yield key, Status.CANCELLATION_ASKED


def _invoice(element: Element) -> Invoice:
    for each in reversed(list(element.iter())):
        name = markup.name_of(each)
        # Before layout 3.10 the date had no time.
        name = "dhEmi" if name == "dEmi" else name
        if len(each) or name in _USED:
            each.tag = NAMESPACE + name
        elif each is not element:
            each.getparent().remove(each)
    with warnings.catch_warnings(action="ignore"):
        info = _PARSER.parse(element, Tnfe.InfNfe)
    ide = info.ide
    if not info.det:
        raise ValueError("an invoice has items")
    return Invoice(
        key=_text(info, "Id").removeprefix("NFe"),
        issued=datetime.fromisoformat(_text(ide, "dhEmi")).replace(tzinfo=None),
        number=_text(ide, "nNF"),
        series=_text(ide, "serie"),
        issuer=_party(info.emit, "enderEmit"),
        recipient=_party(info.dest, "enderDest"),
        operation=_text(ide, "natOp"),
        purpose=PURPOSES.get(_text(ide, "finNFe") or "1", "Outra"),
        is_inbound=_text(ide, "tpNF") == "0",
        is_test=_text(ide, "tpAmb") == "2",
        total=_number(_text(info.total.ICMSTot, "vNF")),
        items=[_item(detail.prod, detail.imposto) for detail in info.det],
    )


def _party(party: Any, address: str) -> Party:
    place = getattr(party, address, None)
    document = _text(party, "CNPJ") or _text(party, "CPF")
    return Party(_text(party, "xNome"), document, _text(place, "UF"), _text(place, "xMun"))


def _item(product: Any, taxes: Any) -> Item:
    def tax(name: str, *fields: str) -> Decimal:
        """A tax is one of many groups, by regime, and they share their fields' names."""
        regimes = vars(group).values() if (group := getattr(taxes, name, None)) else ()
        return sum((_amount(regime, *fields) for regime in regimes if regime), ZERO)

    value = _number(_text(product, "vProd"))
    discount, freight = _amount(product, "vDesc"), _amount(product, "vFrete")
    others = _amount(product, "vSeg", "vOutro")
    substitution, ipi = tax("ICMS", "vICMSST", "vFCPST"), tax("IPI", "vIPI")
    added = freight + others + substitution + ipi + _amount(getattr(taxes, "II", None), "vII")
    return Item(
        cfop=_text(product, "CFOP"),
        ncm=_text(product, "NCM"),
        code=_text(product, "cProd"),
        product=_text(product, "xProd"),
        unit=_text(product, "uCom"),
        quantity=_amount(product, "qCom").normalize(),
        price=_amount(product, "vUnCom").normalize(),
        value=value,
        discount=discount,
        freight=freight,
        other_charges=others,
        icms=tax("ICMS", "vICMS"),
        icms_st=substitution,
        ipi=ipi,
        pis=tax("PIS", "vPIS"),
        cofins=tax("COFINS", "vCOFINS"),
        charged=(ZERO if _text(product, "indTot") == "0" else value) - discount + added,
    )


def _text(group: Any, name: str) -> str:
    value = getattr(group, name, None)
    return " ".join(str(value.value if isinstance(value, Enum) else value or "").split())


def _amount(group: Any, *names: str) -> Decimal:
    return sum((_number(text) for name in names if (text := _text(group, name))), ZERO)


def _number(text: str) -> Decimal:
    if not abs(number := Decimal(text)) < LARGEST:
        raise ValueError("no amount is so large")
    return round(number, 10) if "e" in text.lower() else number

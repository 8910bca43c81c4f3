"""XML from outside, parsed with no entities and no network."""

import re
from typing import Any

from lxml import etree

from balcao.core.tables.values import Unreadable

Element = Any

_DECLARATION = re.compile(r"\A[\s\ufeff]*(<\?xml[^>]*>)?")


def parse(text: str) -> Element:
    """`text` is already decoded, so what it declares of its encoding is dropped."""
    if "<!DOCTYPE" in text:
        raise Unreadable("O XML declara um DOCTYPE ou entidades, e isso não é aceito.")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(_DECLARATION.sub("", text).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"O XML está danificado ou incompleto (linha {error.lineno}).") from None


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def is_stored_number(text: str) -> bool:
    return re.fullmatch(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?", text) is not None

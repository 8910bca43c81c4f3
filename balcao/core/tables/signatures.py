"""What a text file's opening says that it is. Importing this does not load Polars."""

import re
from enum import Enum

OPENING_BYTES = 8192


class Form(Enum):
    """The value is what a refusal calls it."""

    OFX = "um extrato OFX"
    NFE = "uma NF-e"
    SPREADSHEET_ML = "uma planilha do Excel 2003"
    FLAT_ODS = "uma planilha em XML"
    HTML = "uma página HTML"
    MHTML = "uma página HTML empacotada, ou um e-mail"
    XML = "um XML"
    JSON = "um JSON"
    PDF = "um PDF"
    QIF = "um extrato QIF (exporte-o em OFX)"
    SPED = "uma escrituração do SPED"


READ = frozenset({Form.OFX, Form.NFE, Form.SPREADSHEET_ML, Form.HTML})

_PROLOGUE = rb"(?:\s*+(?:<\?[^>]*+>|<!--.*?-->))*+\s*+"
_SIGNS = {
    Form.OFX: rb"\s*+OFXHEADER\s*:|(?:\s*+[A-Z]++:[^\n<]*+)*+" + _PROLOGUE + rb"<OFX[\s>]",
    Form.NFE: rb"\s*+<.*?(?:portalfiscal\.inf\.br/nfe[\"']|<(?:\w+:)?infNFe\s)",
    Form.SPREADSHEET_ML: _PROLOGUE + rb"<(?:\w+:)?Workbook\s.*office:spreadsheet",
    Form.FLAT_ODS: _PROLOGUE + rb"<office:document",
    Form.HTML: _PROLOGUE
    + rb"<(?:!doctype html|html|head|meta|body|style|link|script|title|table|div|center|font|span"
    rb"|form|br|h[1-6]|[bp])[\s/>]|[^<;,|\t]{0,200}+(?:<br ?/?>\s*+)*+<(?:html|table)[\s>]",
    Form.MHTML: rb"(?:[\w-]++: [^\n]*+\n(?:[ \t][^\n]*+\n)*+)*?mime-version:",
    Form.XML: rb"\s*+(?:<[?!]|<([\w:.-]++)(?:\s[^>]*+)?>(?:\s*+<|.*</\1>))",
    Form.JSON: rb"\s*+(?:[\[{]\s*+[\]}]\s*+$|(?:\[\s*+)*+\{\s*+[\"']"
    rb"|\[\s*+(?:[\[\"]|-?[\d.]++\s*+,|null|true|false))",
    Form.PDF: rb"\s*+%PDF-",
    Form.QIF: rb"\s*+!(?:Type:\w|Account\s|Option:)",
    Form.SPED: rb"\s*+\|0000\|[^\n]*+\n\|[0I]001\|",
}


def form_of(data: bytes) -> Form | None:
    opening = data[:OPENING_BYTES]
    return next((form for form, sign in _SIGNS.items() if re.match(b"(?is)" + sign, opening)), None)

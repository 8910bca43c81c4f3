"""Invented bank statements and invoices."""

from decimal import Decimal

from tests.damage import zipped

SGML = "OFXHEADER:100\nDATA:OFXSGML\nVERSION:102\nENCODING:USASCII\nCHARSET:1252\n\n"
XML = '<?xml version="1.0" encoding="UTF-8"?>\n<?OFX OFXHEADER="200" VERSION="211"?>\n'
MOVES = [("20250315", "-600.00", "Aluguel do galpão"), ("20250316", "100.00", "Pix recebido")]
FISCAL = 'xmlns="http://www.portalfiscal.inf.br/nfe" versao="4.00"'


def fields(closed=False, **values):
    return "".join(
        f"<{name}>{value}{f'</{name}>' if closed else ''}\n" for name, value in values.items()
    )


def account(moves=MOVES, balance="500.00", day="20250316", number="1-9", card=False, closed=False):
    """A move is a day, an amount and a memo, and then any other fields."""
    entries = ""
    for at, (when, amount, memo, *more) in enumerate(moves):
        given = {"TRNTYPE": "OTHER", "DTPOSTED": when, "TRNAMT": amount, "FITID": at, "MEMO": memo}
        entries += f"<STMTTRN>\n{fields(closed, **given | (more[0] if more else {}))}</STMTTRN>\n"
    tag, origin = ("CCSTMTRS", "CCACCTFROM") if card else ("STMTRS", "BANKACCTFROM")
    return (
        f"<{tag}>{fields(closed, CURDEF='BRL')}<{origin}>{fields(closed, ACCTID=number)}</{origin}>"
        f"<BANKTRANLIST>{fields(closed, DTSTART='20250301', DTEND='20250316')}{entries}"
        "</BANKTRANLIST>"
        f"<LEDGERBAL>{fields(closed, BALAMT=balance, DTASOF=day)}</LEDGERBAL></{tag}>"
    )


def ofx(*accounts, header=SGML):
    return f"{header}<OFX><BANKMSGSRSV1>{''.join(accounts or [account()])}</BANKMSGSRSV1></OFX>\n"


def key(number):
    return f"4125031122233300018155001{number:09}1000000010"


def nfe(number=1, items=(("Pão", "10.00"), ("Café", "30.00")), status="100", total=None, **ide):
    """Each item has a freight of 2 and an IPI of 1."""
    total = total or sum(Decimal(value) + 3 for _, value in items)
    details = "".join(
        f'<det nItem="{at}"><prod>'
        + fields(True, cProd=at, xProd=name, NCM="19059090", CFOP="5102", uCom="UN", qCom="2.0000")
        + fields(True, vUnCom=Decimal(value) / 2, vProd=value, vFrete="2.00", indTot=1)
        + "</prod><imposto><ICMS><ICMS00><vICMS>1.20</vICMS></ICMS00></ICMS>"
        "<IPI><cEnq>999</cEnq><IPITrib><vIPI>1.00</vIPI></IPITrib></IPI></imposto></det>"
        for at, (name, value) in enumerate(items, 1)
    )
    ide = {"natOp": "Venda", "nNF": number, "dhEmi": "2025-03-31T23:30:00-03:00", "tpNF": 1} | ide
    protocol = fields(True, chNFe=key(number), cStat=status)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><nfeProc {FISCAL}><NFe>'
        f'<infNFe Id="NFe{key(number)}"><ide>{fields(True, **ide)}</ide>'
        "<emit><CNPJ>11222333000181</CNPJ><xNome>Moinho Sul</xNome></emit>"
        "<dest><xNome>Padaria São João</xNome><enderDest><UF>PR</UF></enderDest></dest>"
        f"{details}<total><ICMSTot><vNF>{total}</vNF></ICMSTot></total></infNFe></NFe>"
        f"<protNFe><infProt>{protocol}</infProt></protNFe></nfeProc>"
    )


def event(number, kind="110111", answer="135"):
    asked = fields(True, chNFe=key(number), tpEvento=kind)
    answered = f"<retEvento><infEvento><cStat>{answer}</cStat>{asked}</infEvento></retEvento>"
    return (
        f"<procEventoNFe {FISCAL}><evento><infEvento>{asked}</infEvento></evento>"
        f"{answered if answer else ''}</procEventoNFe>"
    )


def bundle(*texts, **others):
    named = {f"notas/{at}.xml": text for at, text in enumerate(texts)} | others
    return zipped({name: text.encode() for name, text in named.items()})

"""Recognising statuses and directions."""

import pytest

from consultor.rules.analyses import directions, statuses
from tests.consultor.analyses.sheets import sheet

WORDS = {
    "paid": "Pago|PAGA|Quitado|Liquidada|Recebido|Pago com atraso|Paid|Settled|3 - Baixado",
    "open": "Não pago|NAO RECEBIDO|Unpaid|Not paid|A pagar|Em aberto|Aguardando pagamento|Vencido"
    "|Cheque devolvido|A ser pago",
    "partial": "Pago parcialmente|Parcial|Partially paid|Pagamento parcial|Recebido em parte",
    "cancelled": "Cancelado|CANCELADA|Canceled|Cancelled|Void|Denegada|Cancelado pelo cliente",
    "returned": "Devolvido|Estornada|Refunded|Reembolsado",
    "valid": "Entregue|Não cancelado|Cancelamento solicitado|Devolução parcial|Autorizada",
    "unknown": "P|Renegociado|SP",
}


@pytest.mark.parametrize("meaning", WORDS)
def test_a_status_is_read_by_its_words(meaning):
    texts = WORDS[meaning].split("|")
    assert {text: statuses.meaning(text) for text in texts} == dict.fromkeys(texts, meaning)


@pytest.mark.parametrize(
    ("text", "void"),
    [
        ("Situação|Cancelado|Xyz", {"Situação": ["Cancelado"]}),
        ("Andamento|Entregue|Devolvido|Em trânsito", {"Andamento": ["Devolvido"]}),
        ("Cancelada?|Sim|Não", {"Cancelada?": ["Sim"]}),
        ("Estado|SP|RJ", {}),
        ("Motivo|Cancelamento|Devolução", {}),
        ("Pago|10,00|1", {}),
    ],
)
def test_a_status_column_is_found_under_any_header(text, void):
    found = statuses.find(sheet(text))
    assert {column.header: column.spellings(*statuses.VOID) for column in found} == void


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("Lançamento|C|D", [1, -1]),
        ("Deb_Cred|D|D", [-1, -1]),
        ("X|Receita|Despesa fixa|Transferência", [1, -1, 1]),
        ("Mov|1 - Entrada|2 - Saída", [1, -1]),
        ("Dr/Cr|DR|CR", [-1, 1]),
        ("Sinal|+|-", [1, -1]),
        ("Tipo|Venda|Devolução", [1, -1]),
        ("Tipo|A receber|A pagar", [1, -1]),
        ("Forma de pagamento|Crédito|Débito", None),
        ("Tipo|Crédito|Débito|Crédito|Débito|Crédito|Pix", None),
        ("Classe|C|D|E", None),
        ("Ativo|S|S", None),
        ("Tipo|-|-", None),
        ("Histórico|Pagamento de cliente|Recebimento cartão", None),
    ],
)
def test_a_direction_column_signs_the_amounts(text, signs):
    header, *rows = text.split("|")
    table = sheet("|".join([f"{header};Valor", *(f"{row};1" for row in rows)]))
    found = directions.find(table)
    assert (found and found.signed(table, table.numbers("Valor")).to_list()) == signs


@pytest.mark.parametrize("headers", ["Crédito (R$);Débito (R$)", "Deposits;Withdrawals"])
def test_each_side_may_have_its_own_column(headers):
    assert directions.pair(sheet(f"{headers}|1;|;2")) == tuple(headers.split(";"))

import pytest

from gatte.teams import rules
from gatte.teams.rules import Colleague

STAFF = [
    Colleague(1, "ana", "Ana Lúcia Prado"),
    Colleague(2, "ana.paula", "Ana Paula"),
    Colleague(3, "jsilva", "João Silva"),
    Colleague(4, "joao@clinica.com", "João Melo"),
    Colleague(5, "bia", ""),
]


@pytest.mark.parametrize(
    ("note", "named"),
    [
        ("@ana veja isto", {1}),
        ("com a @ana.", {1}),
        ("@ANA.paula, e (@bia)", {2, 5}),
        ("@Ana Paula pode?", {2}),
        ("@joão silva", {3}),
        ("@Joao, qualquer um", {3, 4}),
        ("@joao@clinica.com", {4}),
        ("escreva para loja@ana.com ou maria@bia", set()),
        ("@anabela @ana.souza @ @.*", set()),
    ],
)
def test_a_note_names_colleagues(note, named):
    assert rules.mentioned(note, STAFF) == named


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("cadê os BOLETOS?", 1),
        ("as notas fiscais e o boleto", 3),
        ("duas devoluções, três mensalidades", 2),
        ("anotei o fiscal, boletim", 0),
        ("", 0),
    ],
)
def test_keywords_count_in_any_case_accenting_or_number(text, weight):
    assert rules.weight("boleto, nota fiscal;devolucao\nmensalidade, ?, ", text) == weight


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("quero falar com o pós-venda", True),
        ("me passa pro pos venda", True),
        ("alguém do pós-venda, por favor", True),
        ("um atendente, o relatório de pós-venda travou", False),
    ],
)
def test_a_teams_name_counts_only_when_it_is_asked_for(text, asks):
    assert rules.asks_for("Pós-venda", text) == asks

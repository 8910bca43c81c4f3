import pytest

from consultor.rules import strategy
from consultor.rules.actions import Card
from consultor.rules.brief import Status
from consultor.rules.catalog import DOMAIN_NAMES, Domain
from consultor.rules.strategy import assumptions, remedies
from tests.consultor.rules.starter import blank, suspecting, told


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        *((name, domain) for domain, name in DOMAIN_NAMES.items()),
        ("os clientes não pagam", Domain.FINANCE),
        ("o cliente paga atrasado", Domain.FINANCE),
        ("a entrega atrasa", Domain.OPERATIONS),
        ("o padeiro pediu as contas", Domain.PEOPLE),
        ("choveu ontem", None),
    ],
)
def test_a_text_belongs_to_the_domain_it_is_about(text, domain):
    assert strategy.domain_of(text) is domain


def test_good_news_puts_no_domain_in_play():
    brief = told("transporte", "a entrega não atrasa, mas o caixa vive apertado")
    assert strategy.domains(brief) == [Domain.FINANCE]


@pytest.mark.parametrize(
    ("spelling", "name"),
    [("taxa_conversao", "Taxa de conversão"), ("o.t.i.f.", "OTIF"), ("o cac da loja", "CAC")],
)
def test_a_kpi_is_found_in_any_spelling(spelling, name):
    assert strategy.kpi(blank(), spelling).name == name


@pytest.mark.parametrize("name", ["", "?", "índice de felicidade lunar"])
def test_an_unknown_kpi_is_not_guessed(name):
    assert strategy.kpi(blank(), name) is None


def test_suggestions_are_few_start_with_what_was_confirmed_and_invent_no_owner_or_date():
    brief = blank("transporte")
    *others, last = brief.adapter.causes
    cards = remedies.cards(suspecting(suspecting(brief, *others), last, status=Status.CONFIRMED))
    assert len(cards) == remedies.MOST_CARDS
    assert cards[0].title == f"Sugestão: {last.remedies[0].title}"
    assert {(card.owner, card.due) for card in cards} == {("", None)}


def test_a_rejected_cause_and_an_assumption_get_no_card():
    brief = suspecting(blank(), blank().adapter.causes[0], status=Status.REJECTED)
    assert remedies.cards(suspecting(brief, assumptions.about("Faturamento"))) == ()


def test_a_card_is_linked_to_the_hypothesis_it_acts_on():
    brief = suspecting(blank(), "ICP difuso", "Proposta sem padrão")
    assert remedies.behind(remedies.cards(brief)[0], brief) == [1]
    assert remedies.behind(Card("Rever a proposta"), brief) == [2]
    assert remedies.behind(Card("Pintar a fachada"), brief) == []

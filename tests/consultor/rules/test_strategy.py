from datetime import timedelta

import pytest

from consultor.rules import strategy
from consultor.rules.actions import Card
from consultor.rules.brief import Source, Status
from consultor.rules.catalog import DOMAIN_NAMES, Domain
from consultor.rules.strategy import assumptions, cues, remedies
from tests.consultor.rules.starter import ADAPTERS, TODAY, blank, suspecting, told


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


@pytest.mark.parametrize(
    ("cue", "text", "is_heard"),
    [
        ("entrega atrasada", "as entregas atrasaram de novo", True),
        ("atraso", "a entrega não atrasa", False),
        ("atraso", "nunca tivemos atraso", False),
        ("atraso", "não falta produto, mas a entrega atrasa", True),
        ("entrega", "a entrega está em dia", False),
        ("caixa", "o caixa não é problema", False),
        ("não fecha", "a proposta nunca fecha", True),
        ("não fecha", "a proposta fecha rápido", False),
        ("fornecedor", "não consigo pagar o fornecedor", True),
    ],
)
def test_a_cue_counts_only_where_it_is_affirmed(cue, text, is_heard):
    assert bool(cues.strength(cue, text)) is is_heard


def test_the_cause_that_was_described_comes_first():
    brief = told("transporte", "os caminhões voltam vazios")
    found = strategy.likely_causes(brief, None)
    assert "voltam vazios" in found[0].statement
    assert {cause.domain for cause in found} == {Domain.OPERATIONS}
    assert strategy.support(found[0].statement, found[0].domain, brief) == [
        item.id for item in brief.of(Source.STATEMENT)
    ]


def test_good_news_puts_no_domain_in_play():
    brief = told("transporte", "a entrega não atrasa, mas o caixa vive apertado")
    assert strategy.domains(brief) == [Domain.FINANCE]


@pytest.mark.parametrize("sector", ADAPTERS)
@pytest.mark.parametrize("text", ["", "as vendas caíram e falta dinheiro"])
def test_raising_the_likely_causes_does_not_change_them(sector, text):
    brief = told(sector, text)
    found = strategy.likely_causes(brief, None)
    assert 2 <= len(found) <= 6
    assert strategy.likely_causes(suspecting(brief, *found), None) == found


def test_a_rejected_cause_never_comes_back():
    brief = told("transporte", "os caminhões voltam vazios")
    first = strategy.likely_causes(brief, None)[0]
    brief = suspecting(brief, first, status=Status.REJECTED)
    assert first not in strategy.likely_causes(brief, None)
    assert strategy.cards(brief) == ()


@pytest.mark.parametrize(
    ("spelling", "name"),
    [("taxa_conversao", "Taxa de conversão"), ("o.t.i.f.", "OTIF"), ("o cac da loja", "CAC")],
)
def test_a_kpi_is_found_in_any_spelling(spelling, name):
    assert strategy.kpi(blank(), spelling).name == name


@pytest.mark.parametrize("name", ["", "?", "índice de felicidade lunar"])
def test_an_unknown_kpi_is_not_guessed(name):
    assert strategy.kpi(blank(), name) is None


def test_a_method_that_is_named_leads_the_playbooks():
    assert strategy.playbooks(blank(), "faz uma curva ABC")[0].method == "abc"


def test_cards_are_few_and_start_with_what_was_confirmed():
    brief = blank("transporte")
    *others, last = brief.adapter.causes
    cards = strategy.cards(suspecting(suspecting(brief, *others), last, status=Status.CONFIRMED))
    remedy = last.remedies[0]
    assert len(cards) == remedies.MOST_CARDS
    assert (cards[0].title, cards[0].due_as_given) == (remedy.title, f"+{remedy.days}d")
    assert cards[0].due == TODAY + timedelta(days=remedy.days)


def test_an_unknown_cause_gets_a_card_to_validate_it():
    brief = suspecting(blank(), "ICP difuso")
    [card] = strategy.cards(brief)
    assert card.title == "Validar a hipótese: ICP difuso"
    assert strategy.behind(card, brief) == [1]


def test_assumptions_share_one_card_until_their_facts_arrive():
    assumed = assumptions.about("Faturamento"), assumptions.about("Funcionários")
    [card] = strategy.cards(suspecting(told("geral", "faturamos 80 mil"), *assumed))
    assert "Funcionários" in card.description
    assert "Faturamento" not in card.description


def test_a_models_card_is_linked_to_the_hypothesis_it_acts_on():
    brief = suspecting(blank(), "ICP difuso", "Proposta sem padrão")
    assert strategy.behind(Card("Padronizar proposta"), brief) == [2]
    assert strategy.behind(Card("Pintar a fachada"), brief) == []

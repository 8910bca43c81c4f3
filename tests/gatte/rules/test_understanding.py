from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.rules.intents import ESCALATING, Intent
from gatte.rules.understanding import (
    MAX_CLAUSE_CHARS,
    MAX_CLAUSES,
    certain,
    load_classifier,
    starter_examples,
    understand,
)

TAUGHT = "o trambolho empacou"


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    return load_classifier(tmp_path_factory.mktemp("models"), [(TAUGHT, Intent.OPEN_TICKET)])


def test_every_intent_has_many_examples_and_none_repeats():
    examples = starter_examples()
    counts = Counter(label for _, label in examples)
    assert all(counts[intent] >= 120 for intent in Intent if intent is not Intent.MENU_OPTION)
    assert counts[Intent.OUT_OF_SCOPE] >= 300
    assert len({text for text, _ in examples}) == len(examples)


def test_no_rule_contradicts_a_starter_example():
    ruled = [(text, label, certain(text)) for text, label in starter_examples()]
    assert [text for text, label, found in ruled if found and found.intent != label] == []


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("7", Intent.MENU_OPTION),
        ("e o BR-1234567890?", Intent.CHECK_TICKET),
        ("BR-1234567890 parado, quero um atendente", Intent.HUMAN_REQUEST),
        ("quero um atendente, senão vou ao Procon", Intent.COMPLAINT_FORMAL),
        ("boa tarde", Intent.MENU_OPEN),
    ],
)
def test_the_rules_settle_what_is_certain(text, intent):
    assert (certain(text).intent, certain(text).confidence) == (intent, 1)


@pytest.mark.parametrize("text", ["", "0", "oi, quanto custa?", "não precisa de atendente"])
def test_the_rules_leave_the_rest_to_a_model(text):
    assert certain(text) is None


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("bom dia, a balança do açougue pifou", Intent.OPEN_TICKET),
        ("qnd q o meu a3 vai expirar", Intent.QUERY_CERTIFICATE),
        ("vcs cobram qto de mensalidade", Intent.INFO_PLAN),
        ("quem venceu a libertadores", Intent.OUT_OF_SCOPE),
        ("👍🏽", Intent.SMALLTALK),
        ("sdkjfh wkejr", Intent.UNKNOWN),
        ("?!", Intent.UNKNOWN),
        (TAUGHT, Intent.OPEN_TICKET),
    ],
)
def test_free_text_is_classified(classifier, text, intent):
    assert understand(text, classifier).intent is intent


def test_each_of_several_intents_comes_with_its_clause(classifier):
    found = understand("quero abrir chamado e saber sobre certificado", classifier)
    assert found.intents == (Intent.OPEN_TICKET, Intent.INFO_CERTIFICATE)
    assert found.clause(Intent.OPEN_TICKET) == "quero abrir chamado"
    assert found.clause(Intent.INFO_CERTIFICATE) == "saber sobre certificado"


def test_a_single_wish_keeps_the_whole_message(classifier):
    text = "oi, a impressora travou e não imprime mais"
    assert understand(text, classifier).clause(Intent.OPEN_TICKET) == text


def test_a_question_beside_a_protocol_is_found_too(classifier):
    found = understand("como está o BR-1234567890? quanto custa o plano anual?", classifier)
    assert found.intents == (Intent.CHECK_TICKET, Intent.INFO_PLAN)


@pytest.mark.parametrize(
    "text",
    [
        "Fernando Pessoa",
        "falei com o atendente",
        "quero cadastrar um atendente",
        "pode ser sem atendente",
        "erro ao processar",
        "vc é uma pessoa ou um robô?",
    ],
)
def test_the_classifier_does_not_escalate_a_mention(classifier, text):
    assert understand(text, classifier).intent not in ESCALATING


def test_a_very_long_message_costs_a_bounded_amount_of_classifying(classifier):
    lengths = []

    class Counting:
        def rank(self, text):
            lengths.append(len(text))
            return classifier.rank(text)

    found = understand("pois então, " * 1330 + "quero agendar uma demonstração", Counting())
    assert Intent.SCHEDULE_DEMO in found.intents
    assert len(lengths) <= MAX_CLAUSES + 1
    assert max(lengths) <= MAX_CLAUSE_CHARS


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    text=st.text() | st.lists(st.sampled_from(["pdv travou", ", ", " e ", "preço"])).map("".join)
)
def test_findings_quote_the_message(classifier, text):
    found = understand(text, classifier)
    assert all(f.clause in text and 0 <= f.confidence <= 1 for f in found.findings)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("produtos", Intent.INFO_PRODUCT),
        ("planos", Intent.INFO_PLAN),
        ("demonstração", Intent.SCHEDULE_DEMO),
        ("abrir chamado", Intent.OPEN_TICKET),
        ("quero uma proposta", Intent.CAPTURE_LEAD),
        ("certificado", Intent.INFO_CERTIFICATE),
    ],
)
def test_the_words_that_the_bot_suggests_are_understood(classifier, text, intent):
    assert understand(text, classifier).intent is intent

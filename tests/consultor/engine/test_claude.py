"""Plans and documents by the real SDK, against a loopback server."""

import json
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from balcao.core.llm import claude
from balcao.core.models import ClaudeCall
from consultor.models import Version
from consultor.rules import questions
from consultor.rules.kinds import Kind
from tests.consultor.consulting import Consulting
from tests.fake_claude import data_of

OPENING = "Tenho uma transportadora, as vendas não crescem e o financeiro é uma bagunça."
PROSE = "Vejo duas frentes:\n1) Comercial: o funil parece fraco\n2) Financeiro: prazos sem regra"
ACTIONS = [
    {
        "type": "diagnose",
        "area": "comercial",
        "goals": ["vender mais"],
        "hypotheses": ["ICP difuso"],
    },
    {"type": "compute_kpis", "kpis": ["CAC", "LTV", "taxa_conversao", "OTIF"]},
    {
        "type": "create_doc",
        "docType": "diagnostico_exec",
        "format": "markdown",
        "sections": ["resumo_exec", "achados_top5", "roadmap_90d"],
    },
    {
        "type": "update_kanban",
        "cards": [
            {"title": "Padronizar proposta", "owner": "Comercial", "due": "+7d"},
            {"title": "ICP v1.0", "owner": "Growth", "due": "+5d"},
        ],
    },
    {"type": "transicao_estado", "to": "diagnostico"},
]


def plan(prose, actions, **more):
    return f"[PARTE A]\n{prose}\n\n[PARTE B]\n{json.dumps({'actions': actions, **more}, indent=1)}"


@pytest.fixture
def new(consultant, clock):
    return Consulting(consultant)


def test_one_planning_call_gives_a_diagnosis_a_memo_two_cards_and_a_phase(new, fake_claude, clock):
    fake_claude.says(plan(PROSE, ACTIONS))
    assert new.say(OPENING).reply == PROSE
    session = new.session
    assert (new.statuses, new.turn.engine) == (["done"] * 5, "claude")
    assert (session.state, session.sector) == ("diagnostico", "transporte")
    assert [(c.title, c.due) for c in session.cards.all()] == [
        ("Padronizar proposta", date(2027, 3, 15)),
        ("ICP v1.0", date(2027, 3, 13)),
    ]
    assert "ICP difuso" in session.deliverables.get(type="diagnostico_exec").current.markdown
    memo = session.deliverables.get(
        type="evidencia_memo", title__startswith="KPIs"
    ).current.markdown
    assert all(name in memo for name in ("CAC", "LTV", "OTIF"))
    assert ClaudeCall.objects.filter(purpose="consultor.plan").count() == 1
    sent = data_of(fake_claude.requests[0])
    assert {"revenue", "finance"} <= set(sent["domains_in_play"])
    assert sent["playbooks"]

    before = (Version.objects.count(), session.evidence.count(), list(session.cards.values()))
    clock.shift(24 * 3600)
    assert new.act(ACTIONS).statuses == ["unchanged"] * 5
    assert before == (
        Version.objects.count(),
        session.evidence.count(),
        list(session.cards.values()),
    )


def test_a_plan_with_no_actions_gets_the_phases_fallback(new, fake_claude):
    fake_claude.says(plan("Entendi.", []))
    new.say(OPENING)
    assert [a["type"] for a in new.turn.result["actions"]] == [
        "diagnose",
        "create_doc",
        "transicao_estado",
    ]
    assert new.session.state == "as_is"


def test_a_greeting_writes_no_diagnosis(new, fake_claude):
    fake_claude.says("Bom dia! Conte sobre a empresa.")
    new.say("bom dia")
    assert [a["type"] for a in new.turn.result["actions"]] == ["coletar_info"]
    assert not new.session.deliverables.exists()


def test_a_reply_cut_short_keeps_its_whole_actions(new, fake_claude):
    whole = plan(PROSE, ACTIONS)
    fake_claude.says(whole[: whole.index("ronizar")], stop_reason="max_tokens")
    assert new.say(OPENING).reply.startswith(PROSE)
    assert new.statuses == ["done", "done", "done", "refused"]
    assert not new.session.cards.exists()


def test_when_claude_fails_the_local_planner_answers(new, fake_claude):
    fake_claude.fails(529)
    new.say(OPENING)
    assert (new.turn.engine, new.turn.status) == ("local", "done")
    assert new.session.evidence.filter(source="hypothesis").exists()


def test_a_figure_from_nowhere_reaches_neither_the_chat_nor_the_facts(new, fake_claude):
    prose = "Você tem 12 caminhões. Sua margem é de 8%. A meta é chegar a 15%."
    fake_claude.says(plan(prose, [], contexto_incremental={"margem": "8%", "regiao": "Sul"}))
    assert (
        new.say("Tenho 12 caminhões no Sul").reply
        == "Você tem 12 caminhões. A meta é chegar a 15%."
    )
    assert "margem" not in new.session.context
    assert new.session.context["regiao"] == "Sul"


@pytest.mark.parametrize(
    ("addition", "is_kept"), [("Vale agir logo.", True), ("Perde 37% ao mês.", False)]
)
def test_claude_writes_a_document_but_cannot_add_a_figure(work, fake_claude, addition, is_kept):
    def improve(request):
        draft = data_of(request)["draft"]
        draft["findings"][0]["why_it_matters"] += f" {addition}"
        return draft

    fake_claude.says(improve)
    work.act([ACTIONS[0], ACTIONS[2]])
    markdown = work.session.deliverables.get(type="diagnostico_exec").current.markdown
    assert (addition in markdown) is is_kept


def test_a_clients_figure_may_gain_its_unit_but_not_change_its_kind(new, fake_claude):
    fake_claude.says(plan("São R$ 30 mil com 12 veículos. A margem é de 12%.", []))
    assert new.say("Faturo 30 mil com 12 caminhões").reply == "São R$ 30 mil com 12 veículos."


def drafted(request):
    return data_of(request)["draft"]


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind is not Kind.MEMO])
def test_the_api_accepts_the_request_for_every_kind_of_document(work, fake_claude, kind):
    fake_claude.says(drafted)
    work.act([ACTIONS[0], {"type": "create_doc", "docType": kind.value}])
    assert work.session.deliverables.get(type=kind.value).current.engine == "claude"


def test_a_document_waits_out_a_rate_limit(work, fake_claude):
    fake_claude.fails(429, retry_after=0)
    fake_claude.says(drafted)
    work.act([ACTIONS[0], ACTIONS[2]])
    assert work.session.deliverables.get(type="diagnostico_exec").current.engine == "claude"


ASKED = [
    "Quantos caminhões vocês têm?",
    "Qual o tamanho da frota hoje?",
    "Qual é o seu tipo de carga?",
    "O que vocês transportam?",
    "Quanto a empresa fatura por mês?",
]
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8) | st.sampled_from(ASKED),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["type", "cards", "to", "params", "title", "due"]), inner, max_size=3
        )
    ),
    max_leaves=5,
)
some_action = (
    st.sampled_from([ACTIONS[0], ACTIONS[3], ACTIONS[4]])
    | junk
    | st.fixed_dictionaries(
        {
            "type": st.sampled_from(["coletar_info", "update_kanban", "transicao_estado", "x?"]),
            "question": st.sampled_from(ASKED),
            "params": junk,
        }
    )
)
DAMAGE = [
    lambda text: text,
    lambda text: text.replace("[PARTE A]", "").replace("[PARTE B]", ""),
    lambda text: text.replace("[PARTE B]\n", "**PARTE B:**\n```json\n") + "\n```\nAlgo mais?",
    lambda text: text.replace("\n ]", ",\n ]").replace("\n}", ",\n}"),
    lambda text: text.replace('"', "'"),
    lambda text: text.replace("{", "", 1),
    lambda text: text[text.index("[PARTE B]") :],
]


@st.composite
def malformed(draw):
    prose = " ".join(draw(st.lists(st.sampled_from([*ASKED, "Entendi o cenário."]), max_size=3)))
    text = draw(st.sampled_from(DAMAGE))(plan(prose, draw(st.lists(some_action, max_size=3))))
    return text[: draw(st.integers(1, len(text)))] if draw(st.booleans()) else text


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(st.lists(malformed(), min_size=3, max_size=3))
def test_no_malformed_reply_breaks_a_turn_or_interrogates(
    consultant, fake_claude, monkeypatch, replies
):
    work, asked = Consulting(consultant), []
    monkeypatch.setattr(work, "write", lambda: None)
    monkeypatch.setattr(claude, "breaker", claude.Breaker())
    for written in replies:
        fake_claude.says(written)
        reply = work.say(OPENING).reply
        assert (work.turn.status, work.turn.attempts) == ("done", 1)
        assert work.statuses
        assert "failed" not in work.statuses
        assert not any(mark in reply for mark in ("{", "}", '":', "':", "```", "PARTE"))
        assert reply.count("?") <= 1
        new = [s for line in reply.splitlines() for s in questions.sentences(line) if "?" in s]
        assert not any(questions.is_repeat(question, asked) for question in new)
        asked += new

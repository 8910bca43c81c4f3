import pytest

from balcao.core.llm import prompts
from pachai.models import Verdict
from pachai.services import conversations, products
from tests.fake_claude import data_of, system_of
from tests.pachai.samples import CLOSING, OPTIONS, PAINS, PAUSE, VAGUE, VERDICT, Talk


def labels(*named, confidence=0.95):
    rows = [
        {"sentence": n, "label": name, "confidence": confidence} for n, name in enumerate(named)
    ]
    return {"labels": rows}


def test_claude_hears_the_cues_and_is_never_asked_again_for_an_old_message(talk, fake_claude):
    for text in ("Tenho uma ótica.", "Fica no centro."):
        fake_claude.says(labels("pain"))
        fake_claude.says(f"E “{text}”?")
        talk.say(text)
    assert (talk.state, talk.turn.trace["reader"]) == ("clarification", "claude")
    assert data_of(fake_claude.requests[2])["sentences"] == {"0": "Fica no centro"}
    assert conversations.explain(talk.conversation).inference.state == "clarification"
    assert len(fake_claude.requests) == 4


@pytest.mark.parametrize(
    ("answer", "state", "reader"),
    [
        (labels("pause"), "paused", "claude"),
        (labels("pause", confidence=0.6), "exploration", "claude"),
        (labels("other", "other"), "paused", "local"),
        (labels("other", confidence=7), "paused", "local"),
        (labels("farewell"), "paused", "local"),
    ],
)
def test_a_pause_needs_a_high_score_and_bad_labels_leave_it_to_the_local_reader(
    talk, fake_claude, answer, state, reader
):
    fake_claude.says(answer)
    talk.say(PAUSE)
    assert (talk.state, talk.turn.trace["reader"]) == (state, reader)


def test_code_answers_a_request_that_claude_heard(talk, fake_claude):
    fake_claude.says(labels("recall"))
    assert "nenhum veredito" in talk.say("e aquela parada lá?")
    assert (talk.turn.engine, len(fake_claude.requests)) == ("local", 1)


def test_each_state_has_its_own_prompt(talk, fake_claude):
    script = [
        (VAGUE, "vague", "exploration"),
        (PAINS[0], "pain", "exploration"),
        (PAINS[1], "pain", "clarification"),
        (PAUSE, "pause", "paused"),
        (OPTIONS[0], "option", "return"),
        (OPTIONS[1], "option", "convergence"),
        (CLOSING, "closing", "veredict_check"),
        ("não", "other", "declined"),
    ]
    for text, label, prompt in script:
        fake_claude.says(labels(label))
        fake_claude.says(written := f"Sobre “{text}”, conte mais.")
        assert (talk.say(text), talk.turn.engine) == (written, "claude")
        system = system_of(fake_claude.requests[-1])
        assert prompts.read("pachai", prompt) in system
        assert text not in system


def test_an_unusable_answer_or_a_fault_gets_the_local_reply(talk, fake_claude):
    for text in ("Registrei o veredito.", {"pain": "x"}, "São 80% dos clientes?"):
        fake_claude.says(labels("vague"))
        fake_claude.says(text)
    fake_claude.fails(529)
    fake_claude.fails(529)
    for _ in range(4):
        assert "cadastro" in talk.say(VAGUE)
        assert talk.turn.engine == "local"
    assert not Verdict.objects.exists()


def test_a_confirmation_must_repeat_the_verdict(talk, fake_claude):
    fake_claude.says("O veredito nº 1 está registrado: o cadastro demora; comprar sem esperar.")
    talk.record()
    assert talk.turn.engine == "claude"
    fake_claude.says("O veredito nº 2 está registrado: refazer a loja.")
    talk.record(decision="Encurtar")
    assert talk.turn.engine == "local"
    assert "Encurtar" in talk.reply


def test_only_the_context_and_standing_verdicts_reach_another_conversation(talk, fake_claude):
    products.edit(talk.product, talk.user, context="Vende sapatos")
    fake_claude.says(labels("other"))
    fake_claude.says("Quem sente isso?")
    talk.say("Um segredo desta conversa")
    talk.record(supersedes=talk.record(pain="Dor antiga"))
    fake_claude.says(labels("other"))
    fake_claude.says("O que traz você aqui?")
    reply = Talk(talk.user, talk.product).say("oi")
    sent = data_of(fake_claude.requests[-1])
    assert (sent["context"], sent["earlier"]) == ("Vende sapatos", [])
    assert [verdict["number"] for verdict in sent["verdicts"]] == [2]
    assert VERDICT["pain"] in reply
    assert reply.endswith("O que traz você aqui?")

from balcao.core.llm import prompts
from pachai.models import Verdict
from pachai.services import products
from tests.fake_claude import data_of, system_of
from tests.pachai.samples import CLOSING, OPTIONS, PAINS, PAUSE, VAGUE, VERDICT, Talk


def test_each_state_has_its_own_prompt(talk, fake_claude):
    script = [
        (VAGUE, "exploration"),
        (PAINS[0], "exploration"),
        (PAINS[1], "clarification"),
        (PAUSE, "paused"),
        (OPTIONS[0], "return"),
        (OPTIONS[1], "convergence"),
        (CLOSING, "veredict_check"),
        ("não", "declined"),
    ]
    for text, prompt in script:
        fake_claude.says(written := f"Sobre “{text}”, conte mais.")
        assert (talk.say(text), talk.turn.engine) == (written, "claude")
        system = system_of(fake_claude.requests[-1])
        assert prompts.read("pachai", prompt) in system
        assert text not in system


def test_an_unusable_answer_or_a_fault_gets_the_local_reply(talk, fake_claude):
    for text in ("Registrei o veredito.", {"pain": "x"}, "São 80% dos clientes?"):
        fake_claude.says(text)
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
    fake_claude.says("Quem sente isso?")
    talk.say("Um segredo desta conversa")
    talk.record(supersedes=talk.record(pain="Dor antiga"))
    fake_claude.says("O que traz você aqui?")
    reply = Talk(talk.user, talk.product).say("oi")
    sent = data_of(fake_claude.requests[-1])
    assert (sent["context"], sent["earlier"]) == ("Vende sapatos", [])
    assert [verdict["number"] for verdict in sent["verdicts"]] == [2]
    assert VERDICT["pain"] in reply
    assert reply.endswith("O que traz você aqui?")

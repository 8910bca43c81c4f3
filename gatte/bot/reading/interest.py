"""Whether an answer to a campaign takes up what it offers."""

import re

from balcao.core.text.phrases import phrases
from gatte.bot.commands import (
    Answer,
    Cancel,
    Chat,
    Command,
    Complain,
    Confirm,
    Fill,
    HandOver,
    Query,
    Start,
    Suggest,
    Unsure,
)
from gatte.bot.reading import free_text
from gatte.bot.reading.clues import Clues
from gatte.bot.reading.spelling import standardise, unambiguous
from gatte.conversations.rules.memory import Expectation, Slot
from gatte.flows.rules.definition import DEMO, LEAD
from gatte.flows.rules.program import Flow

# Words that begin alike are taken for one: "renovar", "renovação".
STEM = 5
LONGEST_KEYWORD = 20

_REFUSES = phrases(
    r"""nao (?:me |nos )?(?:quero|queremos|desejo|preciso|precisa\w*|interessa|vou|vamos|posso|uso)
    nao (?:tenho|temos|estou|estamos) (?:mais )?(?:interess\w+|precisando)|sem interesse
    (?:agora|hoje|momento|enquanto|ainda|acho que|melhor|claro que) nao$
    ^nao(?: obrigado| valeu| agora)?$
    ^negativo (?:obrigado|valeu)|dispenso|(?:deixa|fica) para (?:depois|a proxima|outra)|vou pensar
    ja (?:\w+(?:ei|amos)|fiz|fizemos|tenho|temos|resolvi|foi \w+d[oa]|esta \w+d[oa])
    numero errado|(?:e|foi) engano|nao sou (?:eu|cliente|[oa] \w+)|(?:muito|esta) caro"""
)
_AGAINST = phrases(r"cancel\w+|desmarc\w+|desist\w+|reclam\w+|golpe|quem (?:e|sao|esta|fala)")
# The sentence that says how to opt out is no part of the offer.
_WAY_OUT = re.compile(r"(?:n[aã]o(?: \w+){0,2}|deixar de|parar de) receber", re.IGNORECASE)
_AGREES = phrases(
    r"""^(?:(?:oi|ola|opa|oba|bom dia|boa tarde|boa noite|ah|ok|legal|otimo|que bom|eu) )*<yes>
    (?:tenho|temos) (?:\w+ )?interesse|interessad[oa]s?|interessei|me interessa|interessou
    (?:quero|queremos|pode|preciso|vou querer) sim|conte comigo|(?:estou|to) dentro""",
    yes=r"sim|claro|com certeza|bora|aceito|topo|fechado|confirm(?:o|ado|ar)|positivo|yes",
)
_WANTS = phrases(
    r"""quero|queremos|queria|querer|gostaria|gostei|desejo|preciso|precisando|podem?|podemos|vamos
    como (?:\w+ )?(?:faco|faz|fazer|funciona|participo|consigo|proceder|\w+o)
    o que (?:\w+ )?precis\w+
    quanto|qual (?:e |seria )?o (?:valor|preco)|valor(?:es)?|precos?|informac\w+|detalhes
    me (?:explica|conta|fala|manda|passa|envia)|manda|tem (?:horario|vaga)s?"""
)
# What anyone may say of any offer.
_ANY_OFFER = frozenset(
    word[:STEM]
    for word in """aproveitar participar garantir reservar agendar marcar contratar comprar adquirir
    renovar pedir fechar seguir continuar prosseguir proceder comecar iniciar querer queremos desejo
    gostei vamos vou podemos consigo funciona custa fica sai vai sair
    valor valores preco precos informacao
    detalhes explica conta fala manda passa envia oferta promocao desconto horario vaga vagas agora
    hoje amanha cedo manha semana proxima logo ainda segunda terca quarta quinta sexta sabado feira
    interesse claro certeza bora aceito topo fechado confirmo positivo dentro comigo
    opa oba legal otimo bem melhor mim nos esta essa este gentileza ver""".split()  # noqa: SIM905
)
_PURPOSE = r"(?P<purpose>(?:(?!\bou\b)[^\n.,;!?])*)"
_TYPE = r"\b(?:respond[ae]r?|digite|envie|escreva|mande|tecle|ou)(?: com)?:? "


def as_meant(text: str, campaign: str) -> str:
    """For a word or a number that the campaign said to send, what it said that it is for."""
    said = text.strip(" \n.!*\"'")
    if not (said.isalnum() and len(said) <= LONGEST_KEYWORD):
        return ""
    plain, key = re.sub("[*_\"“”'\ufe0f\u20e3]", "", campaign), re.escape(said)
    listed = rf"|^\s*{key}\s*[-–.):]?\s" if said.isdigit() else ""
    found = re.search(rf"(?:{_TYPE}{key}\b{listed}){_PURPOSE}", plain, re.IGNORECASE | re.MULTILINE)
    if found is None:
        return ""
    before = re.split(r"[\n.!?]", plain[: found.start()])[-1]
    purpose = standardise(found["purpose"]) or standardise(before) or "sim"
    return re.sub(r"^(?:para|se|caso) (?:voce )?", "", purpose)


def is_button(text: str, campaign: str) -> bool:
    """A template's buttons end its text, each between brackets."""
    return f"[{text.strip()}]".casefold() in campaign.casefold().splitlines()


def declined(clues: Clues, found: list[Command], asked: Expectation) -> list[Command] | None:
    """For a refusal, whatever else the message asks for, or else a plain no."""
    if not _REFUSES.search(unambiguous(clues.text)):
        return None
    idle = (
        (Confirm, Chat, Unsure)
        if clues.is_question
        else (Confirm, Chat, Unsure, Answer, Suggest, Query)
    )
    rest = [
        each
        for each in found
        if not isinstance(each, idle)
        and not (isinstance(each, Start) and (each.flow == asked.subject or not each.is_explicit))
        and not (isinstance(each, Cancel) and not each.is_of_demo)
    ]
    return rest or [Confirm(asked, agrees=False)]


def accepted(
    clues: Clues, found: list[Command], flow: Flow, campaign: str, *, is_chosen: bool
) -> list[Command] | None:
    """For an interested answer, the commands that start the flow. `is_chosen` is for an option."""
    said = standardise(clues.text)
    calls = (each for each in found if isinstance(each, HandOver | Complain) and each.is_explicit)
    if any(calls) or _AGAINST.search(said):
        return None
    options = (option for ask in flow.asks.values() for option in ask.options)
    offer = (each for each in re.split(r"[\n.!?]", campaign) if not _WAY_OUT.search(each))
    about = " ".join((*offer, flow.title, flow.description, *flow.examples, *options))
    topics = {word[:STEM] for word in free_text.content(about)}
    words = {word[:STEM] for word in free_text.content(clues.text) if not word[0].isdigit()}
    own, foreign = len(words & topics), len(words - topics - _ANY_OFFER)
    # Any wish to buy or to book reads as a lead or a demo.
    alike = (flow.name, LEAD, DEMO)
    wants_other = any(
        isinstance(each, Query) or (isinstance(each, Start) and each.flow not in alike)
        for each in found
    )
    answers = [each for each in found if isinstance(each, Answer) and clues.found.is_strong]
    asks_other = wants_other or answers
    is_on_topic = not foreign or (
        own > foreign if clues.is_question or asks_other else own >= foreign
    )
    is_wanted = _WANTS.search(said) or (own and not foreign and not clues.is_question)
    # In "quero sim, como pago?" the question does not take back the yes.
    agrees = _AGREES.search(said) and (is_on_topic or not wants_other)
    if not (is_chosen or agrees or (is_wanted and is_on_topic)):
        return None
    kept: list[Command] = [e for e in found if isinstance(e, Fill) and isinstance(e.slot, Slot)]
    if clues.is_question:
        beside = (each for each in found if isinstance(each, Answer | Suggest | Unsure))
        kept += answers if is_on_topic else beside
    return [*kept, Start(flow.name, words=clues.text if words and not is_chosen else "")]


def is_declared(text: str) -> bool:
    """Whether it says in so many words that there is interest, which a bare "sim" does not."""
    return "interess" in standardise(text) and not _REFUSES.search(unambiguous(text))

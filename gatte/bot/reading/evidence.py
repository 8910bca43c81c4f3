"""How far a wish can be trusted: against the search, and as a request with consequences."""

import re

from balcao.core.retrieval.values import STRONG, Verdict
from balcao.core.text.phrases import phrases
from gatte.bot.commands import EXPLICIT
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import SURE, Clues
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.people import names_a_person
from gatte.bot.reading.spelling import standardise
from gatte.bot.reading.wishes import Wish
from gatte.conversations.rules.intents import ESCALATING, Intent
from gatte.flows.rules.definition import DEMO, Book

# The confidence that a wish needs to hold against titles, and against an answer.
BEATS_TITLES, BEATS_ANSWER = 0.7, 0.9
# Enough to be offered, and not to be acted on.
FAINT = 0.4
# From this chance, an article of the firm's own puts in doubt a wish that does not say its name.
RIVAL = 0.3

BOOKINGS = (Act.BOOK, Act.MOVE_BOOKING, Act.CANCEL_BOOKING, Act.ASK_BOOKING)
CONSEQUENCES = (Act.LEAVING, Act.COMPLAINT, Act.TICKET, Act.BUY, *BOOKINGS[:3])

_NAMES = {
    Intent.OPEN_TICKET: re.compile(r"\b(?:chamado|ticket)"),
    Intent.CHECK_TICKET: re.compile(r"\b(?:chamado|ticket|protocolo)"),
    Intent.QUERY_TICKET_LIST: re.compile(r"\b(?:chamado|ticket|protocolo)"),
    Intent.QUERY_CERTIFICATE: phrases(r"cert(?:if\w*)?|a[13]|token|e ?cnpj|e ?cpf"),
    Intent.SCHEDULE_DEMO: re.compile(r"\bdemo(?:nstra\w+)?\b"),
    Intent.COMPLAINT_FORMAL: phrases(r"reclamacao|procon"),
}
# A classifier hears a subject well, and a tense or a speaker badly. So these three also need a
# clause in which the writer asks for them, now.
_WANTS = (
    r"(?:quero|queria|queremos|gostaria|desejo|preciso|precisamos|exijo|solicito|venho|vim|vou|vamos"
    r"|irei|estou|podem?|poderiam?|favor|decidi|decidimos)(?: (?:de|que|ter que|precisar))?"
)
_LEAD = r"(?:(?:oi|ola|bom dia|boa tarde|boa noite|eu|nos|entao|e|ai|ja|agora|por favor) )*"
_MEETING = r"(?:demo\w*|reuniao|apresentacao|agendamento|horario|visita|call)\b(?! com [oa] )"
_APPOINTMENT = phrases(r"consulta|avaliacao|retorno|exame|sessao|aula|reserva|atendimento")
_ASKS = {
    Act.CANCEL_BOOKING: re.compile(
        rf"^{_LEAD}(?:(?:{_WANTS} )?(?:cancel(?:ar|a|e|em)|desmar(?:car|ca|que|quem))"
        rf"|nao (?:quero|vou querer) mais)(?: (?:a|o|minha|meu|nossa|essa))*(?: {_MEETING}| ?$"
        r"| (?:ela|ai|para mim|por favor)\b)"
    ),
    Act.COMPLAINT: re.compile(
        rf"(?:^{_LEAD}|\b{_WANTS} (?:\w+ ){{0,4}}|\b(?:registr[ae]|abr[ae]|tenho) (?:\w+ ){{0,2}})"
        r"(?:reclama[rc]|reclame aqui|queixa|denunci|procon|ouvidoria|process[ao]|justica|advogad)"
    ),
    Act.LEAVING: phrases(
        r"contrato|plano|assinatura|sistema|servicos?|matricula|conta|licenca|mensalidade"
        r"|programa|concorren\w+|voces|cliente|outr[oa] \w+|tudo|cancelamento|rescis\w+"
    ),
}
_PAUSE = re.compile(r"[.!?;,]+(?:\s|$)|\n")


def confidence(wish: Wish, clues: Clues) -> float:
    """No more than FAINT, for what the message does not plainly ask for."""
    weight = clues.weight(wish)
    if wish.act is Act.MOVE_BOOKING and not clues.scene.booked_demo:
        return min(weight, FAINT)
    if wish.act not in _ASKS or wish.is_certain:
        return weight
    clauses = [_as_a_meeting(clause, clues) for clause in _PAUSE.split(clues.text)]
    is_taken_back = wish.act is Act.CANCEL_BOOKING and "mas" in " ".join(clauses[-1:]).split()
    is_asked = any(map(_ASKS[wish.act].search, clauses)) and not is_taken_back
    return weight if is_asked else min(weight, FAINT)


def is_guess(wish: Wish, clues: Clues) -> bool:
    """Whether a wish is too weak to be worth so much as an offer, or a pleasantry in return."""
    act = wish.act
    if act in BOOKINGS[2:] and not clues.scene.booked_demo:
        return not (
            _is_named(wish, clues)
            or wish.is_certain
            or re.search(_MEETING, _as_a_meeting(wish.clause, clues))
        )
    if wish.is_certain:
        return False
    if act in (Act.GIVE_UP, Act.BACK, Act.SKIP, Act.FEEDBACK, Act.NO, Act.UNKNOWN):
        return wish.confidence < SURE
    if act.intent is Intent.SMALLTALK:
        return wish.confidence < FAINT
    starts = act in (Act.BUY, Act.BOOK, Act.MOVE_BOOKING) or act.intent is Intent.OPEN_TICKET
    return starts and clues.weight(wish) < EXPLICIT and clues.is_question


def holds(wish: Wish, clues: Clues) -> bool:
    """Whether a wish holds against the search. A strong passage beats all but an explicit one."""
    if _is_for_a_flow(wish, clues):
        return False
    found, weight, act = clues.search(wish), clues.weight(wish), wish.act
    if found.verdict is Verdict.NONE:
        return True
    best, is_answer = found.hits[0], found.verdict is Verdict.ANSWER
    if best.is_exact:
        # The way to a person, and to the menu, stays open whatever the articles are called.
        return wish.is_certain and act in (Act.PERSON, Act.MENU) and wish.mood is Mood.PLAIN
    if act is Act.PERSON and (wish.is_certain or names_a_person(wish.clause)):
        return not found.is_strong or weight >= best.score or clues.matches_a_flow
    # What the examples call off-topic or idle is so at a reseller: a toothache is not, at a clinic.
    if not clues.is_sample(best) or (_is_idle(act) and DEMO not in clues.scene.bot.flows):
        return _holds_against_own(wish, clues, best.score, is_answer=is_answer)
    if _is_named(wish, clues):
        return weight >= FAINT
    return wish.is_certain or weight >= min(best.score, BEATS_TITLES if _is_idle(act) else SURE)


def _is_for_a_flow(wish: Wish, clues: Clues) -> bool:
    """What sounds like a call for a person, as "manda um técnico" does, may be a flow's job."""
    is_plain = wish.act is Act.PERSON and (wish.is_certain or names_a_person(wish.clause))
    if wish.act.intent not in ESCALATING or is_plain or not clues.matches_a_flow:
        return False
    best = clues.matches[0]
    if best.is_exact or wish.act is not Act.COMPLAINT:
        return best.is_exact or best.chance >= min(STRONG, wish.confidence)
    return clues.sounds_like(best.flow)


def _holds_against_own(wish: Wish, clues: Clues, score: float, *, is_answer: bool) -> bool:
    act, weight = wish.act, clues.weight(wish)
    # "como faço para cancelar?" is what an article on cancelling is for.
    if act in CONSEQUENCES and is_answer and wish.mood is Mood.QUESTION:
        return False
    if _is_named(wish, clues):
        return weight >= FAINT
    # "quero agendar um horário" is no demo, at a clinic that has an article on it.
    if act in (*BOOKINGS, Act.MY_CERTIFICATE) and score >= RIVAL:
        return False
    if act in CONSEQUENCES and score >= STRONG:
        return act is Act.LEAVING and weight >= score
    if wish.is_certain:
        return True
    if _is_idle(act):
        return weight >= (max(BEATS_ANSWER, score) if is_answer else min(2 * score, BEATS_ANSWER))
    return weight >= (BEATS_ANSWER if is_answer else BEATS_TITLES)


def names(text: str, intent: Intent) -> bool:
    name = _NAMES.get(intent)
    return bool(name and name.search(standardise(text)))


def _is_named(wish: Wish, clues: Clues) -> bool:
    """Whether the message calls what it wants by its name. One's own appointment needs none."""
    is_own = wish.act in BOOKINGS[1:] and _is_on_a_calendar(clues)
    return is_own or names(wish.clause, wish.act.intent)


def _as_a_meeting(text: str, clues: Clues) -> str:
    """The standard words. Where the firm books appointments, their names are a meeting's."""
    has_own = any(flow.has(Book) for name, flow in clues.scene.bot.flows.items() if name != DEMO)
    said = standardise(text)
    return _APPOINTMENT.sub("horario", said) if has_own or _is_on_a_calendar(clues) else said


def _is_on_a_calendar(clues: Clues) -> bool:
    return any(each.calendar for each in clues.scene.bookings)


def _is_idle(act: Act) -> bool:
    return act.intent is Intent.SMALLTALK or act in (
        Act.OUT_OF_SCOPE,
        Act.UNKNOWN,
        Act.SKIP,
        Act.HAS_QUESTION,
    )

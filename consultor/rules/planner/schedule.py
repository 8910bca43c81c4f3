"""Booking, moving, cancelling and listing check-ins, from the consultant's words."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Literal

from balcao.core.text import dates, prose
from balcao.core.text.dates.wording import normalise
from balcao.core.text.normalising import fold, shorten
from balcao.core.text.phrases import phrases
from consultor.rules import actions, due, questions, router
from consultor.rules.brief import Appointment, Brief
from consultor.rules.planner import wording
from consultor.rules.planner.draft import Draft
from consultor.rules.strategy import cues

NAMED = re.compile(r"\bche[ck]{1,2}[ -]?ins?\b")
_MEETING = re.compile(
    r"\b(?:re|des)?(?:mar[cq]|agend|cancel|adi[ae]|antecip)\w* (?:\w+ ){0,2}"
    r"(?:reuni(?:ao|oes)|acompanhamento|retorno|encontro)\b"
)
_CANCEL = phrases(r"cancel\w+|desmar[cq]\w+|apag\w+|remov\w+|exclu\w+|tir[ae]r?|delet\w+")
_MOVE = phrases(
    r"remar[cq]\w+|reagend\w+|mud[ae]r?|mov[ae]r?|adi[ae]r?|antecip\w+|adiant[ae]r?|pass[ae]r?"
    r"|tro[cq]\w+|alter[ae]r?|jog\w+|empurr\w+|transf[ei]r\w*|corrig\w+|corrija"
    r"|(?:adi|mud|pass)(?:ad[oa]|amos|ei|ou)|fic\w+ (?:para|pra|pro)"
)
_LIST = phrases(r"list[ae]r?|mostr[ae]r?|quais|qual|quando|quantos|que horas|que dia|ver")
_EVERY = phrases(
    r"tod[oa]s? (?:[oa]s )?(?!che)\w+|semana(?:l|is)\w*|mensa(?:l|is)\w*|quinzena\w+|a cada"
)
_PART_OF_DAY = phrases(r"tarde|tardinha|noite|almoco|(?:as|pelas) \d+|\d+ ?(?:h|:)\w*")
_TOPIC = re.compile(r"\b(?:sobre|(?:para|pra) (?=\w+[aei]r\b ))\s*(.+)", re.IGNORECASE)
_DATE_STARTS = re.compile(
    r",? (?=(?:n[oa]|em|para|pra|[àa]s|dia|daqui|hoje|amanh[ãa]|depois|semana|segunda|ter[çc]a"
    r"|quarta|quinta|sexta|s[áa]bado|domingo)\b|\d)",
    re.IGNORECASE,
)
_TO = re.compile(r" (?:para|pra|pro|pras)\b")
_LATER = re.compile(
    r"\b(?P<next>semana|mes) que vem|\bproxima (?P<coming>semana|mes)"
    r"|\b(?:daqui(?: a)?|em|dentro de) (?P<months>\d{1,2}) mes"
)
_SHIFT = re.compile(
    r"\b(?:adi[ae]|antecip|adiant|empurr).*?(?<!daqui a)(?<!daqui) (\d{1,2}) (dia|semana|hora)"
)
_JUST_BOOKED = re.compile(r"arquei o check-in para [^(]*\(([\d/]+ [\d:]+)\)")
_SECOND_THOUGHT = re.compile(
    r"(?:(?:nao|ah|ops|pode|alias|na verdade|melhor|corrigindo),? )*"
    r"(?:(?P<cancel>cancel\w+|desmar[cq]\w+)(?: isso| ele| esse)?"
    r"|(?:(?:mud|pass|remarc|troc|jog)\w+ (?:isso |ele |esse )?(?=p)|(?<= )(?:e )?)(?:para |pra )?"
    r"(?P<when>(?:n[oa]|as|dia|proxim|amanha|hoje|se|terca|qu|sab|dom|\d)\S*(?: \S+){0,5}))"
)
_IS_TO_BE = re.compile(
    rf"(?:(?:ah|entao|na verdade|e),? )*(?:o )?(?P<which>(?:proximo )?{NAMED.pattern}[^,.?]*?)"
    r" (?:agora )?(?:vai ser|vai ficar|sera|fica|ficou|passa|passou|mudou|foi adiado)"
    r"(?: marcado)?(?: para| pra| pro)? (?P<when>\S+(?: \S+){0,7})"
)
_ORDINALS = {"primeir": 0, "proxim": 0, "segund": 1, "terceir": 2, "ultim": -1}
LONGEST_ANSWER = 10


class _Unclear(Exception):
    """Its message is the question to put."""


def is_about(line: str) -> bool:
    return bool(NAMED.search(line) or _MEETING.search(line))


def resumed(text: str, brief: Brief, now: datetime) -> str:
    """If a message answers a question on a check-in: the request, then each answer on a line.

    A second thought on the one just booked is spelt out as a request, and so is news of a date.
    """
    line = fold(text).strip(".! ")
    last = next((said.text for said in reversed(brief.history) if not said.by_user), "")
    if (booked := _JUST_BOOKED.findall(last)) and (again := _SECOND_THOUGHT.fullmatch(line)):
        if again["cancel"]:
            return f"cancela o check-in de {booked[-1]}"
        if _read(again["when"], now) != dates.When(None, None):
            return f"muda o check-in de {booked[-1]} para {again['when']}"
    news = None if re.search(r"\?|\bnao\b|\. |\n", line) else _IS_TO_BE.fullmatch(line)
    if news and _read(news["when"], now) != dates.When(None, None):
        is_new = not brief.checkins or news["which"].startswith("proximo")
        return f"{'marca' if is_new else 'muda'} o {news['which']} para {news['when']}"
    if not wording.ON_CHECK_INS.search(brief.open_question) or is_about(line) or "?" in line:
        return ""
    picks = brief.open_question == wording.WHICH_CHECK_IN and _picked(line, brief.checkins, now)
    is_a_date = dates.read_answer(text, now, missing="time") or _LATER.search(normalise(text))
    if len(line.split()) > LONGEST_ANSWER or not (picks or is_a_date):
        return ""
    answers = [text]
    for said in reversed([said.text for said in brief.history if said.by_user]):
        parts = [each for row in said.splitlines() for each in questions.sentences(row)]
        if asked := [each for each in parts if is_about(fold(each))]:
            return "\n".join(" ".join(each.split()) for each in (asked[-1], *answers))
        answers.insert(0, said)
    return ""


def obey(draft: Draft, request: str) -> bool:
    """Say whether the request is about check-ins."""
    asked, *replies = request.split("\n")
    if not is_about(fold(asked)):
        return False
    asked, topic = _without_topic(asked, draft.now)
    line, answers = fold(asked), iter(replies)
    try:
        if _CANCEL.search(line):
            for each in _which(draft, f"{line} {fold(topic)}", answers, may_be_many=True):
                draft.do(actions.ChangeCheckin(each.id, None))
        elif _MOVE.search(line):
            _move(draft, line, fold(topic), answers)
        elif _LIST.search(line):
            draft.say(wording.check_ins(draft.brief.checkins))
        else:
            _book(draft, line, topic, answers)
    except _Unclear as unclear:
        draft.need(str(unclear))
    return True


def _book(draft: Draft, line: str, topic: str, answers: Iterator[str]) -> None:
    parts = re.split(r" e (?!meia|quinze|trinta|\d\d?\b(?!/| de| as))", line)
    whens = [dates.read(part, draft.now) for part in parts]
    if len(parts) == 1 or not all(whens):
        parts, whens = [line], [None]
    # "Terça e quinta às 10h" and "sexta às 10h e às 16h" share a half.
    day = next((when.date for when in whens if when and when.date), None)
    hour = next((when.time for when in reversed(whens) if when and when.time), due.MORNING)
    for part in parts:
        at = _moment(part, draft.now, answers, day, hour)
        draft.do(actions.ScheduleCheckin(at, shorten(topic, router.TITLE_LENGTH), is_exact=True))
    if _EVERY.search(line):
        draft.say(wording.NO_REPEATS)


def _move(draft: Draft, line: str, topic: str, answers: Iterator[str]) -> None:
    shift, to = _SHIFT.search(normalise(line)), _TO.search(line)
    which, wanted = (line[: to.start()], line[to.start() :]) if to else (line, "")
    if shift and not to:
        which = shift.string[: shift.start(1)]
    for each in _which(draft, f"{which} {topic}", answers, may_be_many=False):
        if shift and not to:
            step = int(shift[1]) * due.UNITS[shift[2]]
            at = each.at - step if re.search("antecip|adiant", line) else each.at + step
        else:
            at = _moment(wanted, draft.now, answers, each.at.date(), each.at.time())
        draft.do(actions.ChangeCheckin(each.id, at))


def _which(
    draft: Draft, line: str, answers: Iterator[str], *, may_be_many: bool
) -> Sequence[Appointment]:
    booked = draft.brief.checkins
    if not booked:
        draft.say(wording.check_ins(booked))
        return []
    found = _picked(line, booked, draft.now)
    if found is None and len(booked) == 1:
        return booked
    for answer in (line, *(next(answers, "") for _ in range(not found or len(found) > 1))):
        narrowed = _picked(fold(answer), found or booked, draft.now)
        is_all = may_be_many and re.search(r"\b(?:todos|ambos|os dois|os che)", fold(answer))
        if is_all and narrowed != []:
            return narrowed or found or booked
        if narrowed and len(narrowed) == 1:
            return narrowed
    draft.say(wording.NO_SUCH_CHECK_IN * (found == []), wording.check_ins(found or booked))
    raise _Unclear(wording.WHICH_CHECK_IN)


def _picked(line: str, booked: Sequence[Appointment], now: datetime) -> list[Appointment] | None:
    """Those that the words point to. None if they point to nothing in particular."""
    if when := dates.read(line, now):
        timed = [each for each in booked if when.time in (None, each.at.time())]
        if when.date is None:
            return timed
        is_weekday = not re.search(r"\d/|dia \d|\d de |hoje|amanha", line)
        alike = [e for e in timed if is_weekday and e.at.weekday() == when.date.weekday()]
        return [each for each in timed if each.at.date() == when.date] or alike
    for name, index in _ORDINALS.items():
        if re.search(rf"\b{name}[oa]\b", line):
            return list(booked[index:][:1])
    return [each for each in booked if cues.roots(each.topic) & cues.roots(line)] or None


def _moment(
    line: str, now: datetime, answers: Iterator[str], day: date | None, hour: time
) -> datetime:
    """`day` and `hour` stand for a half that is not mentioned at all."""
    when = _read(line, now)
    names_a_day = re.search(r"\d/\d|\bdia \d|\d de \w|semana|\bmes\b|feira", normalise(line))
    chosen = when.date or (day if when.time and not names_a_day else None)
    clock = when.time or (None if when.before or when.after or _PART_OF_DAY.search(line) else hour)
    options = [_read(each, now) for each in line.split(" ou ")]
    if len({each.date for each in options} - {None}) > 1:
        chosen = None
    if len({each.time for each in options} - {None}) > 1:
        clock = None
    while chosen is None or not now.date() <= chosen < date(due.YEARS[-1], 1, 1):
        told = _read(_answer(answers, wording.WHAT_DAY), now, "date")
        chosen, clock = told.date, told.time or clock
    while clock is None or datetime.combine(chosen, clock, now.tzinfo) <= now:
        told = _read(_answer(answers, wording.what_time(chosen)), now, "time")
        chosen, clock = told.date or chosen, told.time
    return datetime.combine(chosen, clock, now.tzinfo)


def _answer(answers: Iterator[str], question: str) -> str:
    if (answer := next(answers, None)) is None:
        raise _Unclear(question)
    return answer


def _read(text: str, now: datetime, missing: Literal["date", "time"] | None = None) -> dates.When:
    read = dates.read_answer(text, now, missing=missing) if missing else dates.read(text, now)
    when = read or dates.When(None, None)
    if when.date is None and (later := _LATER.search(normalise(text))):
        days = 7 if "semana" in later[0] else 30 * int(later["months"] or 1)
        return dates.When(now.date() + timedelta(days), when.time, when.before, when.after)
    return when


def _without_topic(request: str, now: datetime) -> tuple[str, str]:
    found = _TOPIC.search(request)
    if found is None:
        return request, ""
    head, topic = request[: found.start()], found[1].rstrip(".!? ")
    if _read(head, now) != dates.When(None, None) and not _MOVE.search(fold(head)):
        return head, prose.capital(topic)
    # The date follows the topic, from the last word at which none of it is lost.
    whole = _read(topic, now)
    cuts = [
        c.start() for c in _DATE_STARTS.finditer(topic) if _read(topic[c.start() :], now) == whole
    ]
    cut = cuts[-1] if cuts and (whole.date or whole.time) else len(topic)
    cut = len(
        re.sub(r"(?: (?:n[oa]|em|para|pra|dia|daqui|a|[àa]s|pr[óo]xim[oa]))+$", "", topic[:cut])
    )
    return f"{head} {topic[cut:]}", prose.capital(topic[:cut])

"""What a message does to earlier questions on data: it completes one, or pins its answer."""

import re
from datetime import datetime

from balcao.core.text.normalising import fold, words
from consultor.rules import actions, questions, router
from consultor.rules.actions import Action
from consultor.rules.brief import Brief
from consultor.rules.kinds import Kind
from consultor.rules.listening import querying
from consultor.rules.listening.heard import Act, Heard
from consultor.rules.planner import turn

LONGEST_REPLY, SHORTEST_QUESTION = 12, 2
_NAMED = r"(?:(?:ess|est|aquel)[ae] |[ao] )?(?:ultim[ao] )?(?:resposta|consulta)"
_IT = (
    rf"(?: (?:{_NAMED}|is[st]o|el[ae]|l?[ao]|(?:(?:ess|est)[ae]s?|[ao]s?)"
    r"(?: (?:resultado|tabela|grafico|numero|ranking|dado)s?)?)(?: ai| aqui)?)?"
)
_PLACE = r"(?: (?:[ao]s?|uma|n?oss[ao]))? (?:deck|apresentacao|slides?|diagnostico|evidencias?)"
_COURTESY = (
    "e|ai|agora|depois|ja|entao|otimo|boa|ok|perfeito|legal|show|beleza|por favor|pode|quero"
)
_IS_COURTESY = re.compile(rf"(?:(?:{_COURTESY}) ?)*")
_PIN = re.compile(
    rf"(?:(?:{_COURTESY}|vamos) )*(?:"
    rf"(?P<undone>(?:desa?fix|despin)[ae]r?{_IT}"
    rf"|(?:tir|remov)[ae]r? {_NAMED} d[aoe]s?{_PLACE})"
    rf"|(?:fix|pin)[ae]r?{_IT}(?: (?:como|n[ao]s?|para|pr[ao]){_PLACE})?"
    rf"|(?:guard|salv|registr)[ae]r? {_NAMED}"
    r"|(?:(?:guard|salv|registr|coloc|coloqu|bot|jog|lev|adicion|us|inclu|acrescent)[aei]r?"
    rf"|poe|ponha|por){_IT} (?:como|n[ao]s?|em|para|pr[ao]|ao?s?){_PLACE}"
    rf"(?: e (?:n[ao]){_PLACE})?"
    r")(?: (?:por favor|pra mim|para mim|tambem))*"
)
_CLAUSE = re.compile(r"(?<=[.!?;,\n])(?=\s)|(?= e )")
_PICKS = re.compile(
    r"\d|\b(?:sim|isso|exat\w+|primeir[oa]|segund[oa]|terceir[oa]|ultim[oa]|amb[oa]s|tod[oa]s|tudo"
    r"|coluna|(?:os dois|as duas))\b"
)


def pins(text: str, brief: Brief) -> tuple[tuple[Action, ...], str]:
    """What a message asks to be done with the last answer, and the rest of the message."""
    if not brief.sheets and not brief.attached:
        return (), text
    found: list[Action] = []
    rest = []
    for clause in _CLAUSE.split(text):
        line = " ".join(words(clause))
        # Alone among other words, "fixa" may be said of an expense.
        is_a_quality = re.fullmatch("(?:e )?fixa", line) and _is_told(text)
        if is_a_quality or not (asked := _PIN.fullmatch(line)):
            rest.append(clause.replace(" e ", " ", 1) if found and clause[:3] == " e " else clause)
            continue
        is_vague = not re.search(rf"{_NAMED}|fix|pin", line)
        found.append(actions.Pin(bool(asked["undone"]), is_vague))
        is_for_the_deck = not asked["undone"] and re.search("deck|apresentacao|slide", line)
        if is_for_the_deck and brief.has_queried and not brief.work.has(Kind.DECK):
            found.append(actions.Write(router.document(Kind.DECK)))
    if not found:
        return (), text
    left = "".join(each for each in rest if not _IS_COURTESY.fullmatch(" ".join(words(each))))
    return tuple(dict.fromkeys(found)), left.strip(" ,;\n")


def _is_told(text: str) -> bool:
    return "?" not in text and len(words(text)) > SHORTEST_QUESTION


def completed(text: str, heard: Heard, brief: Brief, now: datetime) -> actions.Ask | None:
    """The question that got one back, with this reply on a line of its own."""
    waiting, said = brief.unanswered, words(text)
    if waiting is None or not 0 < len(said) <= LONGEST_REPLY:
        return None
    if querying.is_news(text, heard, brief):
        return None
    planned = turn.plan(heard, brief, now, lambda question: ()).actions
    if heard.said(Act.REQUEST) and not all(isinstance(e, actions.Ask) for e in planned):
        return None
    # A whole question in other words takes the place of the first.
    if len(said) > SHORTEST_QUESTION and any(isinstance(e, actions.Ask) for e in planned):
        return None
    acts = {part.act for part in heard.parts}
    headers = " ".join(header for sheet in brief.sheets for header in sheet.headers)
    offered, own = questions.subjects(f"{waiting.asked_back} {headers}"), questions.subjects(text)
    is_a_pick = bool(own & offered or _PICKS.search(fold(text))) and len(own - offered) <= 2
    is_bare = len(said) <= 2 and acts <= {Act.STATEMENT, Act.ANSWER, Act.CHAT}
    return (
        actions.Ask(f"{waiting.question}\n{' '.join(text.split())}")
        if is_a_pick or is_bare
        else None
    )

"""Telling a question on data, or a follow-up to one, from what is said of the client."""

import re

from balcao.core.text.phrases import phrases
from consultor.rules.brief import Brief
from consultor.rules.listening import cues, verbs
from consultor.rules.listening.spans import Span, whole
from consultor.rules.queries.reading.gist import COLUMN, FIGURE, OTHER, THING, Gist
from consultor.rules.queries.reading.matching.marks import Is

# In words.
LONGEST_PHRASE, LONGEST_FOLLOW_UP, LONGEST_QUESTION = 16, 9, 60

# These are about the engagement, or ask for an opinion, whatever else they name.
_NOT_DATA = phrases(
    r"""por ?que|pq|decid\w+|decis\w+|combin\w+|hipoteses?|diagnostico|fase|entregave\w+|kanban
    cart(?:ao|oes) (?:d[oe] )?quadro|cartoes(?! de)|(?:no|do|o) quadro(?! de)|check.?ins?(?! por)
    disse|falou|falaram|contou|anot\w+|reuniao|ata|recomend\w+|suger\w+|sugest\w+|aconselh\w+
    (?:devo|deveria|devemos|posso|podemos|da para) (?!ver)\w+[aei]r
    o que (?:é|e|sao|significa|fazer)
    como (?:eu |a gente |se )?(?:\w+[aei]r|faco|calculo|calcula|funciona|melhoro|aumento|reduzo)
    voce acha|vale a pena|e se|proximos? passos?|kpis?|indicadores|metodos?(?! de pag)|perguntas"""
)
_LEANS = re.compile(
    r"(?:(?:ok|certo|beleza|legal|otimo|entao|ta|mas),? )*"
    r"(?:e|so|somente|apenas|agora|sem|tirando|exceto|fora|por|em|n[oa]s?|d[eoa]s?|incluindo)\b"
)
_CHANGES = re.compile(
    r"(?:\w+ )?(?:tir[ae]|remov[ae]|limp[ae]|abr[ae]|quebr[ae]|separ[ae]|detalh[ae]|orden[ae]"
    r"|compar[ae]|filtr[ae]|inclu[ai]|exclu[ai]|projet[ae])\b"
)
_ANNOUNCES = re.compile(r"(?:qual|quais|quant[oa]s?|qto|quem|que|em que|para quem|quando)\b")
_VALUE = re.compile(r"\b(?:d[aeo]s?|n[oa]s?|em|para|pro|com|sem|pel[oa]) ")


def gist(text: str, brief: Brief) -> Gist:
    headers = (header for sheet in brief.sheets for header in sheet.headers)
    return Gist(text, headers, brief.today)


def is_a_query(text: str, brief: Brief) -> bool:
    """Of a question or a request. With no sheet, only what cannot be anything else."""
    span = whole(text)
    if span.size > LONGEST_QUESTION or _NOT_DATA.search(span.plain):
        return False
    found = gist(text, brief)
    if not (brief.sheets or brief.attached):
        return found.is_shaped
    is_named = bool(re.search(r"\b(?:na|da|nessa|dessa) (?:planilha|tabela|base)\b", span.plain))
    is_counted = is_named and found.has(Is.COUNT, Is.HOW_MUCH, Is.SUM)
    return found.is_shaped or found.is_asked_of_rows or is_counted or follows_up(span, brief)


def is_unmarked_query(span: Span, brief: Brief) -> bool:
    """Of what reads as a statement: "margem por produto", "só os 3 primeiros"."""
    if not (brief.sheets or brief.attached) or span.size > LONGEST_PHRASE:
        return False
    if _NOT_DATA.search(span.plain):
        return False
    found = gist(span.text, brief)
    if not found.kinds or found.states_a_figure:
        return False
    if follows_up(span, brief) and (_was_on_data(brief) or not found.has(OTHER, THING)):
        return True
    if _ANNOUNCES.match(span.plain) and not re.search(r"\b(?:é|sao) [oa]s? \w+$", span.plain):
        return found.is_shaped or found.is_asked_of_rows
    if tells(span):
        return False
    opens_well = found.kinds[0] not in {OTHER, Is.MORE, Is.LESS, Is.NOT, Is.BY, Is.PERIOD}
    if found.is_grouped or found.has(Is.CHART, Is.TOP, Is.BOTTOM, Is.DESCENDING, Is.COMPARE):
        return found.is_shaped and (opens_well or (found.is_grouped and found.kinds[0] == OTHER))
    if cues.TROUBLE.search(span.plain) and not found.has(Is.SUM, Is.COUNT, Is.RATE, Is.MEAN):
        return False
    is_narrowed = found.kinds[0] in {COLUMN, FIGURE} and bool(_VALUE.search(span.plain))
    is_narrowed = is_narrowed and (_was_on_data(brief) or not brief.open_question)
    is_counted = found.is_asked_of_rows and found.has_subject and not found.has(Is.MORE, Is.LESS)
    return opens_well and (found.is_shaped or is_counted or is_narrowed)


def follows_up(span: Span, brief: Brief) -> bool:
    if not brief.has_queried or span.size > LONGEST_FOLLOW_UP:
        return False
    found = gist(span.text, brief)
    if not found.kinds or found.states_a_figure:
        return False
    if _CHANGES.match(span.plain):
        return not cues.TROUBLE.search(span.plain) or _was_on_data(brief)
    is_all_shape = not found.has(OTHER, THING, COLUMN, FIGURE, Is.NOT, Is.WHEN, Is.WHO, Is.WHICH)
    return not tells(span) and (bool(_LEANS.match(span.plain)) or is_all_shape)


def tells(span: Span) -> bool:
    """It has a verb of its own. One after "que" only says which rows."""
    verb = verbs.finite(span.plain)
    return verb is not None and not re.search(r"\bque\b", span.plain[: verb[0].start()])


def _was_on_data(brief: Brief) -> bool:
    """Whether the consultant's last message was a query, or leant on one."""
    last = next((said.text for said in reversed(brief.history) if said.by_user), "")
    return brief.has_queried and (not last or is_a_query(last, brief))

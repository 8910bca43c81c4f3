"""Telling a question on data, or a follow-up to one, from what is said of the client."""

import re
from collections.abc import Sequence
from dataclasses import replace

from balcao.core.text.normalising import fold
from balcao.core.text.phrases import phrases
from consultor.rules.brief import Brief
from consultor.rules.listening import acts, cues, verbs
from consultor.rules.listening.acts import Said
from consultor.rules.listening.heard import Act, Heard
from consultor.rules.listening.spans import Span, whole
from consultor.rules.queries.reading.gist import OTHER, THING, Gist, is_a_noun
from consultor.rules.queries.reading.matching.marks import Is

# In words.
LONGEST_PHRASE, LONGEST_FOLLOW_UP, LONGEST_QUESTION = 16, 9, 60

# These are about the engagement, or ask for an opinion, unless a header has the word.
_NOT_DATA = phrases(
    r"""por ?que|pq|decid\w+|decis\w+|combin\w+|hipoteses?|diagnostico|fase|entregave\w+|kanban
    cartoes(?! de)|(?:no|do|o) quadro(?! de)|check.?ins?(?! por)|disse|falou|falaram|contou
    anot\w+|[dn]?a (?:reuniao|ata)|recomend[ae]|recomendac\w+|suger\w+|sugest\w+|aconselh\w+
    (?:devo|deveria|devemos|posso|podemos|da para) (?!ver)\w+[aei]r
    o que (?:é|e|sao|significa|fazer)|voce acha|vale a pena|e se|proximos? passos?
    como (?:eu |a gente |se )?(?:\w+[aei]r|faco|calculo|calcula|funciona|melhoro|aumento|reduzo)
    kpis?|indicadores|metodos?(?! de pag)|perguntas|(?:maior|principal|principais) problemas?
    uma? (?:proposta|politica|parecer|roteiro|manual|checklist|briefing|procedimento|e.?mail)"""
)
_LEANS = re.compile(
    r"(?:(?:ok|certo|beleza|legal|otimo|entao|ta|mas),? )*"
    r"(?:e|so|somente|apenas|agora|sem|tirando|exceto|fora|por|em|n[oa]s?|d[eoa]s?|incluindo)\b"
)
_CHANGES = re.compile(
    r"(?:\w+ )?(?:tir[ae]|remov[ae]|limp[ae]|abr[ae]|quebr[ae]|separ[ae]|detalh[ae]|orden[ae]"
    r"|compar[ae]|filtr[ae]|inclu[ai]|exclu[ai]|projet[ae])\b"
)
_ASKS = re.compile(
    r"(?:(?:em|de|para|com) )?(?:qual|quais|quant[oa]s?|quem|que|quando|onde)\b"
    r"(?!(?: \S+){2,} (?:é|sao) | mais \w+, )|(?:preciso|quero|queria) d?[eoa]s? "
)
_JUDGES = phrases(
    r"""muit[oa]s?|pouc[oa]s?|demais|alt[oa]s?|baix[oa]s?|car[oa]s?|ruim|frac[oa]s?|bo[am]
    desorganiz\w+"""
)
_LACKS = re.compile(rf"\bsem {cues.CONTROL.pattern}")
# With no sheet, only these are plainly queries. "Vendas por telefone" may say how the firm sells.
_ONLY_OF_ROWS = re.compile(
    r"(?:total|soma|media|ticket|top|ranking|margem|lucro)\b"
    r"|(?:vendas|faturamento|receita) por (?:dia|semana|mes|ano|vendedor|produto|cliente|loja)"
)
_WHOSE = re.compile(r" (?:d[aeo]s?|n[oa]s?|ao?s?|em|para|pro|com|sem|so|exceto|que|pel[oa]) | \(")


def gist(text: str, brief: Brief) -> Gist:
    return Gist(text, (header for sheet in brief.sheets for header in sheet.headers), brief.today)


def is_a_query(text: str, brief: Brief) -> bool:
    """Of a question or a request. With no sheet, only what cannot be anything else."""
    span = whole(text)
    if span.size > LONGEST_QUESTION or _is_not_data(span, brief):
        return False
    found = gist(text, brief)
    if not (brief.sheets or brief.attached):
        return found.is_shaped and found.has_subject
    is_asked = found.is_shaped or found.is_asked_of_rows
    return is_asked or _follows_up(span, found, brief, is_asked=True) or _is_unmarked(span, brief)


def as_one_query(parts: Sequence[Said], brief: Brief) -> list[Said]:
    """One sentence's parts. A query is one question, whatever its commas, and tells nothing."""
    at = 0
    while at < len(parts) - 1 and parts[at].act in (Act.GREETING, Act.THANKS, Act.ASSENT):
        at += 1
    if not parts:
        return []
    first, *others = parts[at:]
    span = first.sentence.span.through(parts[-1].sentence.span)
    if not (brief.sheets or brief.attached or _wants_a_sheet(span, brief)):
        return list(parts)
    if opening := re.search(r"% *$", span.source.plain[: span.start]):
        # It was taken for a list's bullet.
        span = replace(span, start=opening.start())
    if first.act is Act.REQUEST or any(_stands_alone(each, first, brief) for each in others):
        return list(parts)
    is_asked = first.act is Act.QUESTION
    if not (is_a_query(span.quote, brief) if is_asked else _is_unmarked(span, brief)):
        return list(parts)
    return [*parts[:at], Said(Act.QUESTION, replace(first.sentence, span=span))]


def is_news(text: str, heard: Heard, brief: Brief) -> bool:
    """Whether a message tells of the client, though it may name a column: "o cliente sumiu"."""
    span = whole(text)
    is_troubled = _complains(span, gist(text, brief)) or (
        _tells(span) and cues.TROUBLE.search(span.plain)
    )
    return any(is_troubled or (item.owner and item.due) for item in heard.learned.items)


def _wants_a_sheet(span: Span, brief: Brief) -> bool:
    if not _ONLY_OF_ROWS.match(span.plain):
        return False
    found = gist(span.quote, brief)
    return (found.is_grouped or found.has(Is.TOP)) and not found.has(OTHER, Is.FALL, Is.RISE)


def _complains(span: Span, found: Gist) -> bool:
    """Of a short phrase, whose unknown words may be a column's values or be about the client."""
    is_judged = _JUDGES.search(span.plain) and not found.has(Is.TOP, Is.BOTTOM, Is.MORE, Is.LESS)
    is_signed = is_judged or _LACKS.search(span.plain) or cues.TROUBLE.search(span.plain)
    return (bool(is_signed) and found.has(OTHER)) or "sem problema" in span.plain


def _stands_alone(said: Said, first: Said, brief: Brief) -> bool:
    span = said.sentence.span
    if said.act is Act.REQUEST:
        # "Entre envio e entrega" orders no delivery.
        return acts.names_work(span) or not is_a_noun(span.plain.split()[0])
    if said.act is Act.QUESTION and first.act is Act.QUESTION:
        # In "quanto entrou e quanto saiu em maio", the period is of both.
        return first.sentence.span.size > 3
    return first.act is Act.QUESTION and _tells(span) and not gist(span.quote, brief).is_shaped


def _is_not_data(span: Span, brief: Brief) -> bool:
    headers = fold(" ".join(header for sheet in brief.sheets for header in sheet.headers))
    named = (
        found[0].split()[-1].replace("-ins", "-in") for found in _NOT_DATA.finditer(span.plain)
    )
    return any(word not in headers for word in named)


def _is_unmarked(span: Span, brief: Brief) -> bool:
    """Of what reads as a statement: "margem por produto", "só os 3 primeiros"."""
    if span.size > LONGEST_PHRASE or _is_not_data(span, brief):
        return False
    found = gist(span.quote, brief)
    if not found.kinds or found.states_a_figure or verbs.opens_with_infinitive(span.plain):
        return False
    if _follows_up(span, found, brief, is_asked=False):
        return True
    if _ASKS.match(span.plain):
        return found.is_shaped or found.is_asked_of_rows
    if _tells(span) or (_JUDGES.search(span.plain) and not found.has(Is.TOP, Is.BOTTOM, Is.MORE)):
        return False
    if (
        found.is_grouped
        or found.has(Is.CHART)
        or found.kinds[0] in {Is.TOP, Is.BOTTOM, Is.DESCENDING, Is.NUMBER, Is.PERIOD}
    ):
        return found.is_shaped and found.kinds[0] not in {Is.MORE, Is.LESS, Is.NOT, Is.BY}
    if found.opens_with_a_total:
        return found.has_subject or found.has(Is.RATE, Is.SHARE, Is.SERIES) or not found.has(OTHER)
    if found.names_rows_in_a_state and not brief.open_question:
        return True
    is_a_complaint = cues.TROUBLE.search(span.plain) and not found.has(
        Is.ABOVE, Is.BELOW, Is.AT_MOST, Is.NOT
    )
    if not found.opens_with_a_subject or (
        is_a_complaint
        and not found.is_totalled
        and not (found.words[0].is_plural and _was_on_data(brief))
    ):
        return False
    # "Vendas de balcão" may be the answer to what was asked, and "frete do sul" is not.
    is_named = span.cased[1:] != span.cased[1:].lower()
    is_free = found.opens_with_a_measure or is_named or not brief.open_question
    is_narrowed = bool(_WHOSE.search(span.plain)) or not found.has(OTHER, THING)
    return found.is_shaped or found.is_totalled or (is_free and is_narrowed and span.size > 1)


def _follows_up(span: Span, found: Gist, brief: Brief, *, is_asked: bool) -> bool:
    if not brief.has_queried or span.size > LONGEST_FOLLOW_UP:
        return False
    if not found.kinds or found.states_a_figure:
        return False
    is_shape_alone = not (found.has_subject or found.has(OTHER, THING))
    if is_shape_alone:
        return bool(_LEANS.match(span.plain)) or not found.has(Is.NOT, Is.WHEN, Is.WHO, Is.WHICH)
    is_a_complaint = _complains(span, found)
    is_expected = is_asked or not found.has(OTHER, THING) or _was_on_data(brief)
    is_leaning = _CHANGES.match(span.plain) or (_LEANS.match(span.plain) and not _tells(span))
    return bool(is_leaning and is_expected and not is_a_complaint)


def _tells(span: Span) -> bool:
    """It has a verb of its own. One after "que" only says which rows."""
    plain = re.split(r"\bque\b", span.plain)[0]
    while found := verbs.finite(plain):
        if not is_a_noun(found[0][0]):
            return True
        plain = plain[found[0].end() :].lstrip()
    return False


def _was_on_data(brief: Brief) -> bool:
    """Whether the consultant's last message was a query, and nothing was asked of them since."""
    last = next((said.text for said in reversed(brief.history) if said.by_user), "")
    return (
        brief.has_queried
        and not brief.open_question
        and (not last or is_a_query(last, replace(brief, history=())))
    )

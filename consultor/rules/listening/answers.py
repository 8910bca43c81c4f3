"""Whether a message answers the question that was left open."""

import re
from collections.abc import Sequence
from dataclasses import replace

from balcao.core.text.normalising import words
from balcao.core.text.phrases import phrases
from consultor.rules.brief import Brief
from consultor.rules.catalog import Question
from consultor.rules.items import PERCENT, REAIS, Nature, Noted
from consultor.rules.listening import amounts, causes, clauses, cues, verbs
from consultor.rules.listening.spans import Span, whole
from consultor.rules.strategy import areas

# In words.
LONGEST_ANSWER = 40

_OPEN_ENDED = phrases(r"qual|quais|quant\w+|quem|onde|como|quando|que|ou")
_WANTS_A_SHARE = phrases(r"fatia|percentual|porcentagem|margem|taxa")
_WANTS_MONEY = phrases(r"qual (?:e )?[oa] (?:faturamento|ticket|valor)|quanto(?! tempo)")
_WANTS_A_COUNT = phrases(r"quant[oa]s|quanto tempo|qual (?:e )?o prazo")
_IN_WORDS = phrases(
    r"metade|terco|quarto|maioria|quase tudo|nenhum\w?|nada|so eu|so uma?|^uma?(?: \w+)?$|tod[oa]s"
)
_CHANGES_SUBJECT = re.compile(
    r"(?:ah|outra coisa|alem disso|tambem|e tem|outro problema|esqueci|mudando)\b"
)
# How an answer starts when it leaves its subject to the question.
_ELLIPSIS = re.compile(
    r"(?:(?:hoje|so|tudo|quase|mais|geralmente|normalmente|principalmente|basicamente|é|sao) )*"
    r"(?:n[oa]s?|num|numa|em|por|pel[oa]s?|de|com|via|a maioria|a maior parte|metade|cada|quem"
    r"|ninguem)\b"
)
_OURS = re.compile(
    r"(?:a gente |eles |nos |eu )?(?:nao |so )?(?:\w+mos|é|sao|fica\w*|us[ao]\w*|vem|faz\w*"
    r"|anot\w+)\b"
)


def open_question(brief: Brief) -> Question | None:
    asked = " ".join(words(brief.open_question))
    found = (q for q in brief.adapter.questions if asked and " ".join(words(q.text)) in asked)
    return next(found, None)


def is_closed(question: Question) -> bool:
    return not _OPEN_ENDED.search(" ".join(words(question.text)))


def answer(span: Span, question: Question, items: Sequence[Noted]) -> Noted | None:
    """`items` are what the sentence would give if nothing had been asked."""
    if _CHANGES_SUBJECT.match(span.plain) or span.size > LONGEST_ANSWER:
        return None
    asked = " ".join(words(question.text))
    wants_a_figure = any(
        each.search(asked) for each in (_WANTS_A_SHARE, _WANTS_MONEY, _WANTS_A_COUNT)
    )
    first, *others = clauses.cut(span) or [span]
    if wants_a_figure or any(cues.TROUBLE.search(each.plain) for each in others):
        span = first
    own = [item for item in items if item.quote in span.quote or span.quote in item.quote]
    topics = causes.topics(f"{question.text} {question.label}")
    is_on_topic = not topics.isdisjoint(causes.topics(span.text))
    if wants_a_figure:
        fits = _is_the_figure(span, asked, own, is_on_topic=is_on_topic)
    else:
        fits = _is_about(span, question, own, is_on_topic=is_on_topic)
    if not fits:
        return None
    noted = Noted(Nature.FACT, span.quote, label=question.label, key=question.fact, value=span.text)
    quantity = amounts.main(span) if wants_a_figure else None
    if quantity and not quantity.unit and _WANTS_MONEY.search(asked):
        quantity = replace(quantity, unit=REAIS)
    return replace(noted, quantity=quantity)


def _is_the_figure(span: Span, asked: str, items: Sequence[Noted], *, is_on_topic: bool) -> bool:
    quantity = amounts.main(span)
    if quantity is None:
        return bool(_IN_WORDS.search(span.plain)) and (span.size <= 4 or is_on_topic)
    if _WANTS_A_SHARE.search(asked):
        fits = quantity.unit in (PERCENT, "")
    elif _WANTS_A_COUNT.search(asked):
        is_time = re.match(r"dia|hora|semana|m[eê]s|min|ano|h$", quantity.unit)
        wants_time = re.search(r"\b(?:dias|tempo|prazo|horas)\b", asked)
        fits = quantity.unit not in (PERCENT, REAIS) and (
            not quantity.unit or bool(is_time) == bool(wants_time)
        )
    else:
        fits = quantity.unit in (REAIS, PERCENT, "")
    is_another = any(item.subject or (item.key and not is_on_topic) for item in items)
    is_bare = (
        len(
            causes.topics(span.text)
            - causes.topics(" ".join(a.span.text for a in amounts.find(span)))
        )
        <= 2
    )
    return (
        fits
        and not is_another
        and (is_on_topic or (is_bare and not cues.TROUBLE.search(span.plain)))
    )


def _is_about(span: Span, question: Question, items: Sequence[Noted], *, is_on_topic: bool) -> bool:
    plain, kinds = span.plain, {item.nature for item in items}
    if is_closed(question) and re.match(
        r"(?:sim|nao|tem|temos|alguns|algumas|so|mais ou menos|nem)\b", plain
    ):
        return span.size <= 4 or is_on_topic or "," in plain[:5]
    if "objetivo" in question.fact:
        return Nature.GOAL in kinds or bool(
            verbs.opens_with_infinitive(plain) or re.match(r"mais|menos", plain)
        )
    is_another = any(item.key for item in items) or Nature.DECISION in kinds or Nature.GOAL in kinds
    if is_another or (cues.SMALL_TALK.search(plain) and not is_on_topic):
        return False
    is_elsewhere = areas.domain_of(span.text) not in (None, question.domain)
    if cues.TROUBLE.search(plain) and not is_on_topic and (is_elsewhere or verbs.finite(plain)):
        return False
    if Nature.DENIAL in kinds and verbs.finite(plain):
        return is_on_topic and not cues.DISMISSES.search(plain)
    if is_on_topic or _ELLIPSIS.match(plain) or not verbs.finite(plain):
        return not is_closed(question) or is_on_topic
    if re.match(r"(?:a gente|eles|nos) (?!nao)", plain) and not is_elsewhere:
        return not cues.TROUBLE.search(plain)
    asks_how = re.match(r"como|quem|onde|por onde", " ".join(words(question.text)))
    return bool(
        kinds
        and not is_elsewhere
        and (_OURS.match(plain) or (asks_how and Nature.PROBLEM not in kinds))
    )


def says_more(item: Noted) -> bool:
    """Whether an answer is also an item of its own: "no caderno, e sempre some uma folha"."""
    span = whole(item.quote)
    if item.nature is Nature.PROBLEM:
        return bool(
            verbs.finite(span.plain)
            and (cues.TROUBLE.search(span.plain) or cues.NEGATION.search(span.plain))
            and span.size > 2
        )
    return item.nature in (Nature.GOAL, Nature.STEP, Nature.CAUSE) or (
        item.nature is Nature.DENIAL and span.size > 2
    )

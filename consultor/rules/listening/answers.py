"""Whether a message answers the question that was left open."""

import re
from collections.abc import Sequence

from balcao.core.text.normalising import words
from balcao.core.text.phrases import phrases
from consultor.rules.brief import Brief, Fact
from consultor.rules.catalog import Question
from consultor.rules.listening import facts
from consultor.rules.listening.speech import Act, Clause
from consultor.rules.strategy import areas, cues

# In words.
LONGEST_ANSWER = 30
LONGEST_AMOUNT = 4
_OPEN_ENDED = phrases(r"qual|quais|quant\w+|quem|onde|como|quando|que|ou")
_WANTS_A_FIGURE = phrases(
    r"quant[oa]s?|fatia|percentual|porcentagem|parte|parcela"
    r"|qual (?:e )?[oa] (?:faturamento|ticket|margem|prazo|taxa|valor)"
)
_AMOUNT = phrases(r"metade|terco|quarto|maioria|quase tudo|nenhum\w?|so eu|uma?|tod[oa]s")
_CHANGES_SUBJECT = re.compile(
    r"(?:ah|outra coisa|alem disso|tambem|e tem|outro problema|esqueci)\b"
)


def open_question(brief: Brief) -> Question | None:
    asked = " ".join(words(brief.open_question))
    found = (q for q in brief.adapter.questions if asked and " ".join(words(q.text)) in asked)
    return next(found, None)


def answer(text: str, said: Sequence[Clause], brief: Brief) -> Fact | None:
    question = open_question(brief)
    if question is None or _CHANGES_SUBJECT.match(" ".join(words(text))):
        return None
    asked = " ".join(words(question.text))
    kept = _first_sentence([c for c in said if c.act is Act.TELLING], question)
    if not kept:
        is_closed = not _OPEN_ENDED.search(asked) and words(text) in (["sim"], ["nao"])
        return Fact(question.fact, question.label, text.strip(" .!")) if is_closed else None
    value = kept[0].text + "".join(clause.joint + clause.text for clause in kept[1:])
    opening = words(kept[0].text)
    is_an_amount = len(opening) <= LONGEST_AMOUNT and _AMOUNT.search(" ".join(opening))
    has_figure = facts.FIGURE.search(value) or is_an_amount
    if len(value.split()) > LONGEST_ANSWER or (_WANTS_A_FIGURE.search(asked) and not has_figure):
        return None
    return Fact(question.fact, question.label, value)


def _first_sentence(told: Sequence[Clause], question: Question) -> list[Clause]:
    """The opening clauses, up to the first that is about something else."""
    kept: list[Clause] = []
    for clause in told:
        if (kept and not clause.joint) or _strays(clause.text, question, is_first=not kept):
            break
        kept.append(clause)
    return kept


def _strays(clause: str, question: Question, *, is_first: bool) -> bool:
    subjects = cues.roots(f"{question.text} {question.label}")
    is_on_topic = not subjects.isdisjoint(cues.roots(clause))
    if found := facts.stated(clause):
        is_a_count = bool(_WANTS_A_FIGURE.search(" ".join(words(question.text))))
        named = cues.roots(" ".join(fact.label for fact in found))
        return not is_a_count or (subjects.isdisjoint(named) and not is_on_topic)
    if not cues.is_complaint(clause):
        return False
    if not is_first:
        return True
    is_a_goal = re.match(r"(?:\w+ )?(?:quer|precis|[a-z]+[aei]r\b)", " ".join(words(clause)))
    domain = areas.domain_of(clause)
    return not (
        is_on_topic or domain in (None, question.domain) or (is_a_goal and not question.domain)
    )

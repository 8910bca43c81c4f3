"""Which kind of item a statement is, from its wording, its heading and what came before it."""

import re
from dataclasses import replace
from datetime import date

from balcao.core.text.phrases import phrases
from consultor.rules.items import Nature
from consultor.rules.listening import (
    amounts,
    causes,
    cues,
    deadlines,
    decisions,
    facts,
    layout,
    natures,
    verbs,
)
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.spans import Span

# How much likelier a kind is under a heading that names it, in its list, and after one of its own.
UNDER_A_HEADING, IN_ITS_LIST, AFTER_ITS_LIKE = 12, 8, 2.5
# A missed problem is the worst error.
PROBLEM_WEIGHT = 1.3

_ANNOUNCED = {
    Nature.PROBLEM: phrases(
        r"tira o sono|preocupad[oa]|preocupa\w*|parte ruim|doi|aperta|pega|incomoda"
    ),
    Nature.DECISION: phrases(r"fic\w+ (?:assim|resolvido|acertado)|decidiram|fechamos|vamos fazer"),
}
_EMPTY = causes.topics(
    """problema problemas dor dores dificuldade dificuldades queixas ponto pontos coisa
    coisas principais principal maior maiores sério sérios grave vários alguns algumas
    dois duas três quatro cinco seguinte seguintes outro outros tira sono preocupada
    preocupa preocupação anda parte ruim dói aperta pega incomoda combinado combinados
    combinamos decisões decidimos decidido resolvido acertado saímos ficou ficaram ontem
    sentei sentamos eles assim fechamos levantados relatados apareceram listou contou
    trouxe apontou citou vem vamos próximos passos encaminhamentos tarefas ações dono
    dona final fim reunião conversa pior gargalos desafios isso verdade bastante"""
)


def leads_in(span: Span) -> Nature | None:
    """The kind that a sentence announces, when it says nothing else: "São três problemas"."""
    topic = re.match(r"(?:sobre|quanto a\w{0,2}|falando d\w+) ([^,]+), ", span.plain)
    if topic and cues.MEETING.search(span.plain) and span.size <= 12:
        return layout.section_of(topic[1])
    if span.size > 12 or causes.topics(span.text) - _EMPTY or cues.NEGATION.search(span.plain):
        return None
    named = (nature for nature, words in _ANNOUNCED.items() if words.search(span.plain))
    section = layout.section_of(span.plain) or next(named, None)
    return section if section in _ANNOUNCED else None


def judge(
    span: Span, sentence: Sentence, today: date, firm: facts.Firm, previous: Nature | None
) -> tuple[Nature | None, float]:
    """The kind, or None for what is no item, and from 0 to 1 how sure that is."""
    plain = span.plain
    section = Nature.PROBLEM if sentence.section is Nature.CAUSE else sentence.section
    if cues.DISMISSES.search(plain):
        return Nature.DENIAL, 1
    is_first = span.start <= sentence.span.after(cues.OPENING).start
    if (
        sentence.is_labelled
        and is_first
        and section in (Nature.GOAL, Nature.DENIAL, Nature.DECISION)
    ):
        return section, 1
    found = amounts.find(span)
    is_an_entry = is_first and (
        sentence.is_listed or (sentence.heading and not verbs.finite(plain))
    )
    if is_an_entry and section is Nature.DENIAL and not any(each.is_money for each in found):
        return section, 1
    odds = natures.odds(span)
    if is_an_entry and section in (Nature.DECISION, Nature.GOAL) and odds[natures.CHAT] < 0.8:
        return Nature.GOAL if cues.WISH.match(plain) else section, 1
    is_a_goal = odds[Nature.GOAL] > 0.6 or cues.WISH.search(plain)
    if not is_a_goal and _is_decided(span, sentence, today, odds[Nature.DECISION]):
        return Nature.DECISION, 1
    is_calm = not any(words.search(plain) for words in (cues.TROUBLE, cues.NEGATION, cues.CONTRAST))
    named = facts.stated(span, replace(firm)) if is_calm and not is_a_goal else []
    is_revenue = any(
        fact.key == facts.REVENUE or (fact.subject and cues.EARNS.search(plain)) for fact in named
    )
    is_revenue = is_revenue or (
        previous is Nature.FACT
        and section is not Nature.PROBLEM
        and any(fact.subject for fact in named)
        and not is_first
    )
    if is_revenue and sum(each.is_money for each in found) <= len(named):
        return Nature.FACT, 1

    # A step on its own only describes the firm.
    odds[Nature.FACT] += odds.pop(Nature.STEP) / 2
    odds[Nature.PROBLEM] *= PROBLEM_WEIGHT
    if section in odds:
        odds[section] *= UNDER_A_HEADING * (
            IN_ITS_LIST if sentence.is_listed or section is Nature.GOAL else 1
        )
    if previous in odds:
        odds[previous] *= AFTER_ITS_LIKE
    if named and previous is not Nature.PROBLEM and section is not Nature.PROBLEM:
        odds[Nature.FACT] *= AFTER_ITS_LIKE
    if any(each.is_money for each in found):
        odds[natures.CHAT] /= 10
        odds[Nature.DENIAL] /= 3
        if not named and not cues.PRICE.search(plain):
            odds[Nature.PROBLEM] *= 2
    elif cues.MEETING.search(plain) and not found:
        odds[natures.CHAT] *= 2 if cues.TROUBLE.search(plain) else 10
    if not (cues.NEGATION.search(plain) or cues.WELL.search(plain) or section is Nature.DENIAL):
        odds[Nature.DENIAL] /= 3
    if (
        not cues.WISH.search(plain)
        and not cues.IMPROVES.search(plain)
        and section is not Nature.GOAL
    ):
        odds[Nature.GOAL] /= 6
    best = max(odds, key=odds.__getitem__)
    return None if best == natures.CHAT else Nature(best), odds[best] / sum(odds.values())


def _is_decided(span: Span, sentence: Sentence, today: date, chance: float) -> bool:
    if not cues.AGREED.search(span.plain) and not deadlines.find(span, today):
        return False
    task = decisions.read(span, today, sentence.speaker)
    if re.search(r"\b(?:nao|so)\b", span.plain[:40]):
        return task.is_certain and chance > 0.1
    return task.is_certain and (chance > 0.01 or bool(task.owner and task.due))

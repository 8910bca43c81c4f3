"""A sentence that adds to the item before it: a problem's figure, or a decision's owner."""

import re
from dataclasses import replace

from consultor.rules.items import Nature
from consultor.rules.listening import (
    amounts,
    causes,
    clauses,
    cues,
    decisions,
    facts,
    verbs,
)
from consultor.rules.listening.drafts import Drafts
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.spans import Span


def details(drafts: Drafts, span: Span, sentence: Sentence) -> bool:
    """Whatever is given an owner is a decision."""
    last = drafts.items[-1] if drafts.items else None
    if last is None or sentence.line - last.sentence.line > 2 or last.ready:
        return False
    more = decisions.detail(span, drafts.today, sentence.speaker)
    if more is None or (last.task is None and not span.plain.startswith("resp")):
        return False
    known = last.task or decisions.read(last.span, drafts.today)
    task = replace(known, owner=known.owner or more.owner, due=known.due or more.due)
    if task != known and drafts.extend(last, span):
        last.nature, last.task = Nature.DECISION, task
    return True


def figures(drafts: Drafts, span: Span, sentence: Sentence) -> bool:
    """Whether a sentence only gives the figure of what came before, which then quotes it too."""
    return any(adds(drafts, span, sentence) for adds in (_costs, _adds_a_figure, _goes_on))


def _costs(drafts: Drafts, span: Span, sentence: Sentence) -> bool:
    """ "O plantão fatura 14 mil. Só que custa 22 mil" is one problem."""
    last = drafts.last(Nature.FACT, sentence, reach=0)
    if last is None or not facts.runs_at_a_loss(last.span.through(span)):
        return False
    shared = causes.topics(span.text) & causes.topics(last.span.text) - causes.OF_A_SUM
    is_the_same = shared or cues.REFERS_BACK.match(span.plain) or not _has_a_subject(span)
    if not (is_the_same or clauses.is_set_against(span)) or not drafts.extend(last, span):
        return False
    last.nature = Nature.PROBLEM
    return True


def _adds_a_figure(drafts: Drafts, span: Span, sentence: Sentence) -> bool:
    """ "Isso dá uns 6 mil por mês" belongs to the problem before it."""
    found = amounts.find(span)
    if not found or (cues.EARNS.search(span.plain) and not cues.TROUBLE.search(span.plain)):
        return False
    if re.search(r"\b(?:somos|contamos com)\b", span.plain):
        return False
    reach = 4 if sentence.speaker else 2 if sentence.is_nested or not sentence.is_listed else 0
    last = drafts.last(Nature.PROBLEM, sentence, reach=reach)
    if last is None and cues.TROUBLE.search(span.plain):
        last = drafts.last(Nature.FACT, sentence, reach=0)
        last = None if last and last.ready else last
    if last is None:
        return False
    own = (
        causes.topics(span.text)
        - causes.OF_A_SUM
        - causes.topics(" ".join(a.span.text for a in found if a.is_money))
    )
    is_sum = any(each.is_money for each in found)
    if is_sum and amounts.has_money(last.span) and (own or not cues.REFERS_BACK.match(span.plain)):
        return False
    is_close = sentence.line == last.sentence.line or sentence.is_nested or sentence.speaker
    is_vague = last.span.size < 6 and not verbs.finite(last.span.plain.replace(" é ", " "))
    is_shared = own & causes.topics(last.span.text) or is_vague
    is_shared = is_shared or (
        is_sum
        and (not amounts.find(last.span) or sentence.span.plain.startswith(("ai ", "dai ")))
        and not _has_a_subject(span)
        and (len(own) < 2 or sentence.line == last.sentence.line)
    )
    is_shared = is_shared or (is_sum and causes.is_its_cost(span, last.span))
    is_same_bullet = sentence.is_listed and (
        sentence.line == last.sentence.line or sentence.is_nested
    )
    belongs = not own or bool(is_close and cues.REFERS_BACK.match(span.plain))
    if (
        not belongs
        and is_close
        and (is_shared or is_same_bullet)
        and not cues.ALSO.search(sentence.span.plain)
    ):
        is_more = is_sum or not amounts.find(last.span)
        belongs = is_more and drafts.judge(span, sentence)[0] is Nature.PROBLEM
    others = (Nature.GOAL, Nature.DECISION, Nature.DENIAL)
    if not belongs or drafts.judge(span, sentence)[0] in others:
        return False
    given = causes.inside(span)
    if not drafts.extend(last, given[0] if given and amounts.find(given[0]) else span):
        return False
    last.nature = Nature.PROBLEM
    if given and not given[2] and not given[1].plain.endswith("disso"):
        drafts.add(Nature.CAUSE, given[1], sentence)
    return True


def _goes_on(drafts: Drafts, span: Span, sentence: Sentence) -> bool:
    """One bullet is one problem, and so are a problem's bare name and the sentence after it."""
    last = drafts.last(Nature.PROBLEM, sentence, reach=0)
    if (
        last is None
        or (amounts.has_money(span) and amounts.has_money(last.span))
        or cues.ALSO.search(sentence.span.plain)
    ):
        return False
    is_a_name = last.span.size < 5 and not verbs.finite(last.span.plain)
    is_an_entry = sentence.is_listed and sentence.section is Nature.PROBLEM
    if not (is_a_name or is_an_entry) or not amounts.find(span) or causes.inside(span):
        return False
    return drafts.judge(span, sentence)[0] is Nature.PROBLEM and drafts.extend(last, span)


def _has_a_subject(span: Span) -> bool:
    """Besides "a gente", or a sum."""
    verb = verbs.finite(span.plain)
    head = span.cut(0, verb[0].start()) if verb else span
    return bool(causes.topics(head.text) - causes.OF_A_SUM)

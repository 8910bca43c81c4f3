"""A reply with its question, and a suspicion with what became of it."""

import re
from collections.abc import Callable
from dataclasses import replace

from consultor.rules.items import Nature
from consultor.rules.listening import (
    amounts,
    causes,
    clauses,
    cues,
    facts,
    negation,
)
from consultor.rules.listening.drafts import LONGEST_QUOTE, Draft, Drafts
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.negation import Denies
from consultor.rules.listening.spans import Span

# Reads what is left of a reply as a sentence of its own.
Read = Callable[[Sentence], None]


def pairs(drafts: Drafts, question: Sentence, reply: Sentence, read: Read) -> bool:
    """A bare answer means nothing without its question, so it is quoted with it."""
    asked, span = question.span.after(cues.OPENING), reply.span.after(cues.OPENING)
    if not question.is_asked:
        return _rules_out(drafts, question, reply, read)
    if re.fullmatch(r"por ?que(?: \w+){0,2}|(?:qual )?(?:o motivo|a causa)", asked.plain):
        drafts.cause(causes.opening(span) or span, reply)
        return True
    if named := facts.answered(asked, span, drafts.firm):
        drafts.items.append(Draft(Nature.FACT, span, reply, ready=[named]))
        return True
    return _says_no(drafts, asked, reply, read)


def _rules_out(drafts: Drafts, supposed: Sentence, reply: Sentence, read: Read) -> bool:
    """ "Suspeitei de desvio. A contagem mostrou que não" is one denial."""
    last = drafts.items[-1] if drafts.items else None
    own = last if last and last.sentence.span == supposed.span else None
    if (
        not negation.SUPPOSES.search(supposed.span.plain)
        or reply.line - supposed.line > (2 if reply.speaker else 0)
        or amounts.find(supposed.span)
        or (own and own.nature in (Nature.DECISION, Nature.STEP))
        or (own and own.nature is Nature.DENIAL and not negation.only_supposes(own.span.plain))
    ):
        return False
    at = len(drafts.items) - 1
    if not _says_no(drafts, supposed.span.after(cues.OPENING), reply, read):
        said = reply.span.after(cues.OPENING)
        is_only_raised = len(clauses.cut(supposed.span)) == 1
        if not (own and is_only_raised) or drafts.judge(said, reply)[0] is not Nature.DENIAL:
            return False
        read(reply)
    if own:
        del drafts.items[at]
    return True


def _says_no(drafts: Drafts, asked: Span, reply: Sentence, read: Read) -> bool:
    said = negation.answer(asked.plain, reply.span.plain)
    if said is None or len(asked.through(reply.span)) > LONGEST_QUOTE:
        return False
    nature = Nature.PROBLEM if said is Denies.A_NEED else Nature.DENIAL
    no, *more = reply.span.split(clauses.JOINT)
    rest = more[0].through(reply.span) if more else None
    if rest and nature is Nature.DENIAL and drafts.grouper.is_news(rest, reply):
        drafts.add(nature, asked.through(no), reply).is_a_reply = True
        read(replace(reply, span=rest))
    else:
        drafts.add(nature, asked.through(reply.span), reply).is_a_reply = True
    return True

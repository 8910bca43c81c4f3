"""Raising the hypotheses that a message calls for."""

from consultor.rules import actions, strategy
from consultor.rules.brief import Brief, Item, Source
from consultor.rules.catalog import DOMAIN_NAMES, Cause
from consultor.rules.planner import wording
from consultor.rules.planner.draft import Draft
from consultor.rules.strategy import assumptions, causes, cues

MOST_ADDED = 2


def news(brief: Brief, source: Source) -> list[Item]:
    """What the message being answered added."""
    return [item for item in brief.of(source) if item.id < 0]


def suspected(brief: Brief) -> list[Cause]:
    return [cause for _, cause in strategy.standing(brief) if cause]


def exist(brief: Brief) -> bool:
    return any(not assumptions.label_of(item.text) for item in brief.of(Source.HYPOTHESIS))


def has_a_lead(brief: Brief) -> bool:
    said = brief.of(Source.STATEMENT)
    return any(cues.is_complaint(item.text) for item in said) or any(
        causes.is_specific(cause, said) for cause in causes.cued(brief, said)
    )


def open_up(draft: Draft) -> bool:
    """Raise the first hypotheses, and say whether there are any."""
    brief = draft.brief
    found = strategy.likely_causes(brief, None)
    if not found:
        return _from_own_words(draft)
    count = len({cause.domain for cause in found})
    draft.say(wording.fronts(brief.company, count) if has_a_lead(brief) else wording.NOTHING_SAID)
    _present(draft, found, brief.of(Source.STATEMENT))
    return True


def widen(draft: Draft) -> bool:
    """Add those that the message points to, or else say where its words went."""
    brief = draft.brief
    said, known = news(brief, Source.STATEMENT), suspected(brief)
    complaints = [item for item in said if cues.is_complaint(item.text)]
    heard = causes.cued(brief, said)
    covered = {item.domain for item in brief.of(Source.HYPOTHESIS)}
    opened = [d for d in dict.fromkeys(i.domain for i in complaints) if d and d not in covered]
    found = [cause for domain in opened for cause in strategy.likely_causes(brief, domain)]
    pointed = causes.cued(brief, complaints)[:MOST_ADDED]
    pointed += [cause for cause in heard if causes.is_specific(cause, said)][:MOST_ADDED]
    for cause in pointed:
        if not causes.repeats(cause, [*known, *found]) and cause.domain not in opened:
            found.append(cause)
    if found:
        draft.say(wording.more_hypotheses(len(found)))
        _present(draft, found, said)
    elif backed := [
        (i, c) for c in heard if c in known for i in said if c in causes.cued(brief, [i])
    ]:
        draft.say(wording.reinforces(*backed[0]))
    elif said and not news(brief, Source.FACT):
        draft.say(wording.heard((complaints or said)[0]))
    return bool(found)


def _present(draft: Draft, found: list[Cause], said: list[Item]) -> None:
    heard = causes.cued(draft.brief, draft.brief.of(Source.STATEMENT))
    for domain in dict.fromkeys(cause.domain for cause in found):
        own = [cause for cause in found if cause.domain is domain]
        ids = {n for cause in own for n in strategy.support(cause.statement, domain, draft.brief)}
        why = [item for item in said if item.id in ids]
        typical = [cause for cause in own if why and cause not in heard]
        draft.say(wording.front(domain, why, own, typical))
    draft.suspect(found)


def _from_own_words(draft: Draft) -> bool:
    """With every typical cause rejected, a complaint itself is what there is to look into."""
    raised = {item.text for item in draft.brief.evidence}
    for item in reversed(draft.brief.of(Source.STATEMENT)):
        text = wording.unexplained(item)
        if cues.is_complaint(item.text) and text not in raised:
            area = DOMAIN_NAMES[item.domain] if item.domain else ""
            draft.do(actions.Diagnose(area, hypotheses=(text,)))
            draft.suppose(text, item.domain)
            draft.say(text)
            return True
    draft.say(wording.NO_CAUSE_LEFT)
    return False

"""The typical causes that fit what the client said."""

from collections import Counter
from collections.abc import Sequence

from consultor.rules.brief import Brief, Item, Source, Status
from consultor.rules.catalog import Cause, Domain
from consultor.rules.strategy import assumptions, cues

FEWEST, MOST = 2, 3
MOST_SUPPORT = 4
# A cue of this many words is specific enough to count outside the domain that was complained of.
SPECIFIC = 2
SHARED_CUES = 2


def domains(brief: Brief) -> list[Domain]:
    """The domains in play, the most talked about first."""
    suspected = [item.domain for item in brief.of(Source.HYPOTHESIS) if item.domain]
    found = _complained_of(brief) + suspected or [c.domain for c in likely_causes(brief, None)]
    return list(dict.fromkeys(found))


def likely_causes(brief: Brief, domain: Domain | None) -> list[Cause]:
    """Depends on what was said and rejected, and not on the hypotheses already raised."""
    said = brief.of(Source.STATEMENT)
    in_play = [domain] if domain else _complained_of(brief)
    heard = cued(brief, said)
    measured = {item.method for item in brief.of(Source.COMPUTED) if item.method}
    chosen = []
    for each in in_play:
        fitting = [cause for cause in heard if cause.domain is each][:MOST]
        typical = [c for c in _open(brief) if c.domain is each and not repeats(c, fitting)]
        typical.sort(key=lambda cause: (_is_denied(cause, said), cause.method not in measured))
        chosen += fitting + typical[: max(FEWEST - len(fitting), 0)]
    if domain is None:
        others = [c for c in heard if c.domain not in in_play and is_specific(c, said)]
        chosen += others[:FEWEST]
    if chosen or domain:
        return chosen
    calm = {item.domain for item in said if cues.is_reassurance(item.text)}
    first_of_each: dict[Domain, Cause] = {}
    for cause in sorted(heard + _open(brief), key=lambda cause: cause.domain in calm):
        first_of_each.setdefault(cause.domain, cause)
    return list(first_of_each.values())[:MOST]


def cued(brief: Brief, said: Sequence[Item]) -> list[Cause]:
    """The causes that these statements point to, best first; the sector's win a tie."""
    scores = [(sum(_weight(cause, item) for item in said), cause) for cause in _open(brief)]
    heard = [(score, cause) for score, cause in scores if score]
    ranked = [
        pair for n, pair in enumerate(heard) if not repeats(pair[1], [c for _, c in heard[:n]])
    ]
    return [cause for _, cause in sorted(ranked, key=lambda pair: -pair[0])]


def repeats(cause: Cause, others: Sequence[Cause]) -> bool:
    """Whether one of the others is this same cause, as a sector's restates a generic one."""
    return any(
        other == cause
        or (
            (other.domain, other.method) == (cause.domain, cause.method)
            and len(set(other.cues) & set(cause.cues)) >= SHARED_CUES
        )
        for other in others
    )


def is_specific(cause: Cause, said: Sequence[Item]) -> bool:
    return any(cues.strength(cue, item.text) >= SPECIFIC for cue in cause.cues for item in said)


def support(hypothesis: str, domain: Domain | None, brief: Brief) -> list[int]:
    """What was said that points to a hypothesis, or for a model's, the complaints in its domain."""
    if assumptions.label_of(hypothesis):
        return []
    cause, subjects = brief.cause(hypothesis), cues.roots(hypothesis)
    said = [i for i in brief.of(Source.STATEMENT, Source.FACT) if not cues.is_reassurance(i.text)]
    scores = {
        item: _weight(cause, item) if cause else len(subjects & cues.roots(item.text)) // SPECIFIC
        for item in said
    }
    direct = sorted((item for item in said if scores[item]), key=lambda item: -scores[item])
    if cause or direct:
        # A typical cause that nothing points to must not borrow the client's words.
        return [item.id for item in direct[:MOST_SUPPORT]]
    general = [i for i in said if domain and i.domain is domain and cues.is_complaint(i.text)]
    return [item.id for item in general[:MOST_SUPPORT]]


def standing(brief: Brief) -> list[tuple[Item, Cause | None]]:
    """The hypotheses that were not rejected: confirmed first, then heard, then the graver."""
    said = brief.of(Source.STATEMENT)

    def rank(pair: tuple[Item, Cause | None]) -> tuple[bool, bool, int]:
        item, cause = pair
        is_heard = cause is not None and any(_weight(cause, each) for each in said)
        priority = cause.gravity * cause.urgency * cause.trend if cause else 0
        return item.status is not Status.CONFIRMED, not is_heard, -priority

    return sorted(((i, brief.cause(i.text)) for i in brief.of(Source.HYPOTHESIS)), key=rank)


def _complained_of(brief: Brief) -> list[Domain]:
    said = brief.of(Source.STATEMENT)
    counts = Counter(i.domain for i in said if i.domain and cues.is_complaint(i.text))
    # Nobody sends a spreadsheet about an area that gives no trouble.
    counts.update(item.domain for item in brief.of(Source.COMPUTED) if item.domain and item.method)
    return [domain for domain, _ in counts.most_common()]


def _open(brief: Brief) -> list[Cause]:
    found = (brief.cause(item.text) for item in brief.evidence if item.status is Status.REJECTED)
    rejected = [cause for cause in found if cause]
    return [cause for cause in brief.adapter.causes if not repeats(cause, rejected)]


def _weight(cause: Cause, item: Item) -> int:
    """One loose word counts only inside the cause's own domain."""
    found = [cues.strength(cue, item.text) for cue in cause.cues]
    is_elsewhere = item.domain not in (None, cause.domain) or item.source is Source.FACT
    return sum(each for each in found if each >= SPECIFIC or not is_elsewhere)


def _is_denied(cause: Cause, said: Sequence[Item]) -> bool:
    calm = [cues.roots(item.text) for item in said if cues.is_reassurance(item.text)]
    return any(wanted and wanted <= each for wanted in map(cues.roots, cause.cues) for each in calm)

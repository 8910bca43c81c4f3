"""Which computed figures answer a KPI, and which bear on a typical cause."""

from consultor.rules.brief import Brief, Item, Source
from consultor.rules.catalog import Cause, Kpi
from consultor.rules.strategy import cues, methods

# These rank whatever a sheet holds, so having run one says nothing about its subject.
GENERIC = frozenset({"pareto", "abc", "lead_time"})
_ANY_MEASURE = cues.roots("taxa índice total média")


def answers(item: Item, kpi: Kpi, brief: Brief) -> bool:
    """A KPI's method only helps to compute it: the result must also name it."""
    if not item.method:
        return bool(item.label) and methods.kpi(brief, item.label) == kpi
    if item.method != kpi.method:
        return False
    playbook = brief.playbook(item.method)
    names = [item.label, *(playbook.aliases if playbook else ()), *dict(item.figures)]
    covered = cues.roots(" ".join(names))
    wanted = (cues.roots(name) - _ANY_MEASURE for name in (kpi.name, *kpi.aliases))
    return any(roots and roots <= covered for roots in wanted)


def measuring(kpi: Kpi | None, brief: Brief) -> list[Item]:
    return [item for item in brief.of(Source.COMPUTED) if kpi and answers(item, kpi, brief)]


def testing(cause: Cause | None, brief: Brief) -> list[Item]:
    """The results of the cause's own method, and those that measure its KPI."""
    if cause is None:
        return []
    measured = measuring(methods.kpi(brief, cause.kpi), brief)
    return [
        item
        for item in brief.of(Source.COMPUTED)
        if item in measured or (item.method == cause.method and item.method not in {"", *GENERIC})
    ]


def behind(hypotheses: set[int], brief: Brief) -> list[int]:
    """The computed evidence that a card on these hypotheses cites."""
    held = (item for item in brief.of(Source.HYPOTHESIS) if item.id in hypotheses)
    return [found.id for item in held for found in testing(brief.cause(item.text), brief)]

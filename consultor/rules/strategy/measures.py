"""Which computed figures answer a KPI, and which bear on a typical cause."""

from consultor.rules.analyses import vocabulary
from consultor.rules.brief import Brief, Item, Source
from consultor.rules.catalog import Cause, Kpi
from consultor.rules.items import Nature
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
    if item.label.startswith(vocabulary.PAYABLES):
        # The playbook's other names, and the usual KPIs, are all about collecting.
        return vocabulary.side([kpi.name, kpi.formula]) == "payable"
    playbook = brief.playbook(item.method)
    names = [item.label, *(playbook.aliases if playbook else ()), *dict(item.figures)]
    covered = cues.roots(" ".join(names))
    wanted = (cues.roots(name) - _ANY_MEASURE for name in (kpi.name, *kpi.aliases))
    return any(roots and roots <= covered for roots in wanted)


def measuring(kpi: Kpi | None, brief: Brief) -> list[Item]:
    return [item for item in brief.of(Source.COMPUTED) if kpi and answers(item, kpi, brief)]


def _has_its_subject(item: Item) -> bool:
    """Whether a result is about what its method's playbook is."""
    return item.method not in {"", *GENERIC} and not item.label.startswith(vocabulary.PAYABLES)


def _testing(cause: Cause | None, brief: Brief) -> list[Item]:
    """The results of the cause's own method, and those that measure its KPI."""
    if cause is None:
        return []
    measured = measuring(methods.kpi(brief, cause.kpi), brief)
    return [
        item
        for item in brief.of(Source.COMPUTED)
        if item in measured or (item.method == cause.method and _has_its_subject(item))
    ]


def behind(cited: set[int], brief: Brief) -> list[int]:
    """The computed evidence that bears on a card's hypotheses and problems."""
    held = (item for item in brief.of(Source.HYPOTHESIS) if item.id in cited)
    found = [each.id for item in held for each in _testing(brief.cause(item.text), brief)]
    troubles = cues.roots(" ".join(p.text for p in brief.said(Nature.PROBLEM) if p.id in cited))
    for result in brief.of(Source.COMPUTED):
        playbook = brief.playbook(result.method) if _has_its_subject(result) else None
        if playbook and any(set() < cues.roots(tag) <= troubles for tag in playbook.tags):
            found.append(result.id)
    return found

"""What weighs most in a case."""

from collections import Counter

from consultor.rules.brief import Brief, Source
from consultor.rules.catalog import Domain
from consultor.rules.items import Nature
from consultor.rules.strategy import areas, cues


def resting_on(hypothesis: str, brief: Brief) -> list[int]:
    """The problems and causes that a person's or a model's hypothesis speaks of."""
    subjects, told = cues.roots(hypothesis), brief.said(Nature.PROBLEM, Nature.CAUSE)
    shared = {item.id: len(subjects & cues.roots(item.text)) for item in told}
    return [number for number, count in shared.items() if count == max(shared.values()) > 0]


def domains(brief: Brief) -> list[Domain]:
    """The domains in play, the most complained of first."""
    counts = Counter(i.domain or areas.domain_of(i.text) for i in brief.said(Nature.PROBLEM))
    # Nobody sends a spreadsheet about an area that gives no trouble.
    counts.update(item.domain for item in brief.of(Source.COMPUTED) if item.method)
    suspected = (item.domain for item in brief.of(Source.HYPOTHESIS))
    found = (*(domain for domain, _ in counts.most_common()), *suspected)
    return list(dict.fromkeys(filter(None, found)))

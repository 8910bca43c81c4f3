"""What weighs most in a case."""

from collections import Counter
from decimal import Decimal

from consultor.rules.brief import Brief, Item, Source
from consultor.rules.catalog import Domain
from consultor.rules.items import REAIS, Nature, Period
from consultor.rules.strategy import areas, cues

_IN_A_YEAR = {Period.DAY: 365, Period.WEEK: 52, Period.MONTH: 12, Period.QUARTER: 4}


def monthly(item: Item) -> Decimal:
    """Only for ordering: a sum with no period counts as a year's."""
    if item.quantity is None or item.quantity.unit != REAIS:
        return Decimal(0)
    return item.quantity.amount * _IN_A_YEAR.get(item.quantity.period or Period.YEAR, 1) / 12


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

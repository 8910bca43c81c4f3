"""The KPIs that suit an engagement."""

from balcao.core.text.normalising import words
from consultor.rules.brief import Brief, Source
from consultor.rules.catalog import Domain, Kpi
from consultor.rules.strategy import cues, denials, priorities

MOST_KPIS = 5


def kpi(brief: Brief, name: str) -> Kpi | None:
    """By name or alias: exactly, or as the longest one inside `name`, or as the first around it."""
    letters, wanted = "".join(words(name)), cues.roots(name)
    names = [(n, each) for each in brief.adapter.kpis for n in (each.name, *each.aliases)]
    if exact := [each for n, each in names if letters and "".join(words(n)) == letters]:
        return exact[0]
    rooted = [(known, each) for n, each in names if (known := cues.roots(n))]
    if inside := [pair for pair in rooted if pair[0] <= wanted]:
        return max(inside, key=lambda pair: len(pair[0]))[1]
    return next((each for known, each in rooted if wanted and wanted <= known), None)


def likely_kpis(brief: Brief) -> list[Kpi]:
    """Those that would confirm or reject the hypotheses, then one for each domain in play."""
    suspected = filter(None, (brief.cause(item.text) for item in brief.of(Source.HYPOTHESIS)))
    allowed = [
        k for k in brief.adapter.kpis if not denials.rules_out(f"{k.name} {k.formula}", brief)
    ]
    found = [each for cause in suspected if (each := kpi(brief, cause.kpi)) and each in allowed]
    for domain in priorities.domains(brief) or Domain:
        if not any(each.domain is domain for each in found):
            found += [each for each in allowed if each.domain is domain][:1]
    return list({each.name: each for each in found}.values())[:MOST_KPIS]

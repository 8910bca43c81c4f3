"""The KPIs and playbooks that suit an engagement."""

from balcao.core.text.normalising import words
from consultor.rules.brief import Brief
from consultor.rules.catalog import Kpi, Playbook
from consultor.rules.keywords import Document, Index
from consultor.rules.strategy import causes, cues

MOST_KPIS = 5
MOST_PLAYBOOKS = 5
MOST_RETRIEVED = 2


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
    """Those that would confirm or reject the hypotheses, or else the domains' own."""
    suspected = [cause for _, cause in causes.standing(brief) if cause]
    found = [kpi(brief, c.kpi) for c in suspected or causes.likely_causes(brief, None)]
    for domain in causes.domains(brief):
        if not any(each and each.domain is domain for each in found):
            found.append(next((k for k in brief.adapter.kpis if k.domain is domain), None))
    return list({each.name: each for each in found if each}.values())[:MOST_KPIS]


def playbooks(brief: Brief, text: str) -> list[Playbook]:
    """The one named, those about what was said, the hypotheses' own, then the sector's."""
    known = brief.playbooks
    by_method = {each.method: each for each in known}
    index = Index(
        [Document(" ".join([p.title, *p.aliases, *p.tags]), p.applicability) for p in known]
    )
    suspected = [cause for _, cause in causes.standing(brief) if cause]
    in_play = (*causes.domains(brief), None)
    usual = [by_method[method] for method in brief.adapter.methods if method in by_method]
    found = [
        brief.playbook(text),
        *(known[match.position] for match in index.search(text)[:MOST_RETRIEVED]),
        *(by_method.get(c.method) for c in suspected or causes.likely_causes(brief, None)),
        *(each for each in (*usual, *known) if each.category in in_play),
    ]
    return list({each.method: each for each in found if each}.values())[:MOST_PLAYBOOKS]

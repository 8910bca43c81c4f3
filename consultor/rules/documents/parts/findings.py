"""The findings: in a summary, as the sections of a diagnosis, and as the slides of a deck."""

from balcao.core.text import figures, prose
from balcao.core.text.normalising import words
from consultor.rules.brief import Item
from consultor.rules.documents import wording
from consultor.rules.documents.case import Case, Finding
from consultor.rules.documents.parts.drafting import cite, listed, point, ref, show
from consultor.rules.documents.structure import Point, Section, Shown, literal
from consultor.rules.items import Nature
from consultor.rules.queries.running import METHOD

MOST_TYPICAL, MOST_ON_A_SLIDE = 3, 5
# A typical cause is offered for this many words of the client's, so stock never outweighs them.
WORDS_A_SUGGESTION = 70
_NO_PROBLEM = "Nenhum problema foi relatado e nada foi calculado até aqui."


def summary(case: Case) -> list[Section]:
    known = [each.stake for each in case.findings if each.stake]
    text = "" if case.findings else _NO_PROBLEM
    if len({stake.is_monthly for stake in known}) > 1:
        text = "Em ordem de peso em um ano."
    points = [_headline(each, "") for each in case.findings]
    return [Section(title="", text=text, points=points, exhibits=[show(Shown.STAKES)])]


def explained(case: Case) -> list[Section]:
    """After a summary, which quotes every problem, only those with more to say come back."""
    # Unless it was asked for by name, a heading over these headings would say nothing.
    is_asked = bool(case.order.sections)
    sections, rest = [Section(title="")], []
    for each in case.findings:
        if _has_more(each, case):
            exhibits = [show(Shown.CHART, each.item), show(Shown.FIGURES, each.item)]
            points, title = _details(each, case), ref(each.item, "gist")
            points = [cite(each.item), *points] if case.order.sections else points
            sections.append(
                Section(title=title, is_subsection=is_asked, points=points, exhibits=exhibits)
            )
        elif case.order.sections:
            rest.append(cite(each.item))
    others = {"Outros problemas": rest, "Outras causas apontadas": map(cite, case.loose_causes)}
    if case.order.sections:
        others["Hipóteses"] = _unfounded(case)
    return sections + [
        Section(title=title, is_subsection=is_asked, points=list(points))
        for title, points in others.items()
    ]


def to_check(case: Case) -> list[Section]:
    """With no amount or no cause at all, it asks for them about the first problem."""
    unsure = _unconfirmed(case)
    if case.order.sections and not _unfounded(case):
        return listed([*unsure, *map(cite, case.hypotheses)])
    problems = [each for each in case.findings if not each.is_computed]
    gaps = {
        "quanto custa por mês": not any(each.stake for each in case.findings),
        "por que acontece": not (case.loose_causes or any(each.causes for each in problems)),
    }
    asked = " e ".join(gap for gap, is_open in gaps.items() if is_open)
    opened = [point(f"{asked}?", ref(each.item, "gist")) for each in problems[:1] if asked]
    if opened and len(case.findings) == 1:
        opened = [point(f"{prose.capital(asked)}?")]
    return listed([*unsure, *_unfounded(case), *opened])


def _unconfirmed(case: Case) -> list[Point]:
    """Counted and not quoted: most are denials, and a denied cause is never named."""
    count = len(case.brief.said(Nature.DOUBT))
    if count > 1:
        return [point(f"{count} relatos, ainda por confirmar, ficaram fora deste documento.")]
    return [point("Um relato, ainda por confirmar, ficou fora deste documento.")] * count


def overview(case: Case) -> list[Section]:
    """The deck's summary. A single finding needs none."""
    found = case.findings
    if len(found) < 2:
        return [Section(title="", text="" if found else _NO_PROBLEM)]
    kind = "achados" if case.computed else "problemas"
    title = f"{len(found)} {kind} pedem atenção"
    if found[0].stake:
        title = f"O maior dos {len(found)} {kind} vale {ref(found[0].item, 'stake')}"
    monthly = [each for each in found if each.stake and each.stake.is_monthly]
    charted = monthly if len(monthly) > 1 else [f for f in found if f.stake and f not in monthly]
    rest = [each for each in found if len(charted) < 2 or each not in charted]
    # Beside a chart, only what has an amount that the chart cannot show.
    rest = [each for each in rest if each.stake] if len(charted) > 1 else rest
    points = [_headline(each, "gist") for each in rest[:MOST_ON_A_SLIDE]]
    return [Section(title=title, points=points, exhibits=[show(Shown.STAKES)])]


def slides(case: Case) -> list[Section]:
    """Problems of which nothing more is known are listed, as a slide would only repeat each."""
    bare = [each for each in case.findings if not _has_more(each, case)]
    drawn = [_slide(each, case) for each in case.findings if each not in bare]
    plural = "s" * (len(bare) > 1)
    others = f"{f'Outro{plural} problema' if drawn else 'Problema'}{plural} relatado{plural}"
    groups = {others: [each.item for each in bare], "Outras causas apontadas": case.loose_causes}
    return drawn + [
        Section(title=title, points=list(map(cite, items[start : start + MOST_ON_A_SLIDE])))
        for title, items in groups.items()
        for start in range(0, len(items), MOST_ON_A_SLIDE)
    ]


def _slide(finding: Finding, case: Case) -> Section:
    item, stake, gist = finding.item, finding.stake, case.gist(finding.item)
    title, points = ref(item, "gist"), _details(finding, case)
    if stake and not finding.is_computed and not _states_money(gist, finding):
        title += f": {ref(item, 'stake')}"
    shown = " ".join([gist, *(cause.text for cause in finding.causes)])
    if not finding.is_computed and len(wording.topics(item.text) - wording.topics(shown)) > 3:
        points.insert(0, point(ref(item)))
    exhibit = Shown.FIGURES if item.figures and not item.chart else Shown.CHART
    if item.method == METHOD:
        # An answer's sentence may not name every filter of its question.
        points.insert(0, point(literal(item.formula), "Consulta"))
    elif exhibit is Shown.FIGURES:
        points = []
    elif finding.is_computed and not item.figures:
        points.insert(0, point(ref(item)))
    return Section(title=title, points=points, exhibits=[show(exhibit, item)])


def _states_money(title: str, finding: Finding) -> bool:
    quantity, said = finding.item.quantity, figures.amounts(title)
    sides = {amount for _, amount in finding.stake.sides} if finding.stake else set()
    return bool(sides & said) or (quantity is not None and quantity.amount in said)


def _headline(finding: Finding, view: str) -> Point:
    is_priced = finding.stake and not finding.is_computed
    return point(ref(finding.item, view), ref(finding.item, "stake") if is_priced else "")


def _has_more(finding: Finding, case: Case) -> bool:
    offered = any(each in _offered(case) for each in finding.hypotheses)
    told = finding.stake or finding.causes or finding.decisions
    return bool(finding.is_computed or told or offered)


def _details(finding: Finding, case: Case) -> list[Point]:
    item = finding.item
    points = [point(ref(item, "rest"))] if "\n" in item.text and finding.is_computed else []
    if finding.stake and not finding.is_computed:
        points.append(point(ref(item, "working"), "Em jogo"))
    points += [point(ref(cause), "Causa") for cause in finding.causes]
    hypotheses = [each for each in finding.hypotheses if each in _offered(case)]
    points += map(cite, hypotheses)
    points.append(point(ref(item, "actions"), "Ação"))
    remedies = [] if finding.decisions else list(filter(None, map(case.remedy, hypotheses)))
    return [*points, *(point(literal(remedy), "Sugestão") for remedy in remedies[:1])]


def _unfounded(case: Case) -> list[Point]:
    """The hypotheses that rest on no problem."""
    tied = [item for each in case.findings for item in each.hypotheses]
    return [cite(item) for item in _offered(case) if item not in tied]


def _offered(case: Case) -> list[Item]:
    """Every hypothesis about this firm, and a few typical ones where the client gave no cause."""
    own = [item for item in case.hypotheses if not case.is_typical(item)]
    if not case.findings:
        return case.hypotheses
    tied = [item for each in case.findings for item in each.hypotheses]
    unexplained = [
        each.hypotheses[0] for each in case.findings if each.hypotheses and not each.causes
    ]
    loose = [item for item in case.hypotheses if item not in tied]
    typical = [item for item in (*unexplained, *loose) if item not in own]
    told = sum(len(words(each.text)) for each in case.findings)
    return [*own, *typical[: min(max(told // WORDS_A_SUGGESTION, 1), MOST_TYPICAL)]]

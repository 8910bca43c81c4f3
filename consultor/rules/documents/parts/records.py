"""Sections that report the evidence as it stands. Any document can be asked for them."""

import re

from balcao.core.text.normalising import shorten
from consultor.rules.brief import Item, Source
from consultor.rules.catalog import GENERIC
from consultor.rules.documents import wording
from consultor.rules.documents.case import REVENUE, Case
from consultor.rules.documents.parts.drafting import cite, listed, point, ref, show
from consultor.rules.documents.structure import Point, Section, Shown, literal
from consultor.rules.items import Nature
from consultor.rules.kinds import Kind
from consultor.rules.strategy import assumptions

MOST, MOST_QUESTIONS, MOST_STEPS, STEP_LENGTH = 6, 3, 12, 300
_NUMBERED = re.compile(r"^\s*(?:\d{1,2}[.)]|[-•*])\s+(.+)", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-ZÀ-Ú])|\n\s*\n")


def firm(case: Case) -> list[Section]:
    """The whole firm before its parts. Only the anamnesis lists what has no name or figure."""
    facts = sorted(case.facts, key=lambda fact: (bool(fact.subject), fact.key != REVENUE))
    if case.order.kind is Kind.ANAMNESIS or case.order.sections:
        sector = case.brief.adapter
        guess = [point(literal(sector.name), "Setor")] if sector.sector != GENERIC else []
        is_said = any(fact.label == "Setor" for fact in facts)
        return listed([*guess * (not is_said), *map(cite, facts)])
    figures = [
        fact for fact in facts if fact.quantity or (fact.key and re.search(r"\d", fact.text))
    ]
    title = f"{literal(case.brief.company.strip()) or 'A empresa'} em números"
    if case.revenue and not case.brief.company.strip():
        title = f"Uma empresa que fatura {ref(case.revenue, 'stake')}"
    return [Section(title=title, points=list(map(cite, figures[:MOST])))]


def told(case: Case) -> list[Section]:
    points = []
    for each in case.findings:
        if not each.is_computed:
            points += [point(ref(each.item), "Problema")]
            points += [point(ref(cause), "Causa") for cause in each.causes]
    return listed([*points, *(point(ref(each), "Outra causa") for each in case.loose_causes)])


def denied(case: Case) -> list[Section]:
    return listed(map(cite, case.brief.said(Nature.DENIAL)))


def decided(case: Case) -> list[Section]:
    return listed(map(cite, case.brief.said(Nature.DECISION)))


def narrated(case: Case) -> list[Section]:
    return listed(point(ref(e), literal(e.subject)) for e in case.brief.said(Nature.STEP))


def goals(case: Case) -> list[Section]:
    return listed(map(cite, [*case.brief.said(Nature.GOAL), *case.brief.of(Source.GOAL)]))


def plan(case: Case) -> list[Section]:
    """The board, under the goals that it serves."""
    aims = [point(ref(item), "Meta") for item in case.brief.said(Nature.GOAL)]
    aims += map(cite, case.brief.of(Source.GOAL))
    return [Section(title="", points=aims, exhibits=[show(Shown.ROADMAP)])]


def results(case: Case) -> list[Section]:
    return listed(map(cite, case.computed))


def hypotheses(case: Case) -> list[Section]:
    return listed(map(cite, case.hypotheses))


def indicators(case: Case) -> list[Section]:
    said = [each.item for each in case.findings if each.item.quantity]
    points = [point(ref(item, "gist"), ref(item, "stake")) for item in said]
    return listed([*map(cite, case.computed), *points, *map(_request, case.requests)])


def data(case: Case) -> list[Section]:
    return listed(map(_request, case.requests))


def risks(case: Case) -> list[Section]:
    priced = [each.item for each in case.findings if each.stake]
    points = [point(ref(item, "working"), ref(item, "gist")) for item in priced]
    points += [cite(each.item) for each in case.findings if not each.stake]
    return listed(points or map(cite, case.hypotheses), "O que continua se nada mudar.")


def questions(case: Case) -> list[Section]:
    """What the client's own account leaves open, then the sector's first questions."""
    problems = [each for each in case.findings if not each.is_computed]
    points = list(map(cite, case.brief.said(Nature.DOUBT)))
    for each in problems:
        gaps = {"quanto custa": not each.stake, "por que acontece": not each.causes}
        if asked := " e ".join(gap for gap, is_open in gaps.items() if is_open):
            points.append(point(f"{asked}?", ref(each.item, "gist")))
    known = {*case.brief.facts, *(fact.label for fact in case.facts)}
    stock = [
        point(literal(question.text))
        for question in case.brief.adapter.questions
        if question.domain is None
        and not known & {question.fact, question.label}
        and case.allows(question.text)
    ]
    return listed([*points[:MOST], *stock[: max(MOST_QUESTIONS - len(points), 0)]])


def method(case: Case) -> list[Section]:
    """Each step of a method, with what the client said that bears on it."""
    playbook = case.playbook
    if playbook is None:
        return []
    steps = _NUMBERED.findall(playbook.content)
    steps = steps if len(steps) > 1 else _SENTENCE_END.split(playbook.content)
    steps = [step for step in steps if step.strip() and case.allows(step)]
    if sum(step.rstrip().endswith(".") for step in steps) * 2 > len(steps):
        # Among sentences, a few words with no full stop are a heading.
        steps = [step for step in steps if step.rstrip().endswith(".") or len(step.split()) > 4]
    rows, used = [], list[Item]()
    for step in steps[:MOST_STEPS]:
        found = [item for item in case.bearing_on(step) if item not in used][:2]
        used += found
        rows.append([literal(shorten(step, STEP_LENGTH)), "; ".join(map(ref, found))])
    points = [point(literal(playbook.formula), "Fórmula")] if playbook.formula else []
    if playbook.columns and not any(item.method == playbook.method for item in case.computed):
        points.append(point(literal(wording.spreadsheet(playbook.columns)), "Dados a enviar"))
    text = f"Os {MOST_STEPS} primeiros de {len(steps)} passos." * (len(steps) > MOST_STEPS)
    if not used:
        return [Section(title="", text=text, points=[*(point(row[0]) for row in rows), *points])]
    table = [["O que o método pede", "O que o cliente disse"], *rows]
    return [Section(title="", text=text, points=points, table=table)]


def application(case: Case) -> list[Section]:
    playbook = case.playbook
    about = " ".join([playbook.title, playbook.applicability, *playbook.tags]) if playbook else ""
    found = [item for item in case.computed if playbook and item.method == playbook.method]
    found += [item for item in case.bearing_on(about) if case.finding(item.id)]
    found = list(dict.fromkeys(found)) or [each.item for each in case.findings]
    return listed(map(cite, found[:MOST]), "Por onde começar a aplicar o método.")


def about(title: str, case: Case) -> list[Section]:
    """A section known only by its name."""
    held = [item for item in case.hypotheses if wording.overlap(title, item.text)]
    return listed(map(cite, [*case.bearing_on(title), *held][:MOST]))


def topic(case: Case) -> list[Section]:
    """What a document of no known kind has on its title."""
    (found,) = about(case.order.title, case)
    lacking = "Nada do que foi levantado trata deste tema. Segue o que se sabe da empresa."
    return [found if found.points else Section(title="", text=lacking)]


def memo(case: Case) -> list[Section]:
    """It reports rows as they are, and gives no figure for data not yet sent."""
    wanted = case.order.evidence
    assumed = [item for item in case.brief.of(Source.HYPOTHESIS) if assumptions.label_of(item.text)]
    said = case.brief.of(Source.FACT, Source.STATEMENT)
    computed, said, held, requests, aims = (
        [item for item in items if not wanted or item.id in wanted]
        for items in (
            *(case.computed, said, [*case.hypotheses, *assumed]),
            *(case.requests, case.brief.of(Source.GOAL)),
        )
    )
    if not (computed or said or held or requests or aims):
        gone = "Tudo o que este memorando registrava foi descartado ou já foi respondido."
        return [Section(title="Situação", text=gone if wanted else "")]
    sections = [Section(title="Números apurados")]
    for item in computed:
        points = [point(ref(item)), point(ref(item, "rest"))]
        exhibits = [show(Shown.CHART, item), show(Shown.FIGURES, item)]
        title = literal(item.label) or "Resultado"
        sections.append(Section(title=title, is_subsection=True, points=points, exhibits=exhibits))
    sections += [Section(title="O que o cliente informou", points=list(map(cite, said)))]
    sections += [Section(title="Hipóteses"), *(_hypothesis(item, case) for item in held)]
    lead = "Ainda não há valor: ele será calculado quando a planilha chegar."
    sections.append(Section(title="Dados a enviar", text=lead * bool(requests)))
    for item in requests:
        lines = {"Fórmula": item.formula, "Colunas a enviar": "; ".join(item.columns) or item.text}
        points = [point(literal(text), label) for label, text in lines.items() if text]
        sections.append(Section(title=ref(item, "gist"), is_subsection=True, points=points))
    return [*sections, Section(title="Metas e cenários", points=list(map(cite, aims)))]


def _hypothesis(item: Item, case: Case) -> Section:
    cause = case.brief.cause(item.text)
    basis = [case.items[each] for each in item.based_on if each in case.items]
    points = [point(wording.standing(item), "Situação")]
    points += [point(ref(each), "Base") for each in basis if each.nature is not Nature.DENIAL]
    if cause and case.is_typical(item) and case.allows(cause.check):
        points.append(point(literal(cause.check), "Como verificar"))
    return Section(title=ref(item), is_subsection=True, points=points)


def _request(item: Item) -> Point:
    return point(literal(", ".join(item.columns) or item.text), ref(item, "gist"))

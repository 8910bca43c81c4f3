"""The tables and pictures that are drawn from the case and the board as they are now."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from balcao.core.text import prose
from consultor.rules import markup
from consultor.rules.analyses.spec import Chart, Point, Unit
from consultor.rules.analyses.wording import stored
from consultor.rules.brief import Item
from consultor.rules.documents import blocks, board, flows, stakes, wording
from consultor.rules.documents.case import Finding
from consultor.rules.documents.printing import Printer
from consultor.rules.documents.structure import Score, Section, Shown, referred
from consultor.rules.items import REAIS
from consultor.rules.kinds import Kind, Style
from consultor.rules.pictures import Bone, Fishbone
from consultor.rules.process import END, HEADER, NOBODY, Process

MOST_BARS, MOST_NEXT, MOST_ON_A_SLIDE = 8, 3, 6
_NO_WORK = "Ainda não há o que distribuir: nenhum processo foi narrado e o quadro está vazio."
# What a step acts on: "compra a verdura na feira".
_OBJECT = re.compile(
    r"\b(?:[oa]s?|uma?) (.+?)(?= (?:n[oa]s?|em|com|para|pra|p/|pel[oa]|por|ao|à|e)\b|[,.;]|$)"
)


@dataclass(frozen=True)
class Request:
    printer: Printer
    section: Section
    items: list[Item]
    process: Process | None


def _stakes(request: Request) -> list[str]:
    """Only amounts of one kind share a chart."""
    known = [(each.item, each.stake) for each in request.printer.case.findings if each.stake]
    for is_monthly, title in ((True, "Em jogo por mês"), (False, "Valores em jogo")):
        bars = [(wording.label(e), s.amount, e.id) for e, s in known if s.is_monthly is is_monthly]
        if len(bars) > 1:
            title = " · ".join(filter(None, [title, request.printer.case.brief.company.strip()]))
            return [request.printer.place(_bars(title, Unit.MONEY, bars[:MOST_BARS]))]
    return []


def _chart(request: Request) -> list[str]:
    printer, drawn = request.printer, []
    for item in request.items:
        finding = printer.case.finding(item.id)
        if item.chart:
            drawn.append(printer.place(Chart.model_validate(item.chart)))
        elif finding and finding.stake and finding.stake.sides:
            bars = [(name, amount, item.id) for name, amount in finding.stake.sides]
            compared = " e ".join(name.lower() for name, _ in finding.stake.sides)
            title = f"{wording.label(item)}: {compared}"
            drawn.append(printer.place(_bars(title, Unit.MONEY, bars)))
        elif (
            finding
            and printer.case.order.kind is Kind.DECK
            and finding in printer.case.findings[:1]
        ):
            drawn.append(_cost_of_waiting(finding, printer))
    return drawn


def _cost_of_waiting(finding: Finding, printer: Printer) -> str:
    """Drawn for the dearest problem alone: on every slide it would be the same picture."""
    stake = finding.stake
    if not stake or not stake.is_monthly:
        return ""
    bars = [(f"Em {n} meses", stake.amount * n, finding.item.id) for n in (3, 6, 12)]
    return printer.place(_bars(f"Se nada mudar, a {stake}", Unit.MONEY, bars))


def _bars(title: str, unit: Unit, bars: Sequence[tuple[str, Decimal | int, int | None]]) -> Chart:
    points = [
        Point(label=label, value=stored(value, unit), key=f"evidence:{item}" if item else "")
        for label, value, item in bars
    ]
    return Chart(kind="bar", title=title, unit=unit, points=points)


def _figures(request: Request) -> list[str]:
    drawn = []
    for item in request.items:
        rows = [
            (blocks.escape(label), blocks.link(value, item.id, index))
            for index, (label, value) in enumerate(item.figures)
        ]
        if request.printer.case.order.kind is Kind.DECK:
            drawn.append(blocks.table(("Indicador", "Valor"), rows[:MOST_ON_A_SLIDE]))
            continue
        notes = {"Origem": item.origin, "Fórmula": item.formula}
        lines = [blocks.labelled(k, blocks.link(v, item.id)) for k, v in notes.items() if v]
        drawn += [blocks.table(("Indicador", "Valor"), rows), blocks.bullets(lines)]
    return drawn


def _schedule(printer: Printer, jobs: Sequence[board.Job]) -> str:
    """A plan on which nothing has moved needs no column to say so."""
    has_moved = any(job.card.state != board.TO_DO for job in jobs)
    rows = [
        (
            printer.task(job),
            blocks.escape(job.card.owner),
            job.when,
            board.COLUMNS[job.card.state] * has_moved,
            _measure(job),
        )
        for job in jobs
    ]
    return blocks.table(("Ação", "Responsável", "Prazo", "Situação", "Medida"), rows, keep=3)


def _measure(job: board.Job) -> str:
    """It cites the pinned query, so that a document is withheld if those figures are retracted."""
    if (standing := job.card.measure) is None:
        return ""
    if standing.evidence is None:
        return blocks.escape(standing.sentence)
    return blocks.link(standing.sentence, standing.evidence)


def _roadmap(request: Request) -> list[str]:
    return [_schedule(request.printer, request.printer.jobs)]


def _next(request: Request) -> list[str]:
    jobs = [job for job in request.printer.jobs if not job.card.is_done]
    return [_schedule(request.printer, jobs[:MOST_NEXT])]


def _action_plan(request: Request) -> list[str]:
    """With every question answered it takes two tables, so as to fit a page."""
    printer, jobs = request.printer, request.printer.jobs
    first, second = ("O quê", "Quem", "Quando", "Situação"), ("Por quê", "Onde", "Como", "Quanto")
    heads = [
        (printer.task(job), blocks.escape(job.card.owner), job.when, board.COLUMNS[job.card.state])
        for job in jobs
    ]
    pairs = [(head, _details(job, printer)) for head, job in zip(heads, jobs, strict=True)]
    unknown = [name.lower() for n, name in enumerate(second) if not any(b[n] for _, b in pairs)]
    if len(unknown) > 1:
        drawn = [blocks.table((*first, *second), [(*a, *b) for a, b in pairs], keep=4)]
    else:
        rows = [(a[0], *b) for a, b in pairs if any(b)]
        drawn = [blocks.table(first, heads, keep=4), blocks.table((first[0], *second), rows)]
    measured = [(printer.task(job), _measure(job)) for job in jobs if job.card.measure]
    drawn += [blocks.table((first[0], "Medida"), measured)] if measured else []
    drawn.append(f"Falta combinar: {prose.listing(unknown)}." if unknown else "")
    covered = {each.item.id for job in jobs for each in job.findings}
    left = [printer.gist(f.item) for f in printer.case.findings if f.item.id not in covered]
    remedies = [] if jobs else filter(None, map(printer.case.remedy, printer.case.hypotheses))
    left += [blocks.labelled("Sugestão", blocks.escape(remedy)) for remedy in remedies]
    title = blocks.heading("Achados sem cartão ligado" if jobs else "O que pede ação", 3)
    return [
        *(drawn if jobs else ["O quadro ainda não tem ações."]),
        *([title, blocks.bullets(left)] if left else []),
    ]


def _details(job: board.Job, printer: Printer) -> tuple[str, str, str, str]:
    """Why, where, how and how much, as far as anyone has said."""
    items, decision = [each.item for each in job.findings], job.decision
    why = "; ".join(map(printer.gist, items))
    if job.hypothesis and not why:
        why = f"{wording.standing(job.hypothesis)}: {printer.whole(job.hypothesis)}"
    where = next((item.subject for item in (decision, *items) if item and item.subject), "")
    price = decision.quantity if decision else None
    cost = ""
    if decision and price and price.unit == REAIS:
        cost = blocks.link(stakes.counted(price), decision.id)
    elif at_stake := [printer.stake(each.item) for each in job.findings if each.stake]:
        cost = f"Em jogo: {at_stake[0]}"
    how = job.card.description
    rejected = (e for e in printer.case.brief.evidence if e.id not in printer.case.items)
    if any(wording.holds(how, e.text) for e in rejected) or (
        job.remedy and not printer.case.allows(how)
    ):
        how = ""
    return why, blocks.escape(prose.capital(where)), printer.prose(how), cost


def _raci(request: Request) -> list[str]:
    printer, rows = request.printer, []
    for told in flows.narrated(printer.case):
        steps = flows.as_is(told).steps
        lanes = ["", *(blocks.escape(s.lane) * (s.lane != NOBODY) for s in steps), ""]
        for step, before, own, after in zip(steps, lanes, lanes[1:], lanes[2:], strict=False):
            others = (each * (each != own) for each in (before, after))
            rows.append((blocks.link(step.name, int(step.id)), own, "", *others))
    notes = ["Quem executa vem do processo narrado e do quadro. Falta dizer quem aprova."]
    if rows:
        notes.append(
            "Sugestão: consultar quem faz a etapa anterior e informar quem faz a seguinte."
        )
    rows += [(printer.task(job), blocks.escape(job.card.owner)) for job in printer.jobs]
    header = ("Atividade", "R: executa", "A: aprova", "C: é consultado", "I: é informado")
    return [blocks.table(header, rows, keep=5), " ".join(notes)] if rows else [_NO_WORK]


def _steps(request: Request) -> list[str]:
    """The process that is drawn, then any other that was narrated, each by itself."""
    printer = request.printer
    drawn = [_step_table(request.process, printer)] if request.process else []
    order, narrated = printer.case.order, flows.narrated(printer.case)
    if order.style is Style.TO_BE and narrated and request.process:
        if request.process == flows.as_is(narrated[0]):
            drawn.append("Nenhuma decisão acrescenta uma etapa: o fluxo ainda é o de hoje.")
        elif any(step.name.startswith(flows.NEW) for step in request.process.steps):
            drawn.append("As etapas novas vêm das decisões. A posição de cada uma é sugestão.")
    elif not order.subject:
        for other in map(flows.as_is, narrated[1:]):
            title = blocks.escape(f"Outro processo, fora do diagrama: {other.name}")
            drawn += [blocks.heading(title, 3), _step_table(other, printer)]
    return drawn


def _step_table(process: Process, printer: Printer) -> str:
    codes = {step.id: f"E{n}" for n, step in enumerate(process.steps, 1)} | {END: "Fim"}
    told = {str(item.id): item for item in printer.case.items.values() if item.nature}
    rows = []
    for step in process.steps:
        item = told.get(step.id)
        name = blocks.link(step.name, item.id) if item else printer.prose(step.name)
        ways = (": ".join(filter(None, [way.label.strip(), codes[way.to]])) for way in step.next)
        rows.append(
            (codes[step.id], name, blocks.escape(step.lane), blocks.escape("; ".join(ways)))
        )
    return blocks.table(HEADER, rows)


def _sipoc(request: Request) -> list[str]:
    """A row a step: each takes over from the one before, and hands on to the one after."""
    narrated = flows.narrated(request.printer.case)
    steps = flows.as_is(narrated[0]).steps if narrated else []
    lanes = ["", *(blocks.escape(step.lane) for step in steps), ""]
    things = [""]
    for step in steps:
        found = _OBJECT.search(step.name)
        things.append(blocks.link(prose.capital(found[1]), int(step.id)) if found else things[-1])
    rows = [
        (
            *(lanes[n], things[n]),
            f"{lanes[n + 1]}: {blocks.link(prose.mid_sentence(step.name), int(step.id))}",
            *(things[n + 1], lanes[n + 2]),
        )
        for n, step in enumerate(steps)
    ]
    header = ("S: fornecedor", "I: entrada", "P: processo", "O: saída", "C: cliente")
    return [blocks.table(header, rows, keep=5)]


def _fishbone(request: Request) -> list[str]:
    printer, bones = request.printer, dict[str, list[str]]()
    for point in request.section.points:
        if cause := _short(point.text.partition(" → ")[0], printer):
            bones.setdefault(_short(point.label, printer), []).append(cause)
    effect = _short(request.section.text, printer) or _short(request.section.title, printer)
    drawn = [Bone(category=category, causes=causes) for category, causes in bones.items()]
    return [printer.place(Fishbone(title=effect, bones=drawn))] if drawn else []


def _short(text: str, printer: Printer) -> str:
    """A line as a picture shows it."""
    return markup.to_text(printer.line(re.sub(r"\{(\d+)\}", r"{\1.gist}", text)))


def ranking(scores: Sequence[Score], printer: Printer) -> list[str]:
    rows, bars = [], []
    for each in sorted(scores, key=lambda each: -each.gravity * each.urgency * each.trend):
        if text := printer.line(each.text):
            notes = (each.gravity, each.urgency, each.trend)
            product, cited = notes[0] * notes[1] * notes[2], referred(each.text)[:1]
            item = printer.case.items[cited[0]] if cited else None
            rows.append((text, *map(str, (*notes, product))))
            label = wording.label(item) if item else markup.to_text(text)
            bars.append((label, product, item.id if item else None))
    chart = _bars("Prioridade sugerida (G × U × T)", Unit.COUNT, bars[:MOST_BARS])
    table = blocks.table(("Problema", "G", "U", "T", "G × U × T"), rows)
    return [table, printer.place(chart) if len(bars) > 1 else ""]


DRAW: dict[Shown, Callable[[Request], list[str]]] = {
    Shown.STAKES: _stakes,
    Shown.CHART: _chart,
    Shown.FIGURES: _figures,
    Shown.ROADMAP: _roadmap,
    Shown.NEXT: _next,
    Shown.ACTION_PLAN: _action_plan,
    Shown.RACI: _raci,
    Shown.STEPS: _steps,
    Shown.SIPOC: _sipoc,
    Shown.FISHBONE: _fishbone,
}

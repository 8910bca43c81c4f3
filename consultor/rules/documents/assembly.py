"""The two things done with a document of any kind: fill it by rule, and render it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from consultor.rules import markup
from consultor.rules.brief import Brief, Source
from consultor.rules.documents import blocks, exhibits, flows, outline
from consultor.rules.documents.case import Case
from consultor.rules.documents.printing import Printer
from consultor.rules.documents.structure import Document, Section
from consultor.rules.kinds import TITLES, Kind, Order, Style
from consultor.rules.process import Process

_NOTHING_YET = "Nada foi levantado sobre isto ainda. É preciso ouvir quem responde pelo tema."
_SOURCES = {
    Source.FACT: "relato do cliente",
    Source.STATEMENT: "relato do cliente",
    Source.HYPOTHESIS: "hipótese da consultoria",
    Source.GOAL: "proposta da consultoria",
}


@dataclass(frozen=True)
class Rendered:
    markdown: str
    process: Process | None
    cited: frozenset[int]
    charts: list[Mapping[str, Any]]


def build(order: Order, brief: Brief) -> Document:
    """It does not read the board, which only `render` prints."""
    case = Case(order, brief)
    sections = []
    for part in outline.parts(case):
        written = part.write(case) or [Section(title="")]
        sections += [
            each.model_copy(update={"title": each.title or part.title}) for each in written
        ]
    return Document(sections=sections)


def render(order: Order, content: Document, brief: Brief) -> Rendered:
    printer = Printer(Case(order, brief))
    process = _process(content, printer) if order.kind is Kind.PROCESS_MAP else None
    asked = {part.title for part in outline.parts(printer.case)} if order.sections else set()
    is_deck = order.kind is Kind.DECK
    # Each section's heading, whether it was asked for by name, and its blocks.
    drawn: list[tuple[str, bool, list[str]]] = []
    for section in content.sections:
        title = printer.line(section.title)
        body = _body(section, printer, process) if title else []
        if section.is_subsection and drawn and not is_deck:
            drawn[-1][2].extend([blocks.heading(title, 3), *body] if body else [])
        elif title:
            body += _source(title, body, section, printer) if is_deck and body else []
            drawn.append((blocks.heading(title, 2), section.title in asked, body))
    text = [
        block
        for heading, is_asked, body in drawn
        if body or is_asked
        for block in (heading, *(body or [_NOTHING_YET]))
    ]
    name, company = order.title.strip() or TITLES[order.kind], brief.company.strip()
    # A cover with no title of its own leads with the client.
    if is_deck and company and name == TITLES[order.kind]:
        name, company = company, name
    byline = " · ".join(filter(None, [company, f"{brief.today:%d/%m/%Y}"]))
    top = blocks.heading(blocks.escape(name), 1)
    markdown = "\n\n".join(
        [top, blocks.paragraph(blocks.escape(byline)), *(text or [_NOTHING_YET])]
    )
    return Rendered(f"{markdown}\n", process, frozenset(markup.cited(markdown)), printer.charts)


def _process(content: Document, printer: Printer) -> Process | None:
    is_proposal, narrated = printer.case.order.style is Style.TO_BE, flows.narrated(printer.case)
    if narrated and not is_proposal:
        return flows.as_is(narrated[0])
    if content.process:
        return content.process
    if narrated:
        return flows.to_be(narrated[0], printer.jobs)
    flow = flows.typical(printer.case)
    if flow is None:
        return None
    return flow.to_be if is_proposal else flow.as_is


def _body(section: Section, printer: Printer, process: Process | None) -> list[str]:
    points = ((printer.line(each.label), printer.line(each.text)) for each in section.points)
    header, *rows = [list(map(printer.line, row)) for row in section.table] or [[]]
    body = [
        blocks.paragraph(printer.line(section.text)),
        blocks.bullets(blocks.labelled(label, text) for label, text in points if text),
        blocks.table(header, [row for row in rows if row and row[0]]),
        *exhibits.ranking(section.scores, printer),
    ]
    for exhibit in section.exhibits:
        items = [
            printer.case.items[each] for each in exhibit.evidence if each in printer.case.items
        ]
        body += exhibits.DRAW[exhibit.shows](exhibits.Request(printer, section, items, process))
    return list(filter(None, body))


def _source(title: str, body: list[str], section: Section, printer: Printer) -> list[str]:
    """A slide's last line."""
    ids = markup.cited(" ".join([title, *body]))
    ids += [each for exhibit in section.exhibits for each in exhibit.evidence]
    names: dict[str, int] = {}
    for item in filter(None, map(printer.case.items.get, ids)):
        name = (
            _SOURCES.get(item.source)
            or item.origin.partition(";")[0].rstrip(".")
            or "cálculo da consultoria"
        )
        names.setdefault(name, item.id)
    links = "; ".join(blocks.link(name, item) for name, item in names.items())
    return [f"Fonte: {links or 'consultoria'}."]

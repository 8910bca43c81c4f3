"""A writer's line as inline Markdown: each reference printed from the evidence, and linked."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from balcao.core.text import figures
from consultor.rules.analyses import wording as numbers
from consultor.rules.brief import Item, Source
from consultor.rules.documents import blocks, board, stakes, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import REFERENCE
from consultor.rules.items import PERCENT, Nature
from consultor.rules.pictures import Drawable

_DISPUTED = " (a confirmar: foi informado outro valor)"
_UNSURE = " (a confirmar se é um problema)"
# A quotation or a figure that a writer typed out.
_CLAIM = re.compile(
    r"“[^”]+”|\"[^\"]+\"|(?<![\w/.,])(?:R\$ ?)?\d+(?:[.,]\d+)*(?![\w/])"
    r"(?: ?%| mil(?:hão|hões)?\b)?"
)


class Printer:
    """Prints one document, and keeps the charts that it placed."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.charts: list[Mapping[str, Any]] = []

    @cached_property
    def jobs(self) -> list[board.Job]:
        return board.jobs(self.case)

    def line(self, text: str) -> str:
        """Empty when a reference in it has nothing to print."""
        printed, start = [], 0
        for found in REFERENCE.finditer(text):
            piece = self._reference(found) if found["id"] else "{"
            if not piece:
                return ""
            printed += [self.prose(text[start : found.start()]), piece]
            start = found.end()
        return "".join([*printed, self.prose(text[start:])]).strip()

    def prose(self, text: str) -> str:
        """Free text, in which a figure or a quotation that is in the evidence links to it."""
        printed, start = [], 0
        for found in _CLAIM.finditer(text):
            if source := self._source(found[0], text):
                printed += [blocks.escape(text[start : found.start()])]
                printed += [blocks.link(found[0], *source)]
                start = found.end()
        return "".join([*printed, blocks.escape(text[start:])])

    def place(self, picture: Drawable) -> str:
        """The paragraph that shows a picture. Empty when the document has it already."""
        stored = picture.model_dump(mode="json")
        if stored in self.charts:
            return ""
        self.charts.append(stored)
        return f"[{blocks.escape(picture.title)}](#chart-{len(self.charts) - 1})"

    def task(self, job: board.Job) -> str:
        title = wording.clause(job.card.title) or job.card.title
        if job.decision:
            return blocks.link(title, job.decision.id)
        return self.prose(title) + (" (sugestão)" if job.is_suggestion else "")

    def action(self, job: board.Job) -> str:
        state = "" if job.card.state == board.TO_DO else board.COLUMNS[job.card.state].lower()
        details = ", ".join(filter(None, [job.card.owner.strip(), job.when, state]))
        return self.task(job) + (f" ({blocks.escape(details)})" if details else "")

    def whole(self, item: Item) -> str:
        if item.source in (Source.HYPOTHESIS, Source.GOAL, Source.REQUEST):
            return blocks.link(wording.clause(item.text), item.id)
        text = wording.clause(wording.headline(item))
        if item.source is Source.STATEMENT and not item.is_corrected:
            text = f"“{text}”"
        return self._told(text, item)

    def gist(self, item: Item) -> str:
        return self._told(self.case.gist(item), item)

    def stake(self, item: Item) -> str:
        finding = self.case.finding(item.id)
        if finding and finding.stake:
            return blocks.link(str(finding.stake), item.id, finding.stake.figure)
        if item.source is Source.FACT:
            return self._told(stakes.with_period(item), item)
        return blocks.link(stakes.counted(item.quantity), item.id) if item.quantity else ""

    def working(self, item: Item) -> str:
        finding, revenue = self.case.finding(item.id), self.case.revenue
        if not (finding and (stake := finding.stake)):
            return ""
        text = f"{stake} ({stake.working})" if stake.working else str(stake)
        if not stake.is_monthly and not finding.is_computed:
            text += ", sem repetição informada"
        if stake.is_monthly and not stake.working:
            text = f"{stakes.money(stake.in_a_year)} por ano ({stakes.money(stake.amount)} × 12)"
        printed = blocks.link(text, item.id, stake.figure)
        whole = stakes.monthly(revenue.quantity) if revenue else None
        is_a_share = item.quantity is not None and item.quantity.unit == PERCENT
        # A loss above the whole revenue is more likely a misreading than a share worth printing.
        if revenue and whole and stake.is_monthly and stake.amount < whole and not is_a_share:
            share = f"{numbers.percent(stake.amount / whole)} do faturamento"
            printed += f"; {blocks.link(share, revenue.id)}"
        return printed

    def actions(self, item: Item) -> str:
        own = (job for job in self.jobs if any(each.item is item for each in job.findings))
        return "; ".join(self.action(job) for job in own if not job.is_suggestion)

    def rest(self, item: Item) -> str:
        lines = item.text.splitlines()[1:] if item.method else []
        return " ".join(blocks.link(line, item.id) for line in lines if line.strip())

    def _told(self, text: str, item: Item) -> str:
        mark = _UNSURE * (item.nature is Nature.DOUBT) + _DISPUTED * (item.id in self.case.disputed)
        return blocks.link(text, item.id) + mark

    def _reference(self, found: re.Match[str]) -> str:
        item = self.case.items.get(int(found["id"]))
        if item is None:
            return ""
        if found["view"] == "figure":
            index = int(found["index"] or 0)
            return "".join(blocks.link(v, item.id, index) for _, v in item.figures[index:][:1])
        views: dict[str, Callable[[Item], str]] = {
            each.__name__: each
            for each in (self.gist, self.stake, self.working, self.actions, self.rest)
        }
        return views.get(found["view"], self.whole)(item)

    def _source(self, claim: str, around: str) -> tuple[int, int | None] | None:
        """The item that has it. A bare number is anywhere, so it needs a word in common too."""
        told = self.case.brief.of(Source.FACT, Source.STATEMENT, Source.COMPUTED)
        told.sort(key=lambda item: -wording.overlap(around, f"{item.label} {item.text}"))
        if claim[0] in '“"':
            quoted = (e for e in told if not e.is_corrected and wording.holds(e.text, claim))
            return next(((item.id, None) for item in quoted), None)
        wanted = figures.amounts(claim)
        for item in told if wanted else ():
            if claim.isdigit() and not wording.overlap(around, f"{item.label} {item.text}"):
                break
            for index, (_, value) in enumerate(item.figures):
                if wanted <= figures.amounts(value):
                    return item.id, index
            finding = self.case.finding(item.id)
            derived = f"{finding.stake}" if finding and finding.stake else ""
            if wanted <= figures.amounts(f"{item.text}; {derived}"):
                return item.id, None
        return None

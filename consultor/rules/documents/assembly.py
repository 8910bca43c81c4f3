"""The registry of kinds, and the two things done with any of them: fill it, and render it."""

from dataclasses import dataclass
from itertools import pairwise

from pydantic import BaseModel

from balcao.core.text.normalising import words
from consultor.rules.brief import Brief, Source
from consultor.rules.documents import blocks, outline, sections, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.forms.action_plan import ActionPlan
from consultor.rules.documents.forms.anamnesis import Anamnesis
from consultor.rules.documents.forms.diagnosis import Diagnosis
from consultor.rules.documents.forms.general import General
from consultor.rules.documents.forms.gut import Gut
from consultor.rules.documents.forms.icp import Icp
from consultor.rules.documents.forms.ishikawa import Ishikawa
from consultor.rules.documents.forms.memo import Memo
from consultor.rules.documents.forms.okr import Okr
from consultor.rules.documents.forms.process_map import ProcessMap
from consultor.rules.documents.forms.raci import Raci
from consultor.rules.documents.forms.scorecard import Scorecard
from consultor.rules.documents.forms.sipoc import Sipoc
from consultor.rules.documents.sections import Common
from consultor.rules.documents.structure import Citations, Document, Part, Section
from consultor.rules.kinds import TITLES, Kind, Order
from consultor.rules.process import Process

FORMS: dict[Kind, type[Document]] = {
    Kind.DIAGNOSIS: Diagnosis,
    Kind.DECK: Diagnosis,
    Kind.SWOT: General,
    Kind.ANAMNESIS: Anamnesis,
    Kind.ACTION_PLAN: ActionPlan,
    Kind.OKR: Okr,
    Kind.SCORECARD: Scorecard,
    Kind.SIPOC: Sipoc,
    Kind.ISHIKAWA: Ishikawa,
    Kind.GUT: Gut,
    Kind.RACI: Raci,
    Kind.ICP: Icp,
    Kind.PROCESS_MAP: ProcessMap,
    Kind.MEMO: Memo,
    Kind.GENERAL: General,
}
_NOTHING_YET = "Ainda não há registros deste tipo: levante-os com o cliente na próxima conversa."


@dataclass(frozen=True)
class Rendered:
    markdown: str
    process: Process | None
    cited: frozenset[int]


def build(order: Order, brief: Brief) -> Document:
    case, form = Case(order, brief), FORMS[order.kind]
    document = form.draft(case)
    for slot in outline.slots(form, case):
        if isinstance(slot, str):
            document.sections.append(sections.about(slot, case))
        elif isinstance(slot, Common):
            section = sections.common(slot, case)
            if section.points or order.sections:
                document.sections.append(section)
    return document


def render(order: Order, content: BaseModel, brief: Brief) -> Rendered:
    form = FORMS[order.kind]
    if not isinstance(content, form):
        raise TypeError(f"{order.kind} is not rendered from {type(content).__name__}")
    citations = Citations(brief)
    written = {section.title: section for section in content.sections}
    body = []
    for slot in outline.slots(form, Case(order, brief)):
        title = outline.title(slot)
        if isinstance(slot, Part):
            drawn = list(filter(None, slot.draw(content, citations)))
        else:
            drawn = _section(written[title], citations) if title in written else []
        if drawn or order.sections:
            body += [blocks.heading(title, 2), *(drawn or [_NOTHING_YET])]
    text = "\n\n".join(filter(None, body))
    byline = filter(None, [brief.company.strip(), f"{brief.today:%d/%m/%Y}"])
    top = blocks.heading(order.title.strip() or TITLES[order.kind], 1)
    markdown = f"{top}\n\n{blocks.paragraph(' · '.join(byline))}\n\n{text}\n"
    # A memo names its evidence, and must not go stale over rows that it only resembles.
    echoed = set() if order.evidence else _echoed(text, brief)
    return Rendered(markdown, content.diagram(), frozenset(citations.used | echoed))


def _section(section: Section, citations: Citations) -> list[str]:
    citations.of(cited for point in section.points for cited in point.evidence)
    pairs = ((point.label, point.text) for point in section.points)
    return [blocks.paragraph(section.text), blocks.points(pairs)]


def _echoed(text: str, brief: Brief) -> set[int]:
    """Evidence that the prose repeats without citing it: its words, or a figure with its unit."""
    said = words(text)
    plain, pairs = f" {' '.join(said)} ", set(pairwise(said))
    found = set()
    for item in brief.of(*Source):
        own = words(item.text)
        # A bare "12" or "sim" is anywhere, so it counts only beside its label.
        whole = own if len(own) > 1 else words(wording.shown(item))
        nearby = [*pairwise(own), *((word, label) for word in own for label in words(item.label))]
        has_figure = any(a.isdigit() and b.isalpha() and (a, b) in pairs for a, b in nearby)
        if f" {' '.join(whole)} " in plain or has_figure:
            found.add(item.id)
    return found

"""Vetting a model's version of a document. A faulty sentence is dropped."""

import re
from dataclasses import replace

from balcao.core.text.normalising import fold
from consultor.rules import grounding, questions
from consultor.rules.brief import Brief, Source, Status
from consultor.rules.documents import wording
from consultor.rules.documents.structure import Document, Point, Section, own_words, referred
from consultor.rules.items import Nature

_FILLER = re.compile(
    r"\bn/[ad]\b|\b(tbd|lorem ipsum|nao se aplica|nao informad[oa]|xxx+)\b|\[[^]]*(inserir|nome)"
    r"|(^|[:(] ?)a (ser )?(defini|preenche|combina)\w+|\ba (definir|ser definid[oa])\s*([.;)]|$)"
    r"|^(na|nd|null|none|todo|pendente|indefinido|nenhum|nenhuma)\.?$"
)


def check(written: Document, draft: Document, brief: Brief) -> Document:
    """Raises ValueError when nothing that the model wrote can be kept."""
    # The draft's own lines are trusted: a formula's constant is no claim about the client.
    trusted = {line for section in draft.sections for line in _lines(section)}
    # Not the conversation, which still holds what was corrected since.
    known = grounding.sources(replace(brief, history=()))
    standing = {item.id for item in brief.of(*Source) if item.nature is not Nature.DOUBT}
    rejected = [item.text for item in brief.evidence if item.status is Status.REJECTED]
    rejected += [item.text for item in brief.said(Nature.DOUBT)]

    def is_sound(line: str) -> bool:
        own = own_words(line)
        return line in trusted or (
            standing.issuperset(referred(line))
            and not _FILLER.search(fold(own))
            and not any(wording.holds(own, text) for text in rejected)
            and all(grounding.is_grounded(each, known) for each in questions.sentences(own))
        )

    def sound_part(text: str) -> str:
        said = [text] if text in trusted else questions.sentences(" ".join(text.split()))
        return "".join(filter(is_sound, said)).strip()

    sections = [
        section.model_copy(
            update={
                "text": sound_part(section.text),
                "points": [
                    Point(label=p.label, text=kept)
                    for p in section.points
                    if is_sound(p.label) and (kept := sound_part(p.text))
                ],
                "table": [[c if is_sound(c) else "" for c in row] for row in section.table],
                "scores": [score for score in section.scores if is_sound(score.text)],
            }
        )
        for section in written.sections
        if is_sound(section.title)
    ]
    if not sections:
        raise ValueError("no sound section")
    steps = written.process.steps if written.process else []
    is_drawable = all(is_sound(step.name) for step in steps)
    return Document(sections=sections, process=written.process if is_drawable else None)


def _lines(section: Section) -> list[str]:
    points = (text for point in section.points for text in (point.label, point.text))
    cells = (cell for row in section.table for cell in row)
    return [section.title, section.text, *points, *cells, *(s.text for s in section.scores)]

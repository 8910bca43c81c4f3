"""Vetting a model's version of a document. A faulty field falls back to the draft's."""

import re
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel

from balcao.core.text.normalising import fold, words
from consultor.rules import grounding, questions
from consultor.rules.brief import Brief, Source
from consultor.rules.documents import wording
from consultor.rules.documents.case import repeats_rejected
from consultor.rules.documents.structure import Document

Written = TypeVar("Written", bound=BaseModel)

_FILLER = re.compile(
    r"\bn/[ad]\b|\b(tbd|lorem ipsum|nao se aplica|nao informad[oa]|xxx+)\b|\[[^]]*(inserir|nome)"
    r"|(^|[:(] ?)a (ser )?(defini|preenche|combina)\w+|\ba (definir|ser definid[oa])\s*([.;)]|$)"
    r"|^(na|nd|null|none|todo|pendente|indefinido|nenhum|nenhuma)\.?$"
)
# Fields that hold a step's id, which is never shown.
_IDS = frozenset({"id", "to"})
# Where a process, a section or a citation has nothing to add.
_OPTIONAL = frozenset({"evidence", "next", "next.label", "steps.note", "points"})


def check(written: Written, draft: BaseModel, brief: Brief) -> Written:
    """Raises ValueError when nothing that the model wrote can be kept."""
    if not isinstance(written, Document) or not isinstance(draft, type(written)):
        raise ValueError("not the draft's kind of document")
    faulty = written.faults(grounding.sources(brief))
    if [s.title for s in written.sections] != [s.title for s in draft.sections]:
        faulty.add("sections")
    ours, theirs = draft.model_dump(), written.model_dump()
    faulty |= {name for name in ours if not _is_sound(name, theirs[name], ours[name], brief)}
    kept = written.model_copy(update={name: getattr(draft, name) for name in faulty})
    if kept == draft and written != draft:
        raise ValueError(f"faults in {', '.join(sorted(faulty))}")
    return kept


def _is_sound(name: str, value: object, drafted: object, brief: Brief) -> bool:
    if value == drafted:
        return True
    before = [leaf for _, leaf in _leaves(drafted, name) if isinstance(leaf, str)]
    after = [leaf for _, leaf in _leaves(value, name) if isinstance(leaf, str)]
    for card in brief.cards:
        was_listed = any(words(text.replace("(meta)", "")) == words(card.title) for text in before)
        if was_listed and not any(wording.holds(text, card.title) for text in after):
            return False

    # The draft's own sentences are trusted: a formula's constant is no claim about the client.
    trusted = {each.strip() for text in before for each in questions.sentences(text)}
    known, standing = grounding.sources(brief), {item.id for item in brief.of(*Source)}
    for path, leaf in _leaves(value, name):
        field = path.rpartition(".")[2]
        if leaf in ("", []):
            if not any(f".{path}".endswith(f".{optional}") for optional in _OPTIONAL):
                return False
        elif field == "evidence":
            if leaf not in standing:
                return False
        elif isinstance(leaf, str) and field not in _IDS and leaf not in before:
            if not words(leaf) or _FILLER.search(fold(leaf)) or repeats_rejected(leaf, brief):
                return False
            fresh = {each.strip() for each in questions.sentences(" ".join(leaf.split()))}
            if not all(grounding.is_grounded(each, known) for each in fresh - trusted):
                return False
    return True


def _leaves(value: object, path: str) -> Iterator[tuple[str, object]]:
    """Every scalar and empty list, with the dotted names of the fields above it."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, f"{path}.{name}")
    elif isinstance(value, list) and value:
        for inner in value:
            yield from _leaves(inner, path)
    else:
        yield path, value

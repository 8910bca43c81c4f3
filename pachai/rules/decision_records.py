"""Verdicts as a Markdown document, one decision record each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

# Wherever they stand, these can start a tag, a link, an entity, code, emphasis or a table.
_INLINE = re.compile(r"[\\`*_\[\]<>&~|#]")
# At the start of a line, these make a list or a rule, or turn the line above into a heading.
_BLOCK = re.compile(r"^(?:[-+=]|(?P<digits>[0-9]+)[.)])")
_HARD_BREAK = "\\\n"


@dataclass(frozen=True)
class Record:
    number: int
    day: date
    author: str
    pain: str
    value: str
    decision: str = ""
    notes: str = ""
    supersedes: int | None = None
    superseded_by: int | None = None


def document(product: str, records: Sequence[Record]) -> str:
    """In Portuguese, as the verdicts are."""
    blocks = [f"# Registro de decisões: {_line(product)}"]
    for record in records:
        blocks.extend(_blocks(record))
    if not records:
        blocks.append("Nenhum veredito registrado.")
    return "\n\n".join(blocks) + "\n"


def literal(text: str) -> str:
    """Markdown that shows the text as it was typed, in its lines and paragraphs."""
    lines = "\n".join(_line(line) for line in text.splitlines()).strip()
    return "\n\n".join(part.replace("\n", _HARD_BREAK) for part in re.split(r"\n{2,}", lines))


def _line(text: str) -> str:
    escaped = _INLINE.sub(r"\\\g<0>", " ".join(text.split()))
    return _BLOCK.sub(lambda start: f"{start['digits'] or ''}\\{start[0][-1]}", escaped)


def _blocks(record: Record) -> Iterator[str]:
    later, earlier = record.superseded_by, record.supersedes
    facts = {
        "Situação": f"substituído pelo veredito nº {later}" if later else "em vigor",
        "Substitui": f"veredito nº {earlier}" if earlier else "",
        "Data": f"{record.day:%d/%m/%Y}",
        "Autoria": _line(record.author),
    }
    sections = {
        "Dor": record.pain,
        "Valor": record.value,
        "Decisão": record.decision,
        "Notas": record.notes,
    }
    yield f"## Veredito nº {record.number}"
    yield "\n".join(f"- {label}: {fact}" for label, fact in facts.items() if fact)
    for heading, text in sections.items():
        if text:
            yield f"### {heading}\n\n{literal(text)}"

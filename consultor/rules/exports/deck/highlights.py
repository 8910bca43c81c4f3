"""Which paragraphs of a slide are set as large figures, and which as cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from consultor.rules.exports.blocks import Block, Line, Paragraph, glued, plain

MOST_NUMBERS, MOST_CARDS = 4, 5
# In characters: a label, the words under a figure, and those after a bare count.
LONGEST_LABEL, LONGEST_LEGEND, LONGEST_UNIT = 48, 170, 24
# Not the start of a date, a range or a longer amount, which its first part would misstate.
_FIGURE = re.compile(
    r"(?>[-−+]?(?:R\$\s?)?\d+(?:[.,]\d+)*(?:\s?%|\s(?:mil|mi|bi|[mb]ilh(?:ão|ões))\b)?)"
    r"(?![\w/:ºª]|\s?[-–×x+]\s?\d|\s(?:a|e|ou|até|de \w+ de)\s)"
)
_ROUGHLY = re.compile(r"(?:uns|umas|cerca de|quase|mais de)\s")


@dataclass(frozen=True)
class Number:
    label: str
    figure: str
    legend: tuple[str, ...]


@dataclass(frozen=True)
class Card(Paragraph):
    label: str = ""


def find(
    blocks: Sequence[Block], *, prefers_cards: bool = False
) -> tuple[list[Number], list[Block]]:
    """The large figures, and what is left. A short list with labels or quotations is cards."""
    items = [each for each in blocks if isinstance(each, Paragraph) and each.style == "item"]
    is_flat = all(each.marker == "•" and each.depth == 1 for each in items)
    is_of_figures = any(map(_number, items))
    numbers: list[Number] = []
    others: list[Block] = []
    for block in blocks:
        is_open = isinstance(block, Paragraph) and (block.style == "body" or is_flat)
        number = _number(block, may_be_bare=is_of_figures) if is_open else None
        if number and len(numbers) < MOST_NUMBERS:
            numbers.append(number)
        else:
            others.append(block)
    cards = {each: _card(each) for each in items if each in others}
    is_marked = numbers or any(card.label or card.style == "quote" for card in cards.values())
    if is_flat and (is_marked or prefers_cards) and len(cards) <= MOST_CARDS:
        others = [cards.get(each, each) if isinstance(each, Paragraph) else each for each in others]
    return numbers, others


def is_card(block: Block) -> bool:
    return isinstance(block, Card) or (isinstance(block, Paragraph) and block.style == "quote")


def _number(block: Block, *, may_be_bare: bool = False) -> Number | None:
    """As in "**R$ 18 mil** por mês" or "**Em jogo:** R$ 18 mil por mês". Bare, "22 quartos"."""
    if not isinstance(block, Paragraph) or block.style == "quote":
        return None
    line = block.line
    if not line or not (line[0].bold or may_be_bare) or any(span.struck for span in line):
        return None
    label, rest = ("", line) if _FIGURE.match(plain(line)) else _labelled(line)
    if label and (roughly := _ROUGHLY.match(plain(rest))):
        label, rest = f"{label}: {roughly[0].strip()}", _after(rest, roughly.end())
    if not (found := _FIGURE.match(plain(rest))):
        return None
    is_count = not line[0].bold or (label and not re.search(r"[$%]", found[0]))
    if len(plain(rest)) - found.end() > (LONGEST_UNIT if is_count else LONGEST_LEGEND):
        return None
    parts = plain(glued(_after(rest, found.end()))).split("; ")
    return Number(label, found[0], tuple(filter(None, parts)))


def _card(item: Paragraph) -> Card:
    label, line = _labelled(item.line)
    is_quoted = re.fullmatch(r'[“"].*[”"]\.?', plain(line))
    return Card(line, "quote" if is_quoted else "body", label=label)


def _labelled(line: Line) -> tuple[str, Line]:
    end = next((n for n, span in enumerate(line) if not span.bold or span.struck), 0)
    label = plain(line[:end])
    if label.endswith(":") and len(label) <= LONGEST_LABEL:
        return label[:-1], _after(line, len(label))
    return "", line


def _after(line: Line, start: int) -> Line:
    """From this character on, less the punctuation that led up to it."""
    start = len(plain(line)) - len(plain(line)[start:].lstrip(" :;,.·—"))
    spans = []
    for span in line:
        if text := span.text[max(start, 0) :]:
            spans.append(replace(span, text=text))
        start -= len(span.text)
    return tuple(spans)

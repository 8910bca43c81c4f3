"""Markdown as a flat list of blocks, which every writer lays out in its own way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from markdown_it.tree import SyntaxTreeNode

from consultor.rules import markup
from consultor.rules.analyses.spec import Chart

# XML, and so DOCX and XLSX, cannot hold these.
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False


Line = tuple[Span, ...]


@dataclass(frozen=True)
class Heading:
    level: int
    line: Line


@dataclass(frozen=True)
class Paragraph:
    line: Line
    style: Literal["body", "quote", "item"] = "body"
    # A list item's bullet or number, and how deep it is nested.
    marker: str = ""
    depth: int = 0


@dataclass(frozen=True)
class Table:
    # The first is the header.
    rows: Sequence[Sequence[Line]]

    def shares(self) -> list[float]:
        """Each column's part of the width: room for its longest word, and more for more text."""
        weights = []
        for column in zip(*self.rows, strict=True):
            texts = [plain(cell) for cell in column]
            longest = max((len(word) for text in texts for word in text.split()), default=1)
            weights.append(min(longest, 20) + 3 + min(max(map(len, texts)), 100) / 3)
        return [weight / sum(weights) for weight in weights]


Block = Heading | Paragraph | Table


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]
    firm: str = ""
    logo: bytes = b""
    # A process map's BPMN.
    diagram: str = ""
    footer: str = ""
    charts: Sequence[Chart] = ()

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    @property
    def is_wide(self) -> bool:
        return bool(self.diagram) or any(len(table.rows[0]) > 5 for table in self.tables)


def plain(line: Line) -> str:
    return "".join(span.text for span in line)


def legal(text: str) -> str:
    return _ILLEGAL.sub("", text)


def parse(markdown: str) -> list[Block]:
    return list(_blocks(markup.to_tree(markdown), Paragraph(())))


def _blocks(parent: SyntaxTreeNode, like: Paragraph) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Heading(int(node.tag[1]), _line(node))
            case "paragraph":
                yield replace(like, line=_line(node))
                like = replace(like, marker="")
            case "fence" | "code_block":
                yield replace(like, line=(Span(legal(node.content.rstrip())),))
            case "blockquote":
                yield from _blocks(node, replace(like, style="quote", marker=""))
            case "bullet_list" | "ordered_list":
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    marker = "•" if node.type == "bullet_list" else f"{number}."
                    yield from _blocks(item, Paragraph((), "item", marker, like.depth + 1))
            case "table":
                rows = (row for part in node.children for row in part.children)
                yield Table([[_line(cell) for cell in row.children] for row in rows])


def _line(node: SyntaxTreeNode, *, bold: bool = False, italic: bool = False) -> Line:
    if node.type in ("softbreak", "hardbreak"):
        return (Span("\n" if node.type == "hardbreak" else " "),)
    if node.type in ("text", "code_inline"):
        return (Span(legal(node.content), bold, italic),)
    bold, italic = bold or node.type == "strong", italic or node.type == "em"
    line = tuple(span for child in node.children for span in _line(child, bold=bold, italic=italic))
    # Paper has no links to follow.
    if node.type == "link" and (address := str(node.attrs["href"])) != plain(line):
        return (*line, Span(f" ({address})"))
    return line

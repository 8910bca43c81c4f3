"""Markdown as a flat list of blocks, which every writer lays out in its own way."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from markdown_it.tree import SyntaxTreeNode

from consultor.rules import markup, pictures
from consultor.rules.palette import Palette

# XML, and so DOCX and XLSX, cannot hold these.
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False


Line = tuple[Span, ...]
_PLAIN = Span("")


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


@dataclass(frozen=True)
class Figure:
    caption: str
    drawable: pictures.Drawable


Block = Heading | Paragraph | Table | Figure


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]
    firm: str = ""
    logo: bytes = b""
    # A process map's BPMN.
    diagram: str = ""
    footer: str = ""
    palette: Palette = field(default_factory=Palette)

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    @property
    def is_wide(self) -> bool:
        return bool(self.diagram) or any(len(table.rows[0]) > 5 for table in self.tables)


def plain(line: Line) -> str:
    return "".join(span.text for span in line)


def standing(line: Line) -> str:
    """For a place that cannot strike text out, where a struck word would read as if it stood."""
    kept = "".join(span.text for span in line if not span.struck)
    return " ".join(kept.split()) if kept != plain(line) else kept


def glued(line: Line) -> Line:
    """No line ends between an amount and its currency or its sign."""
    return tuple(
        replace(span, text=span.text.replace("R$ ", "R$\xa0").replace("-R$", "−R$"))
        for span in line
    )


def text_of(block: Block) -> str:
    match block:
        case Table(rows):
            return " ".join(plain(cell) for row in rows for cell in row)
        case Figure(caption, drawable):
            return f"{caption} {drawable.model_dump_json()}"
    return plain(block.line)


def legal(text: str) -> str:
    return _ILLEGAL.sub("", text)


def parse(markdown: str, charts: Iterable[Mapping[str, Any]] = ()) -> list[Block]:
    stock = pictures.Stock(charts)
    found = list(_blocks(markup.to_tree(markdown), Paragraph(()), stock))
    return [*found, *(_figure(each) for each in stock.unplaced())]


def _blocks(parent: SyntaxTreeNode, like: Paragraph, stock: pictures.Stock) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Heading(int(node.tag[1]), _line(node))
            case "paragraph" if (number := _placed(node)) is not None and stock.has(number):
                if drawable := stock.take(number):
                    yield _figure(drawable, standing(_line(node)))
            case "paragraph":
                yield replace(like, line=_line(node))
                like = replace(like, marker="")
            case "fence" | "code_block":
                yield replace(like, line=(Span(legal(node.content.rstrip())),))
            case "blockquote":
                yield from _blocks(node, replace(like, style="quote", marker=""), stock)
            case "bullet_list" | "ordered_list":
                for count, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    marker = "•" if node.type == "bullet_list" else f"{count}."
                    yield from _blocks(item, Paragraph((), "item", marker, like.depth + 1), stock)
            case "table":
                rows = (row for part in node.children for row in part.children)
                yield Table([[_line(cell) for cell in row.children] for row in rows])


def _figure(drawable: pictures.Drawable, typed: str = "") -> Figure:
    return Figure(legal(pictures.caption(drawable, typed)), drawable)


def _placed(paragraph: SyntaxTreeNode) -> int | None:
    """The picture of a paragraph that is only a link to it. A tight list's item is not one."""
    match paragraph.children[0].children:
        case [link] if link.type == "link" and not paragraph.hidden:
            return pictures.index(str(link.attrs["href"]))
    return None


def _line(node: SyntaxTreeNode, like: Span = _PLAIN) -> Line:
    if node.type in ("softbreak", "hardbreak"):
        return (Span("\n" if node.type == "hardbreak" else " "),)
    if node.type in ("text", "code_inline"):
        return (replace(like, text=legal(node.content)),) if node.content else ()
    like = Span(
        "",
        like.bold or node.type == "strong",
        like.italic or node.type == "em",
        like.struck or node.type == "s",
    )
    line = tuple(span for child in node.children for span in _line(child, like))
    # Paper has no links to follow, and its reader cannot open those that lead into the console.
    address = str(node.attrs["href"]) if node.type == "link" else ""
    if address and not address.startswith(("/", "#")) and address != plain(line):
        return (*line, Span(f" ({address})"))
    return line

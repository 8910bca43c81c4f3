"""Markdown, from a template, a model or a consultant: as safe HTML, and its links to evidence."""

import re

import nh3
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

# No raw HTML, and no images: a document must not make its reader's browser fetch anything.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.disable("image")
_EVIDENCE = "/console/consultor/evidence/"
# A link to evidence. Brackets in its text are escaped.
CITATION = re.compile(
    rf"(?<!\\)\[(?P<text>(?:\\.|[^\[\]\\])*)\]\({_EVIDENCE}(?P<id>-?\d+)/(?:\?figure=\d+)?\)"
)


def to_html(markdown: str) -> str:
    return nh3.clean(_PARSER.render(markdown), url_schemes={"http", "https", "mailto"})


def to_tree(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_PARSER.parse(markdown))


def to_text(inline: str) -> str:
    """One line of Markdown as it reads."""
    nodes = SyntaxTreeNode(_PARSER.parseInline(inline)).walk()
    return "".join(node.content for node in nodes if node.type in ("text", "code_inline"))


def cited(markdown: str) -> list[int]:
    return [int(found["id"]) for found in CITATION.finditer(markdown)]


def evidence_url(item: int, figure: int | None = None) -> str:
    """Where an item's source opens. `figure` is an index into a computed item's figures, from 0."""
    return f"{_EVIDENCE}{item}/" + ("" if figure is None else f"?figure={figure}")


def without_citations(markdown: str) -> str:
    """The same text for a reader outside the console, who could not follow its links."""
    return CITATION.sub(r"\g<text>", markdown)

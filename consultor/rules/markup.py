"""Markdown, from a template, a model or a consultant, as safe HTML."""

import nh3
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

# No raw HTML, and no images: a document must not make its reader's browser fetch anything.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.disable("image")


def to_html(markdown: str) -> str:
    return nh3.clean(_PARSER.render(markdown), url_schemes={"http", "https", "mailto"})


def to_tree(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_PARSER.parse(markdown))

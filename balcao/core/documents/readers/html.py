"""Web pages, and Markdown by way of HTML."""

import re
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import urljoin

import trafilatura
from lxml.html import HtmlElement, HTMLParser, document_fromstring
from markdown_it import MarkdownIt

from balcao.core.documents import blocks, lines
from balcao.core.documents.blocks import QUESTION, Block, Content, Run, marked, plain, tidy
from balcao.core.text.normalising import words

INLINE = {
    *("abbr", "b", "bdi", "big", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd"),
    *("label", "mark", "q", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "tt"),
    *("u", "var", "wbr"),
}
HEADINGS = {f"h{level}": level for level in range(1, 7)}
# What opens a folded answer.
TOGGLES = ("summary", "dt", "button")

_NO_TEXT = "//script|//style|//template|//noscript|//svg|//iframe|//select|//textarea|//dialog"
_FURNITURE = (
    "//nav|//*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='dialog']"
    "|//*[self::header or self::footer or self::aside]"
    "[not(ancestor::main or ancestor::article or ancestor::section or ancestor::details)]"
    "[not(self::header and .//h1 and not(.//a))]"
    "|//button[not(@aria-expanded or @aria-controls or contains(., '?'))]"
    "[not(parent::h2 or parent::h3 or parent::h4 or parent::h5)]"
)
_FURNITURE_NAME = re.compile(
    r"(?:^| )(?:(?:site|main|page)[-_])?"
    r"(?:menu|navbar|sidebar|footer|rodape|breadcrumbs?|cookies?[-_](?:banner|notice|bar)|cookies)"
    r"(?: |$)"
)
_END = re.compile(r"</(body|html)\s*>", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)


def read(page: str, address: str = "") -> Content:
    root = _parsed(page)
    title = re.split(r" [|–—·-] ", tidy(root.findtext(".//title") or ""))[0]
    named = (
        element
        for element in root.xpath(
            "//body//*[@id or @class][not(.//h1 or .//main or ancestor::main)]"
        )
        if _FURNITURE_NAME.search(f"{element.get('id', '')} {element.get('class', '')}".lower())
    )
    for element in [*root.xpath(f"{_FURNITURE}|//head"), *named]:
        element.drop_tree()
    if main := root.xpath("//main|//*[@role='main']"):
        return Content(_Walk(address).through(main[0]), title)
    found = _Walk(address).through(root)
    return Content(_main_part(found, trafilatura.extract(root, favor_recall=True) or ""), title)


def read_markdown(text: str) -> Content:
    text = _FRONT_MATTER.sub("", "\n".join(text.splitlines()))
    # People leave out the space after the hashes.
    rows = re.sub(r"(?m)^(#{2,6})(?=[^\W\d])", r"\1 ", text).split("\n")
    # Markdown joins a paragraph's lines, unless one ends in two spaces.
    kept = (row if _is_wrapped(row, below) else f"{row}  " for row, below in pairwise([*rows, ""]))
    page = MarkdownIt().enable("table").render("\n".join(kept))
    return Content(_Walk("").through(_parsed(page)))


def _is_wrapped(row: str, below: str) -> bool:
    if not row.strip() or not below.strip():
        return True
    is_full = len(row) > lines.NARROWEST and not row.endswith("**")
    return lines.continues(row.strip(), below.strip().lstrip("*") or "*", is_full=is_full)


def _parsed(page: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # A browser shows what follows the end of a page, and an empty page is still one.
    root = document_fromstring(f"{_END.sub('', page)}<p></p>".encode(), parser)
    for element in root.xpath(_NO_TEXT):
        element.drop_tree()
    return root


def _main_part(found: list[Block], main_text: str) -> list[Block]:
    """Trafilatura says where the content starts and ends. Its own output loses folded answers."""
    kept = " ".join(words(main_text))
    inside = [
        at
        for at, block in enumerate(found)
        if not block.level
        and ((at and found[at - 1].level and not block.is_item) or blocks.label(block.text) in kept)
    ]
    if not inside:
        return found
    first = inside[0]
    while first and found[first - 1].level:
        first -= 1
    return found[first : inside[-1] + 1]


class _Walk:
    def __init__(self, address: str | None) -> None:
        """Links are resolved against `address`. With None, only their words are kept."""
        self._address = address
        self._found: list[Block] = []
        self._runs: list[Run] = []
        # The bullet or number that the next line starts with.
        self._marker = ""
        self._is_tight = False

    def through(self, element: HtmlElement) -> list[Block]:
        self._inside(element, is_bold=False)
        self._end_line()
        return self._found

    def _inside(self, element: HtmlElement, *, is_bold: bool) -> None:
        self._runs.append((element.text or "", is_bold))
        start = element.get("start", "")
        number = int(start) if start.isdecimal() and len(start) < 5 else 1
        for child in element:
            if child.tag == "li":
                self._end_line()
                self._marker = f"{number}. " if element.tag == "ol" else "- "
                number += 1
            self._visit(child, is_bold=is_bold)
            self._runs.append((child.tail or "", is_bold))

    def _visit(self, element: HtmlElement, *, is_bold: bool) -> None:
        tag = element.tag
        if tag == "br":
            self._end_line(is_tight=True)
        elif tag == "a":
            self._link(element, is_bold=is_bold)
        elif tag in INLINE:
            self._inside(element, is_bold=is_bold or tag in ("b", "strong"))
        else:
            self._end_line()
            self._block(element)
            self._end_line()
            if tag == "li":
                self._marker = ""

    def _block(self, element: HtmlElement) -> None:
        tag = element.tag
        if tag in HEADINGS or tag in TOGGLES:
            text = plain(" ".join(block.text for block in _Walk(None).through(element)))
            self._marker = ""
            self._found.append(Block(text.removesuffix(" +"), HEADINGS.get(tag, QUESTION - 1)))
        elif tag == "pre":
            self._found.append(Block(f"```{element.text_content().strip()}```"))
        elif tag == "table" and not element.xpath(".//table|.//h1|.//h2|.//h3|.//h4"):
            for caption in element.findall("caption"):
                self._visit(caption, is_bold=False)
            self._found += blocks.table(list(self._cells(row)) for row in element.iter("tr"))
        else:
            self._inside(element, is_bold=False)

    def _cells(self, row: HtmlElement) -> Iterator[str]:
        for cell in row:
            yield " ".join(block.text for block in _Walk(self._address).through(cell))

    def _link(self, element: HtmlElement, *, is_bold: bool) -> None:
        """A chat has no links but addresses. One within the page is of no use there."""
        self._inside(element, is_bold=is_bold)
        target, shown = element.get("href", "#").strip(), tidy(element.text_content())
        if target.startswith("#") or self._address is None or not shown:
            return
        try:
            target = urljoin(self._address, target).removeprefix("mailto:")
        except ValueError:
            return
        is_useful = target.startswith(("http://", "https://")) or "@" in target
        if is_useful and not ("." in shown and shown.rstrip("/") in target):
            self._runs.append((f" ({target})", False))

    def _end_line(self, *, is_tight: bool = False) -> None:
        """`is_tight` is about the line that starts here."""
        text, self._runs = marked(self._runs), []
        if text:
            block = blocks.paragraph(self._marker + text, is_tight=self._is_tight)
            self._found.append(block)
            self._marker = ""
        self._is_tight = is_tight and bool(text)

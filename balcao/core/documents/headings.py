"""Headings that a document only shows, and questions that its answers follow."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from balcao.core.documents.blocks import (
    BOLD,
    BULLET,
    LARGE,
    LONGEST_HEADING,
    PLAIN,
    QUESTION,
    Block,
    is_bold,
    label,
    plain,
    unnumbered,
)
from balcao.core.documents.lines import LEADER

LONGEST_BOLD, LONGEST_PLAIN, LONGEST_UNMARKED = 120, 80, 60

_CONTENTS = re.compile(r"(sumario|indice|conteudo|(table of )?contents|nes[st]a pagina)( geral)?")
_PAGE = re.compile(r"(?<=\D)\d{1,4}$")
_CALLOUT = re.compile(
    r"(atencao|importante|notas?|obs|observacao|dicas?|aviso|cuidado|passo \d+)\b"
)
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)(?:[.)]|\s?[-–—])?\s+[^\W\d]")
_CHAPTER = re.compile(r"(capitulo|secao|parte|modulo|anexo) (\d+|[ivx]+)\b")
_ASKS = re.compile(r"\*?(?:[PQ]|(?i:pergunta))\s?\d*\s?[:.)–-]\*?\s+")
_ANSWERS = re.compile(r"(\*?)(?:R\s?[:.)–-]|A:|(?i:resposta)\s?[:.–-])(\*?)(?:\s+|$)")
_FAQ = re.compile("pergunta|duvida|faq")
_INLINE = re.compile(r"([^?]{8,300}\?\*?)\s+(\S.*)")


def find(blocks: Sequence[Block]) -> list[Block]:
    """The same text with every heading marked, and without its table of contents."""
    blocks = _bold(_without_contents([block for block in blocks if block.text]))
    if sum(block.level > 0 for block in blocks) < 2:
        blocks = _plain(blocks)
    return [block for section in _sections(blocks) for block in _questions(section)]


def _without_contents(blocks: Sequence[Block]) -> list[Block]:
    """An entry repeats a later line, and has a row of dots or a heading such as "Sumário"."""
    labels = [label(block.text) for block in blocks]
    last = {name: at for at, name in enumerate(labels) if name}
    dropped: set[int] = set()
    heading = None
    for at, block in enumerate(blocks):
        text = plain(block.text)
        # A table's row has a bullet in front of the entry's own number.
        entry = label(_PAGE.sub("", unnumbered(text)))
        is_repeated = max(last.get(entry, 0), last.get(labels[at], 0)) > at
        has_leader = bool(LEADER.search(text))
        if heading is not None and (has_leader or (is_repeated and not 0 < block.level < LARGE)):
            dropped |= {heading, at}
        elif has_leader and is_repeated:
            dropped.add(at)
        else:
            heading = at if _CONTENTS.fullmatch(labels[at]) else None
    return [block for at, block in enumerate(blocks) if at not in dropped]


def _bold(blocks: Sequence[Block]) -> list[Block]:
    has_headings = sum(block.level > 0 for block in blocks) > 1
    found = list(blocks)
    for at, block in enumerate(blocks[:-1]):
        text = plain(block.text)
        if block.level or not is_bold(block.text) or _CALLOUT.match(label(text)):
            continue
        is_listed = BULLET.match(text) or (block.is_item and is_bold(blocks[at + 1].text))
        is_listed = is_listed and blocks[at + 1].is_item and not _depth(blocks[at + 1].text) > 1
        # Among real headings, "Você vai precisar de:" only leads into what follows.
        endings = (".", "!", ",", ";", ":") if has_headings else (".", "!", ",", ";")
        if text.endswith("?") and len(text) <= LONGEST_HEADING and not is_listed:
            found[at] = Block(_question(text), QUESTION)
        elif len(text) <= LONGEST_BOLD and not text.endswith(endings) and not is_listed:
            found[at] = Block(text, BOLD + _depth(text))
    return found


def _plain(blocks: Sequence[Block]) -> list[Block]:
    """With no formatting, a heading is a short line that is numbered, in capitals or set apart."""
    found = {}
    for at, block in enumerate(blocks[:-1]):
        text, below = plain(block.text), blocks[at + 1]
        if block.level or len(text) > LONGEST_PLAIN or text.endswith((".", "!", "?", ",", ";")):
            continue
        name = label(text)
        if BULLET.match(text) or _CALLOUT.match(name) or not re.search(r"[a-z]{3}", name):
            continue
        if _CHAPTER.match(name) or (text.isupper() and not _NUMBERED.match(text)):
            found[at] = Block(text, PLAIN + _depth(text))
        elif text.endswith(":"):
            continue
        elif _NUMBERED.match(text):
            if not _is_step(blocks, at):
                found[at] = Block(text, PLAIN + _depth(text))
        elif len(text) <= LONGEST_UNMARKED and _is_set_apart(block, below):
            found[at] = Block(text, PLAIN + 9)
    if 0 in found and 1 in found and not _NUMBERED.match(found[0].text):
        found[0] = replace(found[0], level=PLAIN - 1)  # The document's title.
    return [found.get(at, block) for at, block in enumerate(blocks)]


def _depth(text: str) -> int:
    text = plain(text)
    if numbered := _NUMBERED.match(text):
        return 1 + numbered[1].count(".")
    return 0 if text.isupper() or _CHAPTER.match(label(text)) else 9


def _is_step(blocks: Sequence[Block], at: int) -> bool:
    """Steps follow one another, and a heading has text of its own."""
    number = _NUMBERED.match(plain(blocks[at].text))
    if not number or "." in number[1]:
        return False
    before, after = plain(blocks[at - 1].text) if at else "", plain(blocks[at + 1].text)
    # After steps that are sentences, a line with no full stop is not one more of them.
    follows = _is_number(before, int(number[1]) - 1) and not before.endswith(".")
    return follows or _is_number(after, int(number[1]) + 1)


def _is_number(text: str, number: int) -> bool:
    found = _NUMBERED.match(text)
    return found is not None and found[1] == str(number)


def _is_set_apart(block: Block, below: Block) -> bool:
    is_text = below.is_item or len(below.text) > LONGEST_UNMARKED or below.text[-1] in ".?*"
    return is_text and not block.is_tight and block.text[0].isupper() and ": " not in block.text


def _sections(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    section: list[Block] = []
    for block in blocks:
        if block.level and section:
            yield section
            section = []
        section.append(block)
    if section:
        yield section


def _questions(section: list[Block]) -> list[Block]:
    """One question in a text is a figure of speech; several, each with its answer, are a FAQ."""
    head = section[:1] if section[0].level else []
    body = section[len(head) :]
    inline = Counter(bool(_INLINE.fullmatch(block.text)) for block in body if not block.is_tight)
    is_run_in = inline[True] >= max(2, inline[False]) and not _is_asked(head)
    body = [part for block in body for part in _apart(block, is_run_in=is_run_in)]
    asked = [at for at in range(len(body)) if _asks(body, at)]
    for at in asked if _is_faq(head, body, asked) else ():
        body[at] = Block(_question(body[at].text), QUESTION)
    found = head + body
    for at, block in enumerate(found[1:], 1):
        if found[at - 1].level and not block.level and (answer := _ANSWERS.match(block.text)):
            # The label's own bold may be the start of the answer's.
            opened = answer[1] if not answer[2] else ""
            found[at] = replace(block, text=opened + block.text[answer.end() :])
    return [block for block in found if block.text]


def _is_asked(head: Sequence[Block]) -> bool:
    return bool(head) and head[0].text.endswith("?")


def _is_faq(head: Sequence[Block], body: Sequence[Block], asked: Sequence[int]) -> bool:
    if any(_ASKS.match(unnumbered(body[at].text)) or is_bold(body[at].text) for at in asked):
        return True
    if _is_asked(head):
        return False  # The document marks its questions, and these are part of an answer.
    if list(asked) == [0]:
        return not head or head[0].level >= PLAIN or bool(_FAQ.search(label(head[0].text)))
    return len(asked) > 1


def _apart(block: Block, *, is_run_in: bool) -> list[Block]:
    """A question and its answer in one paragraph become two."""
    found = _INLINE.fullmatch(block.text)
    if found and (is_run_in or is_bold(found[1]) or _ANSWERS.match(found[2])):
        return [replace(block, text=found[1]), Block(found[2], is_tight=True)]
    return [block]


def _asks(body: Sequence[Block], at: int) -> bool:
    if at + 1 == len(body) or len(body[at].text) > LONGEST_HEADING:
        return False
    block, below = body[at], body[at + 1]
    if _ASKS.match(unnumbered(block.text)) or _ANSWERS.match(below.text):
        return True
    if not plain(block.text).endswith("?") or _ANSWERS.match(block.text):
        return False
    # An answer may end with a question, and a checklist is all questions.
    is_last_line = at > 0 and block.is_tight and not below.is_tight
    is_checklist = block.is_item and (below.is_item or (at > 0 and _is_check(body[at - 1])))
    return not is_last_line and not is_checklist


def _is_check(block: Block) -> bool:
    return block.is_item and block.text.endswith("?")


def _question(text: str) -> str:
    text = unnumbered(plain(text))
    asks = _ASKS.match(text)
    return text[asks.end() :] if asks else text

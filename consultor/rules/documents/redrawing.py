"""Reading a process back from a map's text, once a person has edited it."""

import re
from dataclasses import dataclass

from markdown_it.tree import SyntaxTreeNode

from balcao.core.text.normalising import fold, words
from consultor.rules import markup
from consultor.rules.documents.blocks import BLANK
from consultor.rules.process import (
    BEGINS,
    END,
    ENDS,
    FINISH,
    MOST_STEPS,
    NOBODY,
    START,
    Branch,
    Process,
    Step,
)

# The words that head each column, the likeliest first.
_NAME = ("acontece", "atividade", "tarefa", "descricao", "passo", "etapa")
_LANE = ("quem", "responsavel", "raia")
_NEXT = ("segue", "proxima")
_LANE_FIRST = re.compile(r"(?P<lane>[^:]{1,40}): (?P<name>.+)")
_LANE_LAST = re.compile(r"(?P<name>.+?) (?:\(|[–—-] )(?P<lane>[^()–—]{1,40}?)\)?\.?")


class Undrawable(ValueError):
    """The steps make no process. The message says why, in pt-BR."""


@dataclass(frozen=True)
class _Row:
    name: str
    lane: str
    code: str = ""
    ways: str = ""


def read(markdown: str, *, unless_as_in: str = "") -> Process | None:
    """None when it has no steps, or the same steps as the other text."""
    blocks = markup.to_tree(markdown).children
    rows, limits = _rows(blocks), _limits(blocks)
    before = markup.to_tree(unless_as_in).children
    if not rows or (rows, limits) == (_rows(before), _limits(before)):
        return None
    if len(rows) > MOST_STEPS:
        raise Undrawable(f"Um mapa tem no máximo {MOST_STEPS} etapas.")
    steps = [
        Step(id=f"e{n}", name=row.name, lane=row.lane or NOBODY, next=_branches(row, rows))
        for n, row in enumerate(rows, 1)
    ]
    name = next((_text(node) for node in blocks if node.type == "heading"), "") or "Processo"
    try:
        return Process(name=name, trigger=limits[0], outcome=limits[1], steps=steps)
    except ValueError as error:
        raise Undrawable(
            "Em “Segue para”, toda etapa precisa ser alcançada desde a primeira e levar ao Fim."
        ) from error


def _rows(blocks: list[SyntaxTreeNode]) -> list[_Row]:
    """From the first table of steps, or else the first list of them."""
    tables = (_table(node) for node in blocks if node.type == "table")
    lists = (
        [_item(_text(each)) for each in node.children if _text(each)]
        for before, node in zip([None, *blocks], blocks, strict=False)
        if node.type == "ordered_list"
        or (node.type == "bullet_list" and before and words(_text(before))[:1] == ["etapas"])
    )
    return next(filter(None, tables), None) or next(filter(None, lists), [])


def _limits(blocks: list[SyntaxTreeNode]) -> tuple[str, str]:
    lines = [_text(each) for node in blocks if node.type == "bullet_list" for each in node.children]
    said = {label: text.strip() for label, _, text in (line.partition(":") for line in lines)}
    return said.get(BEGINS) or START, said.get(ENDS) or FINISH


def _text(node: SyntaxTreeNode) -> str:
    lines = (markup.to_text(each.content) for each in node.walk() if each.type == "inline")
    return " ".join(lines).strip().removeprefix(BLANK).strip()


def _table(node: SyntaxTreeNode) -> list[_Row]:
    header, *rows = [list(map(_text, tr.children)) for tr in node.walk() if tr.type == "tr"]

    def column(names: tuple[str, ...]) -> int | None:
        found = (n for name in names for n, title in enumerate(header) if name in words(title))
        return next(found, None)

    name, lane, ways = column(_NAME), column(_LANE), column(_NEXT)
    if name is None or lane is None:
        return []
    return [
        _Row(row[name], row[lane], row[0] * (name > 0), "" if ways is None else row[ways])
        for row in rows
        if row[name]
    ]


def _item(text: str) -> _Row:
    found = _LANE_FIRST.fullmatch(text) or _LANE_LAST.fullmatch(text)
    return _Row(found["name"], found["lane"].strip()) if found else _Row(text, "")


def _branches(row: _Row, rows: list[_Row]) -> list[Branch]:
    branches = []
    for way in filter(str.strip, row.ways.split(";")):
        label, _, code = (each.strip() for each in way.rpartition(":"))
        targets = [f"e{n}" for n, each in enumerate(rows, 1) if fold(each.code) == fold(code)]
        targets = [END] if fold(code) == fold(FINISH) else targets
        if len(targets) != 1:
            count = "há mais de uma" if targets else "não há"
            raise Undrawable(
                f"“{row.name}” segue para “{code}”, mas {count} etapa com esse código."
            )
        branches.append(Branch(to=targets[0], label=label))
    return branches

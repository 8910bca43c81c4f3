"""A result's figures as a table, printed from the evidence so that no writer alters one."""

from collections.abc import Iterable

from consultor.rules.brief import Item
from consultor.rules.documents import blocks


def table(item: Item) -> str:
    return blocks.table(("Indicador", "Valor"), item.figures)


def sections(items: Iterable[Item]) -> list[str]:
    drawn = []
    for item in items:
        if item.figures:
            notes = blocks.points([("Origem", item.origin), ("Fórmula", item.formula)])
            drawn += [blocks.heading(item.label), table(item), notes]
    return drawn

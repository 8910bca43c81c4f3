"""Briefs made from the labels of the benchmark's minutes, as a perfect reader would store them."""

import re
import tomllib
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from balcao.core.text import figures, prose
from consultor.rules.brief import Item, Source, Status, Task
from consultor.rules.items import REAIS, Nature, Period, Quantity
from tests.consultor.rules.starter import blank

FIRMS = {
    file.stem: tomllib.loads(file.read_text("utf-8"))
    for file in sorted((Path(__file__).parents[3] / "benchmarks/data/minutes").glob("*.toml"))
}
_BREAK = re.compile(r"(?<!Sr\.)(?<!Sra\.)(?<!fat\.)(?<=[.?!])\s+|\n| → ")
_MARKER = re.compile(r"^[\s|-]*(\[.*?\] \w+: |\w?\d*[.)] )?")


def _quantity(label, quote):
    amount = max(figures.amounts(label.get("amount", "")), default=None)
    if "monthly" in label:
        is_yearly = amount == label["monthly"] * 12
        amount = amount if is_yearly else Decimal(label["monthly"])
        return Quantity(amount, REAIS, Period.YEAR if is_yearly else Period.MONTH)
    if amount and label.get("revenue"):
        return Quantity(amount, REAIS, Period.YEAR if "doze meses" in quote else Period.MONTH)
    return amount and Quantity(amount, re.sub(r"^\w+ ?", "", label["amount"]))


def brief_of(name):
    firm = FIRMS[name]
    sentences = [_MARKER.sub("", each).strip() for each in _BREAK.split(firm["text"])]
    labels = [(nature, label) for nature in Nature for label in firm.get(nature, [])]
    labels.sort(key=lambda pair: firm["text"].index(pair[1]["words"]))
    items, cards, problem = [], [], 0
    for number, (nature, label) in enumerate(labels, 1):
        start = next(n for n, each in enumerate(sentences) if label["words"].lstrip("| ") in each)
        has_amount = label.get("amount", "") in sentences[start]
        quote = " ".join(sentences[start : start + 2 - has_amount])
        is_task = nature in (Nature.DECISION, Nature.STEP)
        item = Item(
            *(number, Source.STATEMENT, Status.RECORDED, quote),
            label=prose.capital(label["words"]) * is_task,
            based_on=(problem,) * (nature is Nature.CAUSE),
            nature=nature,
            quote=quote,
            subject=label.get("subject", ""),
            quantity=_quantity(label, quote),
            owner=label.get("owner", ""),
            due=label.get("due"),
            position=number * (nature is Nature.STEP),
        )
        if label.get("revenue"):
            named = {"key": "faturamento", "label": "Faturamento", "text": label["amount"]}
            item = replace(item, source=Source.FACT, **named)
        if nature is Nature.DECISION:
            cards.append(Task(item.label, "", item.owner, item.due, decision=number))
        problem = number if nature is Nature.PROBLEM else problem
        items.append(item)
    brief = blank(firm["sector"], company=firm["company"], evidence=items, cards=cards)
    return replace(brief, today=firm["today"])

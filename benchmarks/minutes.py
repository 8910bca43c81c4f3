"""How well minutes are read with no Claude: python -m benchmarks.minutes [FOLDER] [--errors]

A labelled item is found when an item of its kind quotes its words. An item is right when it
quotes the words of a labelled item of its kind. The labels do not list every true fact, so the
precision of facts is a floor.
"""

import argparse
import tomllib
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from importlib.resources import files
from pathlib import Path
from typing import Any

from balcao.core.text.normalising import words
from consultor.rules import catalog, listening
from consultor.rules.brief import Brief
from consultor.rules.items import REAIS, Nature, Noted, Period

FOLDER = Path(__file__).parent / "data" / "minutes"
A_MONTH = {Period.DAY: 30, Period.WEEK: 52 / 12, Period.QUARTER: 1 / 3, Period.YEAR: 1 / 12}
# What was checked, whether it was right, and what to show when it was not.
Check = tuple[str, bool, str]


def adapters() -> list[catalog.Adapter]:
    folder = files("consultor") / "starter" / "sectors"
    return [catalog.Adapter(**tomllib.loads(each.read_text("utf-8"))) for each in folder.iterdir()]


def has(text: str, part: str) -> bool:
    return f" {' '.join(words(part))} " in f" {' '.join(words(text))} "


def checks(firm: dict[str, Any], known: list[catalog.Adapter]) -> Iterator[Check]:
    generic = next(each for each in known if each.sector == catalog.GENERIC)
    heard = listening.hear(firm["text"], Brief(firm["today"], generic), known)
    items = [item for item in heard.learned.items if item.key != "atividade"]
    for nature in Nature:
        own, labels = [it for it in items if it.nature is nature], firm.get(nature, [])
        for label in labels:
            found = [item for item in own if has(item.quote, label["words"])]
            instead = [f"{it.nature}: {it.quote}" for it in items if has(it.quote, label["words"])]
            yield f"{nature} recall", bool(found), f"{label['words']} {instead}"
            if found:
                yield from _parts(label, found, nature)
        for item in own:
            is_right = any(has(item.quote, label["words"]) for label in labels)
            yield f"{nature} precision", is_right, item.quote
    for noise in firm.get("noise", []):
        yield "noise left out", not any(has(item.quote, noise) for item in items), noise
    asked = heard.said(listening.Act.REQUEST, listening.Act.QUESTION)
    yield "minutes ask for nothing", not asked, str(asked)
    sector = heard.guess.sector if heard.guess else catalog.GENERIC
    yield "sector", sector == firm["sector"], sector
    # A transcript may never name the firm.
    name = heard.learned.company
    is_said = has(firm["text"], " ".join(firm["company"].split()[-2:]))
    is_named = bool(name) and (has(firm["company"], name) or has(name, firm["company"]))
    yield "company", is_named or not (is_said or name), name


def _parts(label: dict[str, Any], found: list[Noted], nature: Nature) -> Iterator[Check]:
    # Several facts may share a quotation.
    amount = label.get("amount", label["words"])
    item = next((it for it in found if has(it.text, amount) or has(amount, it.text)), found[0])
    if nature in (Nature.DECISION, Nature.STEP):
        owner = label.get("owner", "")
        yield f"{nature} owners", has(item.owner, owner), f"{item.owner!r} in {item.quote}"
    if nature is Nature.DECISION:
        yield "decision dates", item.due == label.get("due"), f"{item.due} in {item.quote}"
    if "amount" in label:
        yield "amounts quoted", has(item.quote, label["amount"]), item.quote
    if nature is Nature.PROBLEM:
        monthly, wanted = _monthly(item), label.get("monthly", 0)
        if wanted or "R$" not in label.get("amount", ""):
            is_right = abs(monthly - wanted) <= wanted / 50
            yield "money at stake", is_right, f"{item.quantity} in {item.quote}"
    if "subject" in label:
        subject = label["subject"]
        is_right = has(item.subject, subject) or (bool(item.subject) and has(subject, item.subject))
        yield "fact subjects", is_right, f"{item.subject!r} in {item.quote}"
    if label.get("revenue"):
        yield "the firm's revenue", item.key == "faturamento", f"{item.key!r} in {item.quote}"


def _monthly(item: Noted) -> float:
    quantity = item.quantity
    amount = quantity.amount if quantity and quantity.unit == REAIS else Decimal()
    return float(amount) * A_MONTH.get(quantity.period, 1) if quantity else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    parser.add_argument("--errors", action="store_true", help="print each wrong reading")
    options, known = parser.parse_args(), adapters()
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for path in sorted(options.folder.glob("*.toml")):
        for name, is_right, detail in checks(tomllib.loads(path.read_text("utf-8")), known):
            right[name] += is_right
            total[name] += 1
            if options.errors and not is_right:
                print(f"{path.stem}, {name}: {detail}")
    for name in sorted(total):
        print(f"{name:<26}{right[name]:>4} of {total[name]:<4}{right[name] / total[name]:>5.0%}")


if __name__ == "__main__":
    main()

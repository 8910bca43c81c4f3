"""How denials are told from problems with no Claude: python -m benchmarks.denials [FILE…]

A file has one statement a line: "denial" or "problem", a tab, and its words, with ⏎ for a break.
"""

import argparse
from collections import Counter
from datetime import date
from pathlib import Path

from benchmarks.minutes import adapters
from consultor.rules import catalog, listening
from consultor.rules.brief import Brief
from consultor.rules.items import Nature

FOLDER = Path(__file__).parent / "data" / "denials"
# A statement counts under the first of these that it gives.
OUTCOMES = {
    "finding": {Nature.PROBLEM, Nature.CAUSE},
    "to confirm": {Nature.DOUBT},
    "denial": {Nature.DENIAL},
}
NEITHER = "none of these"


def outcome(text: str, known: list[catalog.Adapter]) -> str:
    generic = next(each for each in known if each.sector == catalog.GENERIC)
    heard = listening.hear(text.replace(" ⏎ ", "\n"), Brief(date(2026, 3, 2), generic), known)
    given = {item.nature for item in heard.learned.items}
    return next((name for name, natures in OUTCOMES.items() if given & natures), NEITHER)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(FOLDER.glob("*.tsv")))
    files, known, names = parser.parse_args().files, adapters(), [*OUTCOMES, NEITHER]
    print(" | ".join(["File", "Label", *names]))
    for path in files:
        rows = [line.split("\t") for line in path.read_text("utf-8").splitlines() if line]
        counts = Counter((label, outcome(text, known)) for label, text in rows)
        for label in ("denial", "problem"):
            print(" | ".join([path.stem, label, *(str(counts[label, name]) for name in names)]))


if __name__ == "__main__":
    main()

"""How much of a diagnosis is about its client: python -m benchmarks.diagnoses [FOLDER] [--show]

Each firm's minutes are pasted into a new session, with no key, and the diagnosis is asked for.
"""

import argparse
import os
import re
import tempfile
import tomllib
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import permutations
from pathlib import Path
from typing import Any

import django
import time_machine

from balcao.core.text.normalising import fold, words
from consultor.rules import markup

DATA = Path(__file__).parent / "data" / "minutes"
# A word is the client's when it is in a run of this many that the minutes also have.
RUN = 3
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-ZÀ-Ú])")
_DATE = re.compile(r"\d\d/\d\d/\d{4}")


@dataclass(frozen=True)
class Written:
    firm: dict[str, Any]
    markdown: str
    # Each card's title, owner and date.
    cards: list[tuple[str, str, date | None]]

    def lines(self, *, headings: bool) -> list[str]:
        """Every paragraph, list item and cell, as Markdown."""
        nodes = (node for node in markup.to_tree(self.markdown).walk() if node.type == "inline")
        return [n.content for n in nodes if headings or (n.parent and n.parent.type != "heading")]

    @property
    def sentences(self) -> list[str]:
        lines = map(markup.to_text, self.lines(headings=True))
        found = (" ".join(words(each)) for line in lines for each in _SENTENCE_END.split(line))
        return list(filter(None, found))


def has(text: str, part: str) -> bool:
    return f" {' '.join(words(part))} " in f" {' '.join(words(text))} "


def own_share(written: Written) -> float:
    """Of its words, headings aside: those of the minutes, and the figures that link to evidence."""
    own = total = 0
    for line in written.lines(headings=False):
        tokens = [each for each in markup.to_text(line).split() if words(each)]
        linked = " ".join(found["text"] for found in markup.CITATION.finditer(line)).split()
        figures = {"".join(words(each)) for each in linked if re.search(r"\d|R\$", each)}
        counted = {
            at
            for at, token in enumerate(tokens)
            if "".join(words(token)) in figures or _DATE.match(token)
        }
        # A shorter line, such as a name in a cell, counts when it is there whole.
        run = min(RUN, len(tokens))
        for start in range(len(tokens) - run + 1):
            if has(written.firm["text"], " ".join(tokens[start : start + run])):
                counted.update(range(start, start + run))
        own, total = own + len(counted), total + len(tokens)
    return own / total


def shared(one: Written, other: Written) -> float:
    theirs = set(other.sentences)
    return sum(each in theirs for each in one.sentences) / len(one.sentences)


def leads(written: Written) -> bool:
    """The first line under the first section has the dearest problem and its amount."""
    top = max(written.firm["problem"], key=lambda problem: problem.get("monthly", 0))
    section = markup.without_citations(written.markdown).partition("\n## ")[2]
    first = next((line for line in section.splitlines() if line.startswith("- ")), "")
    return has(first, top["words"]) and has(first, top.get("amount", top["words"]))


def decided(written: Written) -> int:
    """The decisions that have a card with most of their words, their owner and their date."""

    def stands_for(card: tuple[str, str, date | None], decision: dict[str, Any]) -> bool:
        wanted, title = ({w[:4] for w in words(t) if w[3:]} for t in (decision["words"], card[0]))
        is_owned = has(card[1], decision["owner"]) if "owner" in decision else not card[1]
        return (
            2 * len(wanted & title) >= len(wanted) and is_owned and card[2] == decision.get("due")
        )

    decisions = written.firm.get("decision", [])
    return sum(any(stands_for(card, each) for card in written.cards) for each in decisions)


def consult(firm: dict[str, Any]) -> Written:
    from django.utils import timezone

    from balcao.core.accounts.services import accounts
    from balcao.core.jobs.services import jobs
    from balcao.core.turns.services import intake, turns
    from balcao.core.turns.services.messages import Draft
    from consultor.services import cards, sessions

    user = accounts.ensure_admin()
    with time_machine.travel(
        datetime.combine(firm["today"], time(12), timezone.localtime().tzinfo)
    ):
        session = sessions.create(user)
        for text in (firm["text"].strip(), "Faz o diagnóstico."):
            intake.post(session.thread_id, Draft(text, user))
            turns.take(session.thread_id)
            for deliverable in session.deliverables.exclude(due_at=None):
                jobs.run(deliverable)
    shown = session.deliverables.values_list("current__markdown", flat=True)
    markdown = shown.get(type="diagnostico_exec") or ""
    board = cards.on_board(session).values_list("title", "owner", "due")
    return Written(firm, markdown, list(board))


def report(written: dict[str, Written]) -> None:
    print("Firm | Own words | Shared | Leads | Problems | Denied causes named | Decisions")
    for name, each in written.items():
        firm, text = each.firm, markup.without_citations(each.markdown)
        pairs = (
            shared(one, other)
            for one, other in permutations(written.values(), 2)
            if one is each and other.firm["sector"] == firm["sector"]
        )
        most = max(pairs, default=None)
        denied = (word for denial in firm.get("denial", []) for word in denial["ruled_out"])
        cells = (
            *(name, f"{own_share(each):.0%}", "-" if most is None else f"{most:.0%}"),
            "yes" if leads(each) else "no",
            f"{sum(has(text, p['words']) for p in firm['problem'])}/{len(firm['problem'])}",
            ", ".join(word for word in denied if fold(word) in fold(text)) or "none",
            f"{decided(each)}/{len(firm.get('decision', []))}",
        )
        print(" | ".join(cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DATA)
    parser.add_argument("--show", action="store_true", help="print each diagnosis")
    options = parser.parse_args()
    files = sorted(options.folder.glob("*.toml"))
    if not files:
        parser.error(f"{options.folder} has no minutes in TOML")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="balcao.settings",
            BALCAO_DATA_DIR=folder,
            DATABASE_URL="",
            CELERY_BROKER_URL="",
            ANTHROPIC_API_KEY="",
        )
        django.setup()
        from django.core.management import call_command

        from balcao.core.inference import encoders
        from consultor.services import content

        call_command("migrate", verbosity=0)
        content.load_starters()
        print("Model:", encoders.tag() or "none, by words alone")
        written = {file.stem: consult(tomllib.loads(file.read_text("utf-8"))) for file in files}
    if options.show:
        print(*(markup.without_citations(each.markdown) for each in written.values()), sep="\n")
    report(written)


if __name__ == "__main__":
    main()

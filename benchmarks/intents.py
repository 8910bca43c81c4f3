"""Measure how the bot reads intents: `python -m benchmarks.intents --set dev`."""

import argparse
import json
import os
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import django

from balcao.core.text.classifier import train
from gatte.bot.reading import corpus
from gatte.bot.reading.spelling import standardise
from gatte.conversations.rules.intents import ESCALATING, Intent

DATA = Path(__file__).parent / "data"

# The expected label and the one given.
Outcome = tuple[str, str]


@dataclass(frozen=True)
class Score:
    macro_f1: float
    # The shares escalated, of requests for a person, of complaints and of all other messages.
    people: float
    complaints: float
    others: float


def read_rows(path: Path) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    return [(row["text"], row["intent"]) for row in rows]


def outcomes_of(rows: Sequence[tuple[str, str]]) -> list[Outcome]:
    """As `parse/` reads them, with whatever articles are stored."""
    from gatte.bot.services import rehearsal

    return [(label, rehearsal.read(text).intent.value) for text, label in rows]


def f1_by_label(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """The F1 of every label that was expected or given."""
    appearances = Counter(label for outcome in outcomes for label in outcome)
    hits = Counter(expected for expected, given in outcomes if expected == given)
    return {label: 2 * hits[label] / count for label, count in sorted(appearances.items())}


def macro_f1(outcomes: Sequence[Outcome]) -> float:
    scores = f1_by_label(outcomes)
    return sum(scores.values()) / len(scores)


def escalations(outcomes: Sequence[Outcome]) -> list[list[bool]]:
    """Which were escalated: of the requests for a person, the complaints and the others."""
    others = set(Intent) - set(ESCALATING)
    return [
        [given in ESCALATING for expected, given in outcomes if expected in group]
        for group in ({Intent.HUMAN_REQUEST}, {Intent.COMPLAINT_FORMAL}, others)
    ]


def score(name: str) -> Score:
    outcomes = outcomes_of(read_rows(DATA / f"intents_{name}.jsonl"))
    return Score(macro_f1(outcomes), *(sum(group) / len(group) for group in escalations(outcomes)))


def print_summary(outcomes: Sequence[Outcome]) -> None:
    accuracy = sum(expected == given for expected, given in outcomes) / len(outcomes)
    print(f"{len(outcomes)} messages, {len(f1_by_label(outcomes))} intents")
    print(f"Macro-F1: {macro_f1(outcomes):.3f}  Accuracy: {accuracy:.3f}")


def measure_gatte(name: str, show_errors: bool) -> None:
    rows = read_rows(DATA / f"intents_{name}.jsonl")
    started = time.process_time()
    outcomes = outcomes_of(rows)
    milliseconds = 1000 * (time.process_time() - started) / len(rows)

    print_summary(outcomes)
    titles = ("Requests for a person", "Complaints", "Other messages")
    for title, group in zip(titles, escalations(outcomes), strict=True):
        print(f"{title} escalated: {sum(group)}/{len(group)} = {sum(group) / len(group):.1%}")
    print(f"Reading: {milliseconds:.2f} ms of CPU a message")
    # Two authors write the same short messages by chance.
    known = {standardise(text) for text, _ in corpus.acts()}
    print("\nWithout the messages that equal an example")
    print_summary(
        [o for o, row in zip(outcomes, rows, strict=True) if standardise(row[0]) not in known]
    )
    print("\nF1 by intent")
    for label, f1 in f1_by_label(outcomes).items():
        print(f"  {f1:.3f}  {label}")
    print("\nConfusions (expected -> given)")
    for (expected, given), count in Counter(o for o in outcomes if o[0] != o[1]).most_common():
        print(f"  {count:3}  {expected} -> {given}")
    if show_errors:
        print("\nErrors")
        for (text, _), (expected, given) in zip(rows, outcomes, strict=True):
            if expected != given:
                print(f"  {expected} -> {given}: {text!r}")


def measure_public(folder: Path) -> None:
    classifier = train(read_rows(folder / "full_train.jsonl"))
    rows = read_rows(folder / "full_test.jsonl")
    print_summary([(label, classifier.rank(text)[0][0]) for text, label in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--set", choices=("dev", "frozen"), help="score gatte's reading")
    source.add_argument(
        "--public",
        type=Path,
        metavar="DIR",
        help="train on DIR/full_train.jsonl and score DIR/full_test.jsonl",
    )
    parser.add_argument("--errors", action="store_true", help="print the misread dev messages")
    arguments = parser.parse_args()
    if arguments.errors and arguments.set != "dev":
        parser.error("--errors needs --set dev: a test set that is studied stops being a test")
    if arguments.public:
        measure_public(arguments.public)
        return
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(BALCAO_DATA_DIR=scratch, DATABASE_URL="", ANTHROPIC_API_KEY="")
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "balcao.settings")
        django.setup()
        from balcao.core.inference import encoders
        from balcao.core.ops.embedded import setup

        setup.prepare_database()
        setup.load_engines()
        print(f"Embeddings: {encoders.tag() or 'none (the models are off, or not ready)'}")
        measure_gatte(arguments.set, arguments.errors)


if __name__ == "__main__":
    main()

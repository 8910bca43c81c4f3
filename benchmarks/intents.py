"""Measure the local intent engine: `python -m benchmarks.intents --set dev`."""

import argparse
import json
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from balcao.core.rules.classifier import train
from balcao.core.rules.text import words
from gatte.rules.certain import asks_for_person
from gatte.rules.intents import ESCALATING, Intent
from gatte.rules.understanding import load_classifier, starter_examples, understand

DATA = Path(__file__).parent / "data"

# The expected label and the one given.
Outcome = tuple[str, str]


def read_rows(path: Path) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    return [(row["text"], row["intent"]) for row in rows]


def f1_by_label(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """The F1 of every label that was expected or given."""
    appearances = Counter(label for outcome in outcomes for label in outcome)
    hits = Counter(expected for expected, given in outcomes if expected == given)
    return {label: 2 * hits[label] / count for label, count in sorted(appearances.items())}


def print_summary(outcomes: Sequence[Outcome]) -> None:
    scores = f1_by_label(outcomes)
    accuracy = sum(expected == given for expected, given in outcomes) / len(outcomes)
    print(f"{len(outcomes)} messages, {len(scores)} intents")
    print(f"Macro-F1: {sum(scores.values()) / len(scores):.3f}  Accuracy: {accuracy:.3f}")


def print_escalated(title: str, outcomes: Sequence[Outcome]) -> None:
    escalated = sum(given in ESCALATING for _, given in outcomes)
    print(f"{title} escalated: {escalated}/{len(outcomes)} = {escalated / len(outcomes):.1%}")


def measure_gatte(name: str, show_errors: bool) -> None:
    rows = read_rows(DATA / f"intents_{name}.jsonl")
    with tempfile.TemporaryDirectory() as empty_cache:
        started = time.perf_counter()
        classifier = load_classifier(Path(empty_cache))
        trained = time.perf_counter()
    outcomes = [(label, understand(text, classifier).intent.value) for text, label in rows]
    milliseconds = 1000 * (time.perf_counter() - trained) / len(rows)

    print_summary(outcomes)
    print_escalated("Requests for a person", [o for o in outcomes if o[0] == Intent.HUMAN_REQUEST])
    print_escalated("Complaints", [o for o in outcomes if o[0] == Intent.COMPLAINT_FORMAL])
    print_escalated("Other messages", [o for o in outcomes if o[0] not in ESCALATING])
    print(f"Training: {trained - started:.1f} s  Understanding: {milliseconds:.2f} ms a message")
    # Inside a form only the rule listens.
    heard = [asks_for_person(text) for text, label in rows if label == Intent.HUMAN_REQUEST]
    print(f"Requests for a person found by the rule alone: {sum(heard)}/{len(heard)}")
    # Two authors write the same short messages by chance.
    known = {tuple(words(text)) for text, _ in starter_examples()}
    print("\nWithout the messages that equal a starter example")
    print_summary(
        [o for o, row in zip(outcomes, rows, strict=True) if tuple(words(row[0])) not in known]
    )
    print("\nF1 by intent")
    for label, score in f1_by_label(outcomes).items():
        print(f"  {score:.3f}  {label}")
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
    source.add_argument("--set", choices=("dev", "frozen"), help="score gatte's engine")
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
    else:
        measure_gatte(arguments.set, arguments.errors)


if __name__ == "__main__":
    main()

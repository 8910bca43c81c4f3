"""Measure pachai's state inference: `python -m benchmarks.dialogues --set dev`."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from balcao.core.text.normalising import fold
from pachai.rules.inference import infer
from pachai.rules.states import Said, State

DATA = Path(__file__).parent / "data"
# The baseline gives the first state that has a keyword in the user's last message.
KEYWORDS = {
    State.PAUSED: ("pausa",),
    State.VEREDICT_CHECK: ("entao o ponto e", "resumindo"),
    State.CONVERGENCE: ("talvez", "pensando", "seria", "comparar", "testar"),
    State.CLARIFICATION: ("dor", "impacto", "afeta", "problema", "dificuldade"),
}
TIMED_MESSAGES = 200
TIMED_RUNS = 7

Dialogue = tuple[list[Said], State]


def read_dialogues(path: Path) -> list[Dialogue]:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    return [
        ([Said(said["role"], said["content"]) for said in row["messages"]], State(row["state"]))
        for row in rows
    ]


def baseline(history: Sequence[Said]) -> State:
    last = fold(next((said.content for said in reversed(history) if said.role == "user"), ""))
    found = (state for state, words in KEYWORDS.items() if any(word in last for word in words))
    return next(found, State.EXPLORATION)


def print_score(title: str, guess: Callable[[list[Said]], State], rows: list[Dialogue]) -> None:
    outcomes = Counter((expected, guess(history)) for history, expected in rows)
    wrong = Counter({pair: count for pair, count in outcomes.items() if pair[0] != pair[1]})
    right = len(rows) - wrong.total()
    print(f"{title}: {right}/{len(rows)} = {right / len(rows):.1%}")
    for state in (State.VEREDICT_CHECK, State.PAUSED):
        print(f"  False {state}: {sum(n for (_, given), n in wrong.items() if given is state)}")
    print("  Confusions (expected -> given)")
    for (expected, given), count in wrong.most_common():
        print(f"  {count:4}  {expected} -> {given}")


def print_errors(rows: list[Dialogue]) -> None:
    for history, expected in rows:
        found = infer(history)
        if found.state is not expected:
            print(f"\n{expected} -> {found.state}: {[cue.phrase for cue in found.evidence]}")
            print("  " + " | ".join(said.content for said in history if said.role == "user"))


def seconds(history: list[Said]) -> float:
    started = time.process_time()
    infer(history)
    return time.process_time() - started


def print_scaling(rows: list[Dialogue]) -> None:
    history = [said for messages, _ in rows for said in messages][:TIMED_MESSAGES]
    # The runs alternate, so that a busy moment slows both lengths.
    runs = [(seconds(history), seconds(history * 10)) for _ in range(TIMED_RUNS)]
    short, long = (min(times) for times in zip(*runs, strict=True))
    print(f"{len(history)} messages: {1000 * short:.1f} ms")
    print(f"Ten times as many: {1000 * long:.1f} ms, {long / short:.1f} times (at most 12)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=("dev", "frozen"), required=True)
    parser.add_argument("--errors", action="store_true", help="print the misread dev dialogues")
    arguments = parser.parse_args()
    if arguments.errors and arguments.set != "dev":
        parser.error("--errors needs --set dev: a test set that is studied stops being a test")
    rows = read_dialogues(DATA / f"dialogues_{arguments.set}.jsonl")
    print_score("Inference", lambda history: infer(history).state, rows)
    print_score("Keywords in the last message", baseline, rows)
    print_scaling(rows)
    if arguments.errors:
        print_errors(rows)


if __name__ == "__main__":
    main()

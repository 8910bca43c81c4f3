"""Measure pachai's local reader: `python -m benchmarks.dialogues --set dev`, or `--cues dev`.

It reads by meaning when the models are there, and by words alone with BALCAO_MODELS=off.
"""

import argparse
import json
import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import django

from balcao.core.text.normalising import fold
from pachai.rules import inference, reading
from pachai.rules.states import Inference, Said, State

DATA = Path(__file__).parent / "data"
# The baseline gives the first state that has a keyword in the user's last message.
KEYWORDS = {
    State.PAUSED: ("pausa",),
    State.VEREDICT_CHECK: ("entao o ponto e", "resumindo"),
    State.CONVERGENCE: ("talvez", "pensando", "seria", "comparar", "testar"),
    State.CLARIFICATION: ("dor", "impacto", "afeta", "problema", "dificuldade"),
}
TIMED_MESSAGES = 200
TIMED_RUNS = 3

Dialogue = tuple[list[Said], State]


def read_dialogues(path: Path) -> list[Dialogue]:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    return [
        ([Said(said["role"], said["content"]) for said in row["messages"]], State(row["state"]))
        for row in rows
    ]


def heard(history: Sequence[Said], *, by_meaning: bool = True) -> list[Said]:
    from pachai.services import hearing

    return hearing.heard(history, by_meaning=by_meaning)


def infer(history: Sequence[Said]) -> Inference:
    return inference.infer(heard(history))


def states_in(text: str) -> set[str]:
    found = reading.read(heard([Said("user", text)])[0], 0)
    return {cue.state for cue in (*found.cues, *found.pause, *found.closing)}


def print_cues(path: Path, *, errors: bool) -> None:
    """Under `[indirect STATE]`, `[plain STATE]`, `[near miss]` or `[neutral]`, one text a line."""
    totals: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    group = ""
    for line in filter(None, path.read_text("utf-8").splitlines()):
        if line.startswith("["):
            group = line.strip("[]")
            continue
        found, (kind, _, state) = states_in(line), group.partition(" ")
        if is_cue := kind in ("indirect", "plain"):
            counted, rows = state in found, [f"{kind}, heard", f"{group}, heard"]
        elif kind == "neutral":
            counted, rows = bool(found), ["neutral, read as any cue"]
        else:
            counted = bool(found & {State.PAUSED, State.VEREDICT_CHECK})
            rows = ["near miss, read as a pause or a closing"]
        totals.update(rows)
        counts.update(rows * counted)
        if errors and counted != is_cue:
            print(f"{group} -> {', '.join(sorted(found)) or 'nothing'}: {line}")
    for row, total in sorted(totals.items()):
        print(f"{row}: {counts[row]}/{total} = {counts[row] / total:.1%}")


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
    inference.infer(heard(history, by_meaning=False))
    return time.process_time() - started


def print_scaling(rows: list[Dialogue]) -> None:
    history = [said for messages, _ in rows for said in messages][:TIMED_MESSAGES]
    # A repeated message is heard only once, so each copy differs.
    longer = [Said(said.role, f"{n} {said.content}") for n in range(10) for said in history]
    # The runs alternate, so that a busy moment slows both lengths.
    runs = [(seconds(history), seconds(longer)) for _ in range(TIMED_RUNS)]
    short, long = (min(times) for times in zip(*runs, strict=True))
    print(f"{len(history)} messages, by words: {1000 * short:.1f} ms")
    print(f"Ten times as many: {1000 * long:.1f} ms, {long / short:.1f} times (at most 12)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measured = parser.add_mutually_exclusive_group(required=True)
    measured.add_argument("--set", choices=("dev", "frozen"), help="whole dialogues")
    measured.add_argument("--cues", help="single messages: dev, frozen, fresh, hard or a path")
    parser.add_argument("--errors", action="store_true", help="print what was misread")
    arguments = parser.parse_args()
    if arguments.errors and {arguments.set, arguments.cues} & {"frozen", "fresh", "hard"}:
        parser.error("--errors is not for a test set: one that is studied stops being a test")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "balcao.settings")
    django.setup()
    from balcao.core.inference import encoders
    from pachai.services import hearing

    hearing.SHELF.warm_up()
    print("By words and meaning" if encoders.tag() else "By words alone")
    if arguments.cues:
        own = DATA / "cues" / f"{arguments.cues}.txt"
        print_cues(own if own.exists() else Path(arguments.cues), errors=arguments.errors)
        return
    rows = read_dialogues(DATA / f"dialogues_{arguments.set}.jsonl")
    print_score("Inference", lambda history: infer(history).state, rows)
    print_score("Keywords in the last message", baseline, rows)
    print_scaling(rows)
    if arguments.errors:
        print_errors(rows)


if __name__ == "__main__":
    main()

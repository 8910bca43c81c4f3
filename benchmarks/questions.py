"""How many questions on data the local reader answers right, answers wrong and asks back.

The questions are model-written, before the reader, and pandas computes their answers. `unread`
is for measuring only: whoever changes the reader opens neither its file nor its errors.
"""

import argparse
import runpy
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date
from pathlib import Path

from balcao.core.tables import reading as tables
from benchmarks.data.questions.answers import Answer, Question
from consultor.rules.analyses.spec import Needs

SETS = Path(__file__).parent / "data" / "questions"
TODAY = date(2026, 1, 15)
RIGHT, WRONG, ASKED = "right", "wrong", "asked back"


def judge(question: Question, answer: Answer, sheets: dict[int, tables.Table]) -> tuple[str, str]:
    """The outcome, and what the product said."""
    from consultor.rules.queries import reading, running

    last = None
    try:
        for text in (*question.after, question.text):
            understood = reading.read(text, sheets, TODAY, last)
            if understood.query is None:
                return ASKED, f"“{text}”: {understood.question}"
            last = (understood.dataset, understood.query)
        dataset, query = last
        other = sheets[query.join.dataset] if query.join else None
        result = running.run(query, sheets[dataset], TODAY, other)
    except Needs as needs:
        return ASKED, str(needs)
    except Exception as error:
        return WRONG, repr(error)
    outcome = RIGHT if answer.is_in(result.table) else WRONG
    return outcome, f"{result.formula}; {len(result.table)} lines: {result.table[:3]}"


def score(path: Path, public: Path | None, tell: Callable[[str], None]) -> dict[str, Counter[str]]:
    """The outcomes on each sheet. `tell` is given each question that is not right."""
    module = runpy.run_path(str(path))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, sheet in module["SHEETS"].items():
        questions = [question for question in module["QUESTIONS"] if question.sheet == name]
        with tempfile.TemporaryDirectory() as scratch:
            loaded = sheet.load(Path(scratch), public)
            if loaded is None:
                print(f"Skipped {len(questions)} on {name}: give its folder with --tables.")
                continue
            frame, paths = loaded
            sheets = {at: tables.read(file) for at, file in enumerate(paths, 1)}
        for question in questions:
            answer = question.answer(frame)
            outcome, said = judge(question, answer, sheets)
            counts[name][outcome] += 1
            if outcome != RIGHT:
                tell(f"{outcome} | {name} | {' > '.join((*question.after, question.text))}")
                tell(f"  got {said}")
                tell(f"  expected {answer.shape}, {len(answer.lines)} lines: {answer.lines[:3]}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", default="open", help="open, unread or a file's path")
    parser.add_argument("--tables", type=Path, help="the folder of the public tables")
    parser.add_argument("--errors", action="store_true", help="show each question not right")
    options = parser.parse_args()
    path = SETS / f"{options.set}.py" if options.set in {"open", "unread"} else Path(options.set)
    counts = score(path, options.tables, print if options.errors else lambda line: None)
    print("Sheet | Questions | Right | Wrong | Asked back")
    for name, count in {**counts, "all": sum(counts.values(), Counter())}.items():
        total = count.total()
        cells = (f"{count[key]} ({count[key] / (total or 1):.0%})" for key in (RIGHT, WRONG, ASKED))
        print(name, total, *cells, sep=" | ")


if __name__ == "__main__":
    main()

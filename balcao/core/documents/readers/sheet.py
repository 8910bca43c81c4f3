"""A spreadsheet of questions and answers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from balcao.core.documents.articles import LONGEST_BODY, LONGEST_TITLE, Draft, Reading
from balcao.core.documents.blocks import tidy
from balcao.core.tables import reading
from balcao.core.tables.table import Table
from balcao.core.tables.values import ROW, Limits, Options, Unreadable, too_large
from balcao.core.text import encodings
from balcao.core.text.normalising import words

MAX_ROWS, MAX_SHEETS = 20_000, 50
# A title and some instructions may come first.
HEADER_WITHIN = 15
MOST_LISTED = 20
NAME_THE_COLUMNS = (
    "Não foi possível saber onde estão as perguntas e as respostas. "
    "Dê às duas colunas os nomes “Pergunta” e “Resposta”."
)

_QUESTION = re.compile(r"\b(perguntas?|duvidas?|questions?|questao|questoes)\b|^[pq]$")
_TITLE = re.compile(r"^(titulos?|assuntos?|title|problemas?)$")
_ANSWER = re.compile(r"\b(respostas?|answers?)\b|^(solucao|solucoes|texto|conteudo|body|r|a)$")

# A row's number in the sheet, and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class _Columns:
    # The first holds the title.
    questions: list[int]
    answer: int
    header: Row | None = None


def read(path: Path, name: str, max_bytes: int) -> Reading:
    def load(sheet: str) -> Table:
        options = Options(sheet, has_header=False)
        return reading.read(path, name=name, limits=Limits(max_bytes, MAX_ROWS), options=options)

    first = load("")
    if len(first.sheets) > MAX_SHEETS:
        raise too_large(MAX_SHEETS, "abas")
    notes = list(filter(encodings.is_doubt, first.notes))
    by_answer: dict[str, list[str]] = {}
    for sheet in first.sheets or [first.sheet]:
        where = f"Aba “{sheet}”: " if first.sheets[1:] else ""
        try:
            left_out = _gather(first if sheet == first.sheet else load(sheet), by_answer)
        except Unreadable as error:
            if not where:
                raise
            left_out = [str(error)]
        notes += [where + note for note in left_out]
    if not by_answer:
        raise Unreadable(" ".join(["Nenhuma linha tem pergunta e resposta.", *notes]))
    asked = {answer: list(dict.fromkeys(questions)) for answer, questions in by_answer.items()}
    return Reading([Draft(ways[0], body, tuple(ways[1:])) for body, ways in asked.items()], notes)


def _gather(table: Table, by_answer: dict[str, list[str]]) -> list[str]:
    """Add each row's questions under its answer, and say which rows were left out."""
    cells = table.cells.select(table.headers).rows()
    rows = list(zip(table.cells[ROW], map(list, cells), strict=True))
    columns = _named(rows) or _guessed(rows)
    start, header = columns.header or (0, [])
    start = start or next(
        n - 1 for n, row in rows if row[columns.answer] and row[columns.questions[0]]
    )
    faults: defaultdict[str, list[int]] = defaultdict(list)
    for excluded in table.excluded:
        if excluded.row > start:
            faults[excluded.reason].append(excluded.row)
    for number, row in rows:
        if number <= start or row == header:
            continue
        asked = [tidy(line) for at in columns.questions for line in row[at].splitlines()]
        asked = [question for question in asked if question]
        answer = "\n".join(map(tidy, row[columns.answer].splitlines())).strip()
        if not answer:
            faults["Falta a resposta."].append(number)
        elif not asked:
            faults["Falta a pergunta."].append(number)
        elif len(answer) > LONGEST_BODY or max(map(len, asked)) > LONGEST_TITLE:
            faults["O texto é longo demais para um artigo."].append(number)
        else:
            by_answer.setdefault(answer, []).extend(asked)
    return [f"{_rows(numbers)} de fora. {reason}" for reason, numbers in faults.items()]


def _rows(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:MOST_LISTED]))
    more = f" e mais {len(numbers) - MOST_LISTED}" if numbers[MOST_LISTED:] else ""
    return f"As linhas {listed}{more} ficaram" if numbers[1:] else f"A linha {listed} ficou"


def _named(rows: Sequence[Row]) -> _Columns | None:
    for number, row in rows[:HEADER_WITHIN]:
        names = [" ".join(words(cell)) if _could_be_name(cell) else "" for cell in row]
        answers = [at for at, name in enumerate(names) if _ANSWER.search(name)]
        questions = [at for at, name in enumerate(names) if _QUESTION.search(name)]
        questions = questions or [at for at, name in enumerate(names) if _TITLE.search(name)]
        questions = [at for at in questions if at not in answers and _is_text(rows, at)]
        filled = [at for at, name in enumerate(names) if name]
        # Of two columns, one name tells both.
        if len(filled) == 2 == sum(map(bool, row)) and bool(questions) != bool(answers):
            questions = questions or [at for at in filled if at not in answers]
            answers = answers or [at for at in filled if at not in questions]
        if questions and answers:
            return _Columns(questions, answers[0], (number, row))
    return None


def _could_be_name(cell: str) -> bool:
    return len(cell.split()) <= 4 and not cell.endswith(("?", ".", "!"))


def _is_text(rows: Sequence[Row], at: int) -> bool:
    filled = [row[at] for _, row in rows if row[at]]
    return (
        len(filled) < 2 or sum(any(map(str.isalpha, cell)) for cell in filled[1:]) > len(filled) / 3
    )


def _guessed(rows: Sequence[Row]) -> _Columns:
    """With no header, two columns of text are a question and then its answer."""
    used = [at for at in range(len(rows[0][1])) if _is_text(rows, at)]
    full = [(number, row) for number, row in rows if all(row[at] for at in used)]
    if len(used) != 2 or not full:
        raise Unreadable(NAME_THE_COLUMNS)
    asks = [sum(row[at].endswith("?") for _, row in full) > len(full) / 2 for at in used]
    question, answer = used[::-1] if asks == [False, True] else used
    if (
        not any(asks)
        and sum(len(row[answer]) <= len(row[question]) for _, row in full) > len(full) / 2
    ):
        raise Unreadable(NAME_THE_COLUMNS)
    has_header = any(asks) and all(_could_be_name(full[0][1][at]) for at in used)
    return _Columns([question], answer, full[0] if has_header else None)

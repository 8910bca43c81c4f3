"""Finding the cells that some words of a question spell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from balcao.core.tables.values import Kind
from balcao.core.text.normalising import accented, fold
from consultor.rules.analyses import literals
from consultor.rules.analyses.statuses import Status
from consultor.rules.queries.reading.matching.columns import Column, Role
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.reading.vocabulary import lexicon, words
from consultor.rules.queries.reading.vocabulary.words import Word
from consultor.rules.queries.spec import Filter

# A column with more values is searched for the question's words, and not read whole.
READ_WHOLE = 400
MOST_FOUND = 2_000
# More values than this are chosen by the text that they contain.
MOST_LISTED = 30
_STATUSES = {
    "paid": Status.PAID,
    "received": Status.PAID,
    "open": Status.OPEN,
    "cancelled": Status.CANCELLED,
    "returned": Status.RETURNED,
}
_COMMON = frozenset({"sale", "revenue", "amount", "quantity", "day", "month", "year"})
_CARDS = frozenset({"cartao", "credito", "debito"})
_LETTERS = {"female": "f", "male": "m"}


class Match(IntEnum):
    PART = 1
    # Another word for it: "Minas" for MG, "cancelamentos" for Cancelada.
    SYNONYM = 2
    WHOLE = 3


@dataclass(frozen=True)
class Hit:
    column: Column
    values: tuple[str, ...]
    match: Match
    # What all its values contain, and no other does.
    text: str = ""

    def filters(self, *, is_negated: bool = False) -> list[Filter]:
        if self.text and len(self.values) > 1 and not is_negated:
            return [Filter(column=self.column.header, operator="contains", value=self.text)]
        return [
            Filter(column=self.column.header, operator="!=" if is_negated else "=", value=value)
            for value in self.values
        ]


class _Value:
    def __init__(self, text: str) -> None:
        self.text = text
        self.plains = words.plains(text)
        self.key = words.squeezed(self.plains)
        self.stems = _stems(self.plains)


class Index:
    """The values of a sheet's labels that one question could be about."""

    def __init__(self, sheet: Sheet, said: Sequence[Word]) -> None:
        self.sheet = sheet
        headed = {words.singular(plain) for it in sheet.columns for plain, _ in it.parts}
        sought = [w for w in said if (w.plain,) not in lexicon.grammar() and w.stem not in headed]
        # No name in a long column is worth a search for "vendas" or for "mês".
        rare = [word for word in sought if not lexicon.meaning(word.plain) & _COMMON]
        self._values = {
            column: [
                _Value(text) for text in _spellings(column, sought if _is_prose(column) else rare)
            ]
            for column in sheet.having(Role.LABEL, Role.CALENDAR)
            if column.kind is Kind.TEXT
        }

    def vocabulary(self, *, of_names: bool) -> set[str]:
        held = (each for column, each in self._values.items() if column.is_party == of_names)
        return {plain for values in held for value in values for plain in value.plains}

    def hits(self, said: Sequence[Word]) -> list[Hit]:
        """The closest first."""
        found = (self._hit(said, column) for column in self._values)
        return sorted(filter(None, found), key=lambda hit: -hit.match)

    def spelt(self, said: Sequence[Word], column: Column) -> Hit | None:
        """A value that follows its column's name, so that it may be a letter or a number."""
        typed, key = "".join(word.typed for word in said), words.squeezed([w.plain for w in said])
        if column.role is Role.FLAG:
            same = [text for text, flag in column.flags.items() if flag is literals.flag(typed)]
        elif column.kind is Kind.TEXT:
            same = [value.text for value in self._values.get(column, ()) if value.key == key]
            if not same and typed.isdigit():
                held = self._values.get(column, ())
                same = [it.text for it in held if _digits(it.plains) == [typed.lstrip("0")]]
        else:
            same = [typed] if typed.isdigit() and int(typed) in column.numbers else []
        return Hit(column, tuple(same), Match.WHOLE) if same and key else None

    def _hit(self, said: Sequence[Word], column: Column) -> Hit | None:
        plains, values = [word.plain for word in said], self._values[column]
        key, stems = words.squeezed(plains), _stems(plains)
        whole = [it for it in values if it.key == key or (stems and it.stems == stems)]
        if whole and not _is_prose(column):
            return Hit(column, tuple(it.text for it in whole), Match.WHOLE)
        if not whole and (same := tuple(self._synonyms(plains, column))):
            return Hit(column, same, Match.SYNONYM)
        is_wordy = any(len(word.plain) > 2 or word.typed.isupper() for word in said)
        if not whole and not (stems and is_wordy and any(map(str.isalpha, stems))):
            return None
        part = [it for it in values if it in whole or _holds(it.stems, stems)]
        if (
            len(stems) == 1
            and lexicon.of_kind(lexicon.meaning(plains[0]), "party")
            and not _is_prose(column)
        ):
            # "Pessoas" are not João Pessoa.
            part = [it for it in part if it.stems[:1] == stems]
        if not part:
            return None
        texts = (" ".join(each) for each in (plains, stems))
        text = next((t for t in texts if part == [v for v in values if t in fold(v.text)]), "")
        match = Match.WHOLE if whole else Match.PART
        return Hit(column, tuple(it.text for it in part), match, text)

    def _synonyms(self, plains: Sequence[str], column: Column) -> Iterator[str]:
        if column.variety > READ_WHOLE or _is_prose(column):
            return
        values = self._values[column]
        if (places := lexicon.places().get(words.squeezed(plains))) and not column.is_party:
            yield from (it.text for it in values if it.key in places)
            return
        names = lexicon.meanings(plains)[0] if len(plains) == 1 else lexicon.compound(plains)
        meant = {it.name for it in lexicon.of_kind(names, "state", "record", "money")} - {"opened"}
        if len(plains) == 1 and words.split(plains[0])[0].is_verb:
            # "Atendidos" is no procedure called "Consulta".
            meant -= {
                it.name
                for it in lexicon.of_kind(meant, "record")
                if it.rows and it.name != "delivery"
            }
        if not self.sheet.has_flows:
            # What "saiu" was not paid by "débito".
            meant -= {"inflow", "outflow"}
        letters = {_LETTERS.get(name) for name in names if "sex" in column.concepts}
        same = [it.text for it in values if it.key in letters or meant & _meaning(it)]
        if "card" in names and column.concepts & {"means", "paid"}:
            same += [it.text for it in values if _CARDS.intersection(it.plains)]
        if not same and len(plains) == 1 and not column.is_party and "opened" not in names:
            akin = (it for it in values if len(it.stems) == 1 and not (meant and _meaning(it)))
            same = [it.text for it in akin if words.root(it.stems[0]) == words.root(plains[0])]
        wanted = [status for name, status in _STATUSES.items() if name in meant]
        for statuses in self.sheet.statuses if wanted else ():
            # "Realizada" means paid only beside a word for what is not.
            is_of_payment = Status.PAID not in wanted or statuses.spellings(Status.OPEN)
            if statuses.header == column.header and is_of_payment:
                same += statuses.spellings(*wanted)
        yield from dict.fromkeys(same)


def _spellings(column: Column, sought: Sequence[Word]) -> list[str]:
    cells = column.table.cells[column.header]
    if not sought and column.variety > READ_WHOLE:
        return []
    cells = cells.unique(maintain_order=True)
    if len(cells) > READ_WHOLE:
        # The longest words are the rarest, so theirs are the values that fit under the cap.
        starts = dict.fromkeys(w.stem[:8] for w in sorted(sought, key=lambda w: -len(w.plain)))
        found = [cells.filter(cells.str.contains(f"(?i){accented(each)}")) for each in starts]
        texts = (text for each in sorted(found, key=len) for text in each.head(MOST_FOUND))
        return list(dict.fromkeys(texts))[: 2 * MOST_FOUND]
    return [text for text in cells if text]


def _is_prose(column: Column) -> bool:
    """Its cells describe the row, so a word chooses all those that have it."""
    return column.subject("label") == "description" and len(column.own) == 1


def _meaning(value: _Value) -> frozenset[str]:
    if len(value.plains) == 1:
        return lexicon.meaning(value.plains[0]) if len(value.key) > 2 else frozenset()
    is_plain = len(value.stems) == 1
    return lexicon.compound(value.plains) or (
        lexicon.meaning(value.plains[-1]) if is_plain else frozenset()
    )


def _stems(plains: Sequence[str]) -> list[str]:
    """A last letter is no joint: it tells "Turma A" from "Turma"."""
    kept = [p for at, p in enumerate(plains, 1) if p not in lexicon.JOINTS or at == len(plains)]
    return [words.singular(plain) for plain in kept if plain[:1].isalnum()]


def _holds(stems: Sequence[str], wanted: Sequence[str]) -> bool:
    rest = iter(stems)
    return bool(wanted) and all(each in rest for each in wanted)


def _digits(plains: Sequence[str]) -> list[str]:
    return [plain.lstrip("0") for plain in plains if plain.isdigit()]

"""How well some words of a question name a column."""

from collections.abc import Sequence
from dataclasses import dataclass

from balcao.core.tables.values import Kind
from consultor.rules.queries.reading.matching.columns import IDENTIFIERS, Column, Role, is_tag
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.reading.vocabulary import lexicon, words
from consultor.rules.queries.reading.vocabulary.words import Word

SAME, SYNONYM, AKIN, STAND_IN = 1.0, 0.9, 0.75, 0.55
# What each word of the header that was not said takes from the fit.
UNSAID, UNSAID_TAG, CODED = 0.12, 0.01, 0.04
# Words that a question may add to a header without changing it, as in "valor do frete".
_MAY_ADD = {
    Role.MONEY: {"amount"},
    Role.COUNT: {"quantity", "time", "amount"},
    Role.LEVEL: {"time", "minute", "hour", "day", "amount", "grade"},
    Role.LABEL: {"name", "code", "type"},
    Role.DATE: {"date"},
}


@dataclass(frozen=True)
class Fit:
    column: Column
    score: float
    # Nothing of the header was left unsaid but words like "valor".
    is_whole: bool
    # The words name what the header is about: "canal", and not "venda", in "Canal de venda".
    is_head: bool
    is_stand_in: bool = False


def fits(said: Sequence[Word], sheet: Sheet) -> list[Fit]:
    """The best first."""
    plains = [word.plain for word in said]
    pairs = zip(plains, lexicon.meanings(plains), strict=True)
    parts = [(plain, names) for plain, names in pairs if plain not in lexicon.JOINTS]
    key = words.squeezed(plains) if all(p[0].isalnum() for p in (plains[0], plains[-1])) else None
    found = []
    for column in sheet.columns:
        if key == column.key or tuple(plains) == column.phrase:
            found.append(Fit(column, SAME + UNSAID, is_whole=True, is_head=True))
        elif parts and (fit := _fit(parts, column)):
            found.append(fit)
    return sorted(found, key=lambda fit: -fit.score)


def likeness(plain: str, names: frozenset[str], other: str, others: frozenset[str]) -> float:
    if words.singular(plain) == words.singular(other) and (names & others or not others):
        return SAME
    if any(not lexicon.has_trait([name], "list") for name in names & others):
        return SYNONYM
    if words.singular(plain) == words.singular(other):
        return AKIN
    if not (names - {"idle", "firm"} and others) and _are_akin(plain, other):
        return AKIN
    places = (
        concept.near.index(name)
        for concept in map(lexicon.concepts().__getitem__, names)
        for name in others
        if name in concept.near
    )
    return max((STAND_IN - place / 50 for place in places), default=0)


def _are_akin(plain: str, other: str) -> bool:
    """Forms of one word, or a header's abbreviation of it."""
    is_cut = len(other) >= 4 and plain.startswith(other) and len(plain) > len(other) + 1
    is_derived = words.is_deed_of(other, plain) or words.is_deed_of(plain, other)
    return plain.isalpha() and (is_cut or is_derived or words.root(plain) == words.root(other))


def _fit(parts: Sequence[tuple[str, frozenset[str]]], column: Column) -> Fit | None:
    scores: list[float] = []
    met: set[int] = set()
    is_only_tags = True
    for plain, names in parts:
        each = [likeness(plain, names, *part) for part in column.parts]
        best = max(each, default=0)
        if best <= STAND_IN and len(parts) > 1 and _may_add(names, column):
            continue
        is_spent = {at for at, score in enumerate(each) if score == best} <= met
        if not best or (is_spent and names != parts[0][1]):
            return None
        scores.append(best)
        same = column.parts[each.index(best)][1]
        met |= {
            at
            for at, it in enumerate(column.parts)
            if each[at] == best or (same == it[1] and same & names)
        }
        is_only_tags = is_only_tags and is_tag(names)
    if not scores or (is_only_tags and len(scores) < len(parts)):
        return None
    unsaid = [names for at, (_, names) in enumerate(column.parts) if at not in met]
    own = sum(part in column.own for at, part in enumerate(column.parts) if at not in met)
    is_head = not column.own or column.parts.index(column.own[0]) in met
    is_head = is_head or (0 in met and column.parts[0][0] in IDENTIFIERS)
    score = sum(scores) / len(scores) - UNSAID * own - UNSAID_TAG * (len(unsaid) - own)
    # "Produto" is its name before its code.
    score -= CODED * (column.role is Role.LABEL and column.is_code)
    score -= UNSAID / 2 * (not is_head and column.role is Role.LABEL)
    return Fit(column, score, not own, is_head, min(scores) <= STAND_IN)


def _may_add(names: frozenset[str], column: Column) -> bool:
    if ("name" in names and column.kind is not Kind.TEXT) or ("type" in names and column.is_code):
        return False
    if names & {"cost", "expense"} and column.role is Role.MONEY:
        return not column.concepts & {"sale", "revenue", "product", "order"} and bool(column.own)
    if "amount" in names and column.role is not Role.MONEY:
        return bool(column.concepts & {"price", "each", "ticket"})
    if "time" in names and column.role is Role.COUNT:
        return bool(column.concepts & {"hour", "downtime"})
    return not names.isdisjoint(_MAY_ADD.get(column.role, ()))

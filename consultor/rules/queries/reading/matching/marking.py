"""Cutting a question into marks: every reading of every run of words, then the best cover."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import pairwise
from re import fullmatch

from balcao.core.text import spelt_numbers
from consultor.rules.analyses import literals
from consultor.rules.queries.reading.matching import fitting, values
from consultor.rules.queries.reading.matching.columns import NUMBERS, Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.reading.matching.values import Hit, Index, Match
from consultor.rules.queries.reading.vocabulary import lexicon, periods, words
from consultor.rules.queries.reading.vocabulary.periods import Stretch
from consultor.rules.queries.reading.vocabulary.words import Word

LONGEST_NAME = 10
# In letters: "dermato" is enough for Dermatologia.
SHORTEST_CUT = 5
# Between readings of the same words, the higher wins. A longer reading beats any shorter one.
_CERTAIN, _PERIOD, _GRAMMAR, _NUMBER, _TERM = 0.9, 0.7, 0.5, 0.3, 0.1
# A column's name and its value also beat a longer name: "valor da conta 3.01".
_NAMED = 2.2
# Only a name that is spelt whole has these inside it.
_APART = frozenset({"e", ",", "-", "/", "("})
_SCALES = frozenset({"mil", "k", "mi", "milhao", "milhoes"})
# A reading: where it ends, what it is worth, and its mark.
_Reading = tuple[int, float, Mark]


def mark(said: list[Word], sheet: Sheet, today: date) -> tuple[list[Mark], list[str]]:
    """The marks in order, and a remark for each word that was mended."""
    index = Index(sheet, said)
    said = _adjectives_last(said, index)
    marks = _cover(said, index, today)
    strange = [it.words[0] for it in marks if it.kind is Is.TERM and not _means_something(it)]
    mended = {word: plain for word in strange if (plain := _mend(word, index))}
    if not mended:
        return marks, []
    said = [replace(word, plain=mended.get(word, word.plain)) for word in said]
    remarks = [f"Li “{word.typed}” como “{plain}”." for word, plain in mended.items()]
    return _cover(said, Index(sheet, said), today), remarks


def term(said: Sequence[Word], index: Index) -> Mark:
    plains = [word.plain for word in said]
    names = lexicon.meaning(plains[0]) if len(plains) == 1 else lexicon.compound(plains)
    fits = fitting.fits(said, index.sheet)
    return Mark(Is.TERM, list(said), concepts=names, fits=fits, hits=index.hits(said))


def _adjectives_last(said: list[Word], index: Index) -> list[Word]:
    """Reads "preço médio de venda" as "preço de venda médio", which has a column's name."""
    for at in range(1, len(said) - 1):
        if lexicon.grammar().get((said[at].plain,)) not in {Is.MEAN, Is.MAX, Is.MIN, Is.SUM}:
            continue
        for end in range(min(at + 5, len(said)), at + 1, -1):
            if any(fit.is_whole for fit in fitting.fits(said[at - 1 : end], index.sheet)):
                break
            found = term([said[at - 1], *said[at + 1 : end]], index)
            if found.fits and _keep_sound_readings(found) and found.columns(*NUMBERS):
                return [*said[:at], *said[at + 1 : end], said[at], *said[end:]]
    return said


def _means_something(mark: Mark) -> bool:
    return bool(mark.concepts or mark.fits or mark.hits)


def _mend(word: Word, index: Index) -> str:
    """A name is mended only by its sound, as Mariana is not Marina."""
    headers = {plain for column in index.sheet.columns for plain, _ in column.parts}
    names = [it for it in index.vocabulary(of_names=True) if words.sounds_like(word.plain, it)]
    is_a_name = word.typed.istitle() and word.start > 0
    is_close = words.sounds_like if is_a_name else words.is_slip
    spelt = headers | index.vocabulary(of_names=False)
    if len(word.plain) >= SHORTEST_CUT and (
        longer := [it for it in spelt if it.startswith(word.plain)]
    ):
        return longer[0] if len(longer) == 1 else ""
    # A short word is one letter away from too many others.
    listed = lexicon.known() if len(word.plain) > SHORTEST_CUT else []
    for known in (spelt, periods.MONTH_NAMES, listed):
        if close := names or [
            it for it in known if is_close(word.plain, it) or is_close(word.stem, it)
        ]:
            return min(close) if len({words.root(each) for each in close}) == 1 else ""
    return ""


def _cover(said: list[Word], index: Index, today: date) -> list[Mark]:
    timed = list(periods.find(said, today))
    best: list[tuple[float, list[Mark]]] = [(0, [])] * (len(said) + 1)
    for start in reversed(range(len(said))):
        readings = [
            *_grammar(said, start),
            *_numbers(said, start),
            *_terms(said, start, index),
            *_with_ordinal(said, start, index),
        ]
        readings = [it for it in readings if not _runs_on(it[2], said[it[0] :], it[0], timed)]
        for first, end, stretch in timed:
            if first == start:
                number = literals.number(said[start].plain) if end == start + 1 else None
                found = Mark(Is.PERIOD, said[start:end], stretch=stretch, number=number)
                readings.append((end, _PERIOD, found))
        end, worth, chosen = max(readings, key=lambda it: _worth(it) + best[it[0]][0])
        best[start] = (_worth((end, worth, chosen)) + best[end][0], [chosen, *best[end][1]])
    marks: list[Mark] = []
    lead: list[str] = []
    for each in best[0][1]:
        if each.kind is Is.FILLER:
            lead += [word.plain for word in each.words]
            continue
        if each.kind is not Is.TERM and not each.fits:
            # "Média" and "mínimo" may be a column's name after all.
            each.fits = fitting.fits(each.words, index.sheet)
        each.lead, lead = tuple(lead), []
        marks.append(each)
    for one, second in pairwise(marks):
        # In "quem fatura mais" the noun is a verb.
        for verb, rank in ((one, second), (second, one)):
            if verb.kind is Is.TERM and rank.kind in {Is.MORE, Is.LESS} and not second.lead:
                verb.concepts |= lexicon.phrases().get((f"{verb.plain}r",), frozenset())
    return marks


def _runs_on(found: Mark, rest: list[Word], at: int, timed: list[tuple[int, int, Stretch]]) -> bool:
    """A "mais de" is a bound before a figure, and not in "cresceu mais de 2024 para 2025"."""
    if found.plain not in {
        "mais de",
        "menos de",
        "maior de",
        "menor de",
        "maiores de",
        "menores de",
    }:
        return False
    is_a_figure = any(_numbers(rest, 0)) if rest else False
    is_a_year = any(start == at for start, _, _ in timed)
    is_ranked = len(timed) > 1 or (found.plain.startswith(("maior", "menor")) and is_a_year)
    return not is_a_figure or (is_a_year and is_ranked)


def _worth(reading: _Reading) -> float:
    _, worth, found = reading
    return len(found.words) + (len(found.words) - 1) * 2 + worth


def _grammar(said: list[Word], start: int) -> Iterator[_Reading]:
    for end in range(start + 1, min(start + lexicon.LONGEST_PHRASE, len(said)) + 1):
        plains = tuple(word.plain for word in said[start:end])
        kind = lexicon.grammar().get(plains)
        if kind and not (plains == ("para",) and said[start].typed.lower() == "pará"):
            yield end, _GRAMMAR, Mark(Is(kind), said[start:end])


def _numbers(said: list[Word], start: int) -> Iterator[_Reading]:
    first = start + (said[start].plain == "r$")
    for end in range(first + 1, min(first + 6, len(said)) + 1):
        plains = [word.plain for word in said[first:end]]
        is_money = first > start or plains[-1] == "reais"
        plains = plains[:-1] if plains[-1] == "reais" else plains
        number = _number(plains)
        if number is not None:
            names = frozenset({"amount"} if is_money else {"percent"} if "%" in plains else ())
            # "Um" is an article, but in "mais de um pedido".
            before = tuple(word.plain for word in said[max(start - 2, 0) : start])
            is_bound = plains[0] in {"um", "uma"} and lexicon.grammar().get(before) in {
                Is.ABOVE,
                Is.BELOW,
                Is.AT_LEAST,
            }
            yield (
                end,
                _CERTAIN if is_bound else _NUMBER,
                Mark(Is.NUMBER, said[start:end], number=number, concepts=names),
            )


def _number(plains: list[str]) -> Decimal | None:
    if plains in (["zero"], ["um", "milhao"], ["meio", "milhao"]):
        return Decimal({"zero": 0, "um": 1_000_000, "meio": 500_000}[plains[0]])
    if fullmatch(spelt_numbers.PATTERN, " ".join(plains)):
        return Decimal(spelt_numbers.value(" ".join(plains)))
    is_figure = bool(plains) and plains[0][0].isdigit() and set(plains[1:]) <= {*_SCALES, "%"}
    # A percentage keeps its points: the column says whether 10% is 10 or 0,1.
    return literals.number("".join(plains).removesuffix("%")) if is_figure else None


def _terms(said: list[Word], start: int, index: Index) -> Iterator[_Reading]:
    for end in range(start + 1, min(start + LONGEST_NAME, len(said)) + 1):
        run = said[start:end]
        if end > start + 1 and run[-1].plain in lexicon.JOINTS - {")", "a", "e", "o"}:
            continue
        found = term(run, index)
        if end == start + 1:
            yield end, _CERTAIN if _is_certain(found, said[:start]) else _TERM, found
        elif _keep_sound_readings(found):
            yield end, _TERM + max((fit.score for fit in found.fits), default=1) / 10, found
        else:
            continue
        yield from _with_value(found, said, end, index)


def _is_certain(found: Mark, before: Sequence[Word]) -> bool:
    """A filler or a month that is written as one of the sheet's values: "SE", "o Marco"."""
    word, last = found.words[0], before[-1].plain if before else ""
    if word.plain == "marco":
        return word.typed.lower() == "marco" and last in {"o", "do", "pro"} and bool(found.hits)
    if word.plain in {"ultimo", "penultimo"} and any(
        hit.match is Match.WHOLE for hit in found.hits
    ):
        return True
    is_shouted = word.typed.isupper() and len(word.typed) == 2
    is_shouted = is_shouted and not all(each.typed.isupper() for each in before[-2:])
    return is_shouted and any(hit.match is not Match.PART for hit in found.hits)


def _keep_sound_readings(found: Mark) -> bool:
    """Several words are one term when they are a name, and not just words that a name has."""
    plains = [word.plain for word in found.words]
    ends = (plains[0], plains[-1])
    is_grammar = [(plain,) in lexicon.grammar() for plain in plains]
    is_loose = is_grammar[0] or is_grammar[-1] or "e" in plains or "," in plains
    key = words.squeezed(plains)
    is_bare = not any(end in lexicon.JOINTS for end in ends) and _APART.isdisjoint(plains)
    found.fits = [
        fit
        for fit in found.fits
        if (fit.score > fitting.SAME and plains[0] not in lexicon.JOINTS)
        or (is_bare and (fit.is_whole or not (is_loose or fit.is_stand_in)))
    ]
    found.hits = [
        hit
        for hit in found.hits
        if (hit.match is Match.WHOLE and (not is_loose or _spells(hit, key)))
        or (hit.match is Match.SYNONYM and (not is_loose or bool(found.concepts)))
        or (not is_loose and not all(lexicon.meaning(p) or p in lexicon.JOINTS for p in plains[:1]))
        or (not is_loose and bool(hit.text))
    ]
    if plains[0] in lexicon.JOINTS and not lexicon.listed(plains):
        found.concepts = frozenset()
    if plains[-1] in lexicon.JOINTS or {"e", ","} & set(plains):
        found.concepts = lexicon.listed(plains)
    return _means_something(found)


def _spells(hit: Hit, key: str) -> bool:
    return any(words.squeezed(words.plains(value)) == key for value in hit.values)


def _with_ordinal(said: list[Word], start: int, index: Index) -> Iterator[_Reading]:
    """A value and then its column's name: "2º bimestre", "primeiro turno"."""
    word = said[start]
    is_marked = start + 2 < len(said) and said[start + 1].typed in {"º", "ª", "o"}
    place = word.plain if is_marked else str(periods.ORDINALS.get(word.plain[:-1], ""))
    end = start + 2 + is_marked
    if place.isdigit() and end <= len(said):
        for fit in term(said[end - 1 : end], index).columns(Role.LABEL, Role.COUNT):
            if hit := index.spelt([replace(word, typed=place, plain=place)], fit.column):
                yield end, _TERM, Mark(Is.TERM, said[start:end], hits=[hit])


def _with_value(named: Mark, said: list[Word], end: int, index: Index) -> Iterator[_Reading]:
    """A column's name and then its values: "motivo 23", "turmas A e B", "prioridade média"."""
    fits = named.columns(Role.LABEL, Role.CALENDAR, Role.FLAG)
    start = end + (end < len(said) and said[end].plain in {"=", "numero", "n", "como"})
    for column in (fit.column for fit in fits if not fit.is_stand_in):
        if column.role is Role.FLAG and start == end and start + 1 < len(said):
            # In "ativos não pagaram" the word is no value.
            continue
        held: list[str] = []
        at = start
        while at < len(said) and _may_be_a_value(said, at):
            ends = range(min(at + 4, len(said)), at, -1)
            spelt = ((last, index.spelt(said[at:last], column)) for last in ends)
            last, hit = next(
                ((a, it) for a, it in spelt if it and said[a - 1].plain[0].isalnum()), (0, None)
            )
            if hit is None:
                break
            held += hit.values
            hits = [Hit(column, tuple(held), values.Match.WHOLE)]
            yield (
                last,
                _NAMED if said[at].plain[0].isdigit() else _TERM,
                Mark(Is.TERM, [*named.words, *said[end:last]], hits=hits),
            )
            if last == len(said) or said[last].plain not in {"e", "ou", ","}:
                break
            at = last + 1


def _may_be_a_value(said: list[Word], at: int) -> bool:
    """In "qual turma a gente fecha" there is no turma A, nor a loja 5 in "lojas 5 maiores"."""
    word, following = said[at], said[at + 1].plain if at + 1 < len(said) else ""
    kind = lexicon.grammar().get((word.plain,))
    if kind == Is.FILLER:
        is_last = following in {"", "e", "em", "no", "na", "por", "tem", ","}
        return word.typed.isupper() or (word.plain == "a" and is_last)
    return word.plain[0].isalnum() and lexicon.grammar().get((following,)) not in {
        Is.TOP,
        Is.BOTTOM,
    }

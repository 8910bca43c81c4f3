"""Total and subtotal rows: told from real categories, left out, and checked against our sums."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import polars as pl

from balcao.core.tables.columns import Columns
from balcao.core.tables.grid import BLANK, shown
from balcao.core.tables.headers import is_value
from balcao.core.tables.values import ROW, Excluded, Kind
from balcao.core.text.normalising import fold, shorten

TOLERANCE = Decimal("0.01")
# A label such as "Total Express" on more rows than this is a category, with no further checks.
CATEGORY_ROWS = 20
# How many earlier subtotals a total of totals may reach back over.
REACH = 60
MAX_NOTES = 10
BATCH_ROWS = 50_000

# No header has outer spaces.
_INDEX = " index "
_WORD = r"(?:sub[- ]?)?tota(?:l|is)|soma(?:t[oó]ri[oa])?"
_MENTION = rf"(?i)^[^\p{{L}}]*(?:{_WORD})(?:[^\p{{L}}]|$)|\s(?:sub)?total[\s:]*$"
_BARE = re.compile(rf"\W*(?:valor )?(?:{_WORD})(?: ?\(.*\)| (?:em )?r\$)?\W*")
_EXPLICIT = re.compile(
    rf"\W*(?:sub[- ]?tota(?:l|is)\b|(?:{_WORD})(?: gera(?:l|is)\b| global| final| ?:)|grand total)"
)
_PHRASE = re.compile(rf"\W*(?:{_WORD}) (?:d[eoa]s?|por|n[oa]|em|a|acumulado|anual|mensal|\d+)\b")


@dataclass(frozen=True)
class _Candidate:
    index: int
    label: str
    key: str
    is_alone: bool
    """No other text or date on its row."""
    is_sparse: bool
    """It leaves empty a text or date column that nearly all rows fill."""
    names_a_group: bool
    """As "Total Sul" does, just under a row of "Sul"."""

    @property
    def is_certain(self) -> bool:
        if _EXPLICIT.match(self.key):
            return self.is_alone or self.is_sparse or self.key.startswith("sub")
        is_worded = _BARE.fullmatch(self.key) or _PHRASE.match(self.key) or self.names_a_group
        return bool(is_worded) and self.is_alone and self.is_sparse


@dataclass(frozen=True)
class _Amounts:
    """A number column's value on each candidate row, and the sum of the rows above it."""

    header: str
    stated: dict[int, Decimal | None]
    above: dict[int, Decimal]
    whole: Decimal


@dataclass(frozen=True)
class _Check:
    header: str
    stated: Decimal
    ours: Decimal

    @property
    def agrees(self) -> bool:
        return abs(self.stated - self.ours) <= TOLERANCE


_Found = dict[_Candidate, list[_Check]]


def find(frame: pl.DataFrame, columns: Columns) -> tuple[list[Excluded], list[str]]:
    """The rows to leave out, and notes on how they compare with our sums."""
    mentions = _mentions(frame)
    has_bare_end = frame.height > 2 and "" in frame.row(-1)
    if not mentions and not has_bare_end:
        return [], []
    headers = frame.columns[:-1]
    amounts = [header for header in headers if columns.kind(header) is Kind.NUMBER]
    labels = [header for header in headers if columns.kind(header) is not Kind.NUMBER]
    candidates = _candidates(frame, mentions, labels)
    if not candidates:
        return [], []
    indexes = [candidate.index for candidate in candidates]
    sums = [_amounts(columns.read(header, Kind.NUMBER).values, indexes) for header in amounts]
    found = _walk(candidates, sums, frame.height)
    # "Total" beside "Parcial" is a category, even if one of its rows happens to equal a sum.
    seen = Counter(candidate.key for candidate in candidates)
    proven = Counter(c.key for c, checks in found.items() if any(k.agrees for k in checks))
    kept = [
        candidate
        for candidate in candidates
        if candidate.is_certain or seen[candidate.key] <= max(1, 2 * proven[candidate.key])
    ]
    if len(kept) < len(candidates):
        found = _walk(kept, sums, frame.height)
    excluded, notes = _report(found, frame[ROW])
    for doubt in [c for c in kept if c not in found and c.label and c.is_alone][:MAX_NOTES]:
        notes.append(
            f"A linha {frame[ROW][doubt.index]} (“{doubt.label}”) foi mantida como dado: "
            "não é a soma das linhas acima."
        )
    return excluded, notes


def _mentions(frame: pl.DataFrame) -> dict[int, str]:
    """For each row with a cell worded like a total, the first such cell's header."""
    mentions: dict[int, str] = {}
    # One search of a batch's joined text costs a third of a search of each cell.
    hints = pl.col(pl.String).str.join(" ").str.contains("(?i)tota|soma")
    batches = frame.with_row_index(_INDEX).iter_slices(BATCH_ROWS)
    hinted = [(batch, batch.select(hints).row(0, named=True)) for batch in batches]
    for header in reversed(frame.columns[:-1]):
        parts = [batch.select(index=_INDEX, text=header) for batch, has in hinted if has[header]]
        if not parts:
            continue
        cells = pl.concat(parts)
        cells = cells.filter(pl.col("text").str.contains(_MENTION))
        labels = [
            text
            for text, count in cells["text"].value_counts().iter_rows()
            if count <= CATEGORY_ROWS or _BARE.fullmatch(fold(text)) or _EXPLICIT.match(fold(text))
        ]
        indexes = cells.filter(pl.col("text").is_in(labels))["index"]
        mentions.update(dict.fromkeys(indexes, header))
    return mentions


def _candidates(
    frame: pl.DataFrame, mentions: dict[int, str], labels: Sequence[str]
) -> list[_Candidate]:
    ordinary = frame.head(min(1000, frame.height - 1)).filter(
        ~pl.int_range(pl.len()).is_in(list(mentions))
    )
    usual_labels = [h for h in labels if (ordinary[h] != "").sum() > 0.7 * ordinary.height]
    indexes = sorted(mentions)
    rows = frame[indexes].iter_rows(named=True)
    previous = frame[[max(index - 1, 0) for index in indexes]].drop(ROW).iter_rows()
    candidates = []
    for index, row, before in zip(indexes, rows, previous, strict=True):
        header = mentions[index]
        key = fold(row[header])
        others = [row[h] for h in labels if h != header and not re.match(BLANK, row[h])]
        rest = re.sub(rf"\b(?:{_WORD})\b(?: d[eoa]s?\b)?", "", key).strip(" :-")
        candidates.append(
            _Candidate(
                index,
                shorten(row[header], 60),
                key,
                is_alone=all(_is_count(text) for text in others),
                is_sparse=is_value(before[frame.get_column_index(header)])
                or any(re.match(BLANK, row[h]) for h in usual_labels),
                names_a_group=bool(rest) and index > 0 and rest in map(fold, before),
            )
        )
    last = frame.height - 1
    if usual_labels and last not in mentions and not any(frame[h][last] for h in labels):
        candidates.append(_Candidate(last, "", "", True, True, False))
    return candidates


def _is_count(text: str) -> bool:
    """A figure in a column taken for text, or a remark such as "25 itens"."""
    return re.fullmatch(r"\x01?(R\$ ?)?[-\d.,]+( [^\W\d]+)?", text) is not None


def _amounts(values: pl.Series, indexes: list[int]) -> _Amounts:
    # Absurd magnitudes would overflow the running sum.
    filled = values.fill_null(0).clip(-(10**18), 10**18)
    running = filled.cum_sum()
    stated = dict(zip(indexes, values.gather(indexes), strict=True))
    above = dict(zip(indexes, (running - filled).gather(indexes), strict=True))
    return _Amounts(str(values.name), stated, above, running[-1])


def _walk(candidates: Sequence[_Candidate], sums: Sequence[_Amounts], height: int) -> _Found:
    """Down the rows, as each total that is found changes the sums that later ones must match."""
    found: _Found = {}
    removed = {column.header: Decimal(0) for column in sums}
    starts = {column.header: [Decimal(0)] for column in sums}
    for position, candidate in enumerate(candidates):
        index = candidate.index
        above = {column.header: column.above[index] - removed[column.header] for column in sums}
        checks = []
        for column in sums:
            if (stated := column.stated[index]) is None:
                continue
            here = above[column.header]
            ours = [here - start for start in reversed(starts[column.header][-REACH:])]
            ours.insert(0 if index == height - 1 else len(ours), here)
            if _BARE.fullmatch(candidate.key) or candidate.is_certain:
                # A total may also head its rows.
                following = candidates[position + 1 : position + 2]
                end = column.above[following[0].index] if following else column.whole
                below = [total - column.above[index] - stated for total in (column.whole, end)]
                ours = below + ours if index == 0 else ours + below
            options = (_Check(column.header, stated, amount) for amount in ours)
            fallback = _Check(column.header, stated, ours[0])
            checks.append(next((check for check in options if check.agrees), fallback))
        if _is_total(candidate, checks, height):
            found[candidate] = checks
            for column in sums:
                removed[column.header] += column.stated[index] or 0
                starts[column.header].append(above[column.header])
    return found


def _is_total(candidate: _Candidate, checks: Sequence[_Check], height: int) -> bool:
    if candidate.is_certain:
        return True
    agreeing = sum(check.agrees and check.stated != 0 for check in checks)
    adds_up = agreeing > 0 and 2 * agreeing >= len(checks)
    is_last = candidate.index == height - 1
    if _BARE.fullmatch(candidate.key):
        if candidate.is_alone:
            return bool(checks) or (is_last and height > 1)
        return adds_up and candidate.index != 1
    if candidate.names_a_group:
        return adds_up or (candidate.is_alone and bool(checks))
    if _PHRASE.match(candidate.key) and candidate.is_alone and is_last:
        return True
    return adds_up and candidate.index > 1 and (candidate.is_alone or candidate.is_sparse)


def _report(found: _Found, rows: pl.Series) -> tuple[list[Excluded], list[str]]:
    excluded = []
    agreeing: list[str] = []
    differing: list[str] = []
    for candidate, checks in found.items():
        row = rows[candidate.index]
        label = f"“{candidate.label}”" if candidate.label else "sem rótulo"
        wrong = [check for check in checks if not check.agrees]
        outcome = "; ".join(
            f"em “{check.header}” informa {shown(check.stated)}, "
            + ("que confere com a soma" if check.agrees else f"mas a soma é {shown(check.ours)}")
            for check in (wrong or checks)[:3]
        )
        ending = f": {'não confere; ' if wrong else ''}{outcome}." if checks else "."
        excluded.append(Excluded(row, f"Linha de total ({label}){ending}"))
        note = f"A linha {row} é um total ({label}) e ficou de fora{ending}"
        (differing if wrong else agreeing).append(note)
    notes = (differing + agreeing)[:MAX_NOTES]
    if len(found) > MAX_NOTES:
        notes.append(f"Linhas de total: {len(found)}, das quais {len(differing)} não conferem.")
    return excluded, notes

"""Months as columns, turned into one row a month."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

import polars as pl

from balcao.core.tables import numbers, periods
from balcao.core.tables.columns import KIND_SHARE, Columns
from balcao.core.tables.grid import BLANK, NATIVE, Grid, shown
from balcao.core.tables.periods import Period
from balcao.core.tables.stacks import JOINT
from balcao.core.tables.values import ROW, Excluded, Kind, Limits, too_large
from balcao.core.text.normalising import fold

TOLERANCE = Decimal("0.01")

_TOTAL = re.compile(r"(\d{4} - )?(sub ?)?(total|soma)( geral| anual| d?o? ?ano| \d{4}| \(?r\$\)?)*")
_SUMMARY = re.compile(
    r"\b((sub)?tota(l|is)|soma|media|acum(ulado)?|ytd|[1-4]\w? ?(tri|trim|sem|t)|trimestre"
    r"|semestre|[tq][1-4])\b"
)
_NO_NAME = re.compile(r"[^a-z]*(mes(es)?|periodos?|competencia|(em )?r\$.*|exercicio|ano)?[^a-z]*")
_COUNTED = re.compile(r"\b(quantidades?|qtde?|unidades|volume|pecas)\b")
_PRICE = re.compile(r"^preco\b|\bunit(ario)?\b")
_MONEY = re.compile(r"r\$|reais|faturamento|receita")
_PRINTED = re.compile(r"(emitid|gerad|impress|exportad|atualizad|emissao)[^|]*(\|[^|]*)?")


@dataclass(frozen=True)
class _Slot:
    """What one wide row gives one long row: its period, and the header behind each measure."""

    period: Period
    group: str
    sources: dict[str, str]


def lengthened(grid: Grid, columns: Columns, limits: Limits) -> Grid:
    """The long form, or the same grid if its columns are not periods."""
    dated = _dated(grid)
    is_priced = _counts_priced_goods(grid, dated)
    slots = _slots(dated, grid, is_priced=is_priced)
    if not slots or not _hold_amounts(grid.frame, list(dated)):
        return grid
    others = [header for header in grid.headers if header not in dated]
    summaries = [header for header in others if _is_summary(header, grid, columns)]
    kept = [header for header in others if header not in summaries]
    year_column = next((h for h in kept if _holds_years(grid.frame[h])), "")
    slots, about_year = _with_years(slots, grid, year_column)
    limits.check(rows=grid.frame.height * len(slots))
    measures = list(dict.fromkeys(name for slot in slots for name in slot.sources))
    if grid.frame.height * len(slots) * (len(kept) + len(measures)) > limits.max_cells:
        raise too_large(limits.max_cells, "células")

    unit = "Mês" if slots[0].period.month else "Ano"
    has_groups = any(slot.group for slot in slots)
    made = _apart([unit, *(["Grupo"] if has_groups else []), *measures], kept)
    is_empty = pl.all_horizontal(pl.col(list(dated)) == "")
    parts = []
    for at, slot in enumerate(slots):
        values = [pl.col(slot.sources[m]) if m in slot.sources else pl.lit("") for m in measures]
        cells = [_label(slot.period, year_column), *([pl.lit(slot.group)] * has_groups), *values]
        # An empty month is no row, but a row with no month at all may be a heading.
        rows = grid.frame.filter(is_empty | pl.any_horizontal(value != "" for value in values))
        named = (cell.alias(name) for cell, name in zip(cells, made, strict=True))
        parts.append(rows.select(*kept, *named, pl.col(ROW) * len(slots) + at))
    first, *_, last = dated
    notes = [
        f"As colunas de “{first}” a “{last}” viraram linhas, com {_quoted(made)}. Cada uma leva o "
        "número da linha do arquivo de onde veio.",
        *about_year,
        *_about_summaries(summaries, list(dated), grid, columns),
        *(
            f"Coluna “{header}”: o valor se repete em cada {unit.lower()}, e uma soma o conta "
            "várias vezes."
            for header in kept
            if header != year_column and columns.kind(header) is Kind.NUMBER
        ),
    ]
    return replace(
        grid,
        headers=[*kept, *made],
        frame=pl.concat(parts).sort(ROW),
        excluded=[Excluded(each.row * len(slots), each.reason) for each in grid.excluded],
        notes=grid.notes + notes,
        stride=len(slots),
        made=made,
    )


def _dated(grid: Grid) -> dict[str, Period]:
    """The headers that name a month, or else those under a band of years."""
    months = {header: period for header in grid.headers if (period := periods.of(header))}
    months = {h: each for h, each in months.items() if not re.search(r"\bat[eé]\b", each.rest)}
    bands = ((header, *header.partition(JOINT)) for header in grid.headers)
    years = {
        h: Period(int(y), 0, y, rest) for h, y, _, rest in bands if rest and periods.is_year(y)
    }
    return months or years


def _counts_priced_goods(grid: Grid, dated: dict[str, Period]) -> bool:
    """Whole numbers beside a unit price are how many, and not how much."""
    is_priced = any(_PRICE.search(fold(h)) for h in grid.headers if h not in dated)
    return is_priced and not any(
        grid.frame[header].head(200).str.contains(r"\$|[.,]\d\d?$").any() for header in dated
    )


def _slots(dated: dict[str, Period], grid: Grid, *, is_priced: bool) -> list[_Slot]:
    """Empty unless each header is a different period and measure."""
    counts = Counter((each.year, each.month) for each in dated.values())
    rests = list(dict.fromkeys(each.rest for each in dated.values()))
    distinct = {(each.year, each.month, fold(each.rest)) for each in dated.values()}
    if len(counts) < 2 or len(distinct) < len(dated):
        return []
    # "Jan (2)" is a repeated header, and "15/jan" is a day.
    if any(re.fullmatch(r"(.* )?\(\d+\)|[\d\W]*\d[\d\W]*", rest) for rest in rests):
        return []
    around = fold(f"{grid.title} {grid.sheet}")
    is_counted = _COUNTED.search(around) or (is_priced and not _MONEY.search(around))
    unnamed = "Quantidade" if is_counted else "Valor"
    has_measures = max(counts.values()) > 1
    # Two different words beside two months, as in "Frete mar" and "Cash out", are chance.
    if not has_measures and len(rests) == len(dated):
        return []
    spellings = {fold(rest): rest for rest in reversed(rests)}
    slots: dict[tuple[int, int], _Slot] = {}
    for header, period in dated.items():
        name, group = spellings[fold(period.rest)], ""
        if not has_measures and len(spellings) > 1:
            name, group = "", name
        elif not has_measures and (_NO_NAME.fullmatch(fold(name)) or len(name.split()) > 2):
            name = ""
        slot = slots.setdefault((period.year, period.month), _Slot(period, group, {}))
        slot.sources[name or unnamed] = header
    return list(slots.values())


def _hold_amounts(frame: pl.DataFrame, headers: Sequence[str]) -> bool:
    cells = pl.concat([frame[header].head(200) for header in headers], rechunk=True)
    cells = cells.filter(~cells.str.contains(BLANK))
    return len(cells) > 0 and numbers.scan(cells).is_valid.sum() >= KIND_SHARE * len(cells)


def _is_summary(header: str, grid: Grid, columns: Columns) -> bool:
    is_named = _SUMMARY.search(fold(header)) or periods.is_year(header)
    is_figures = columns.kind(header) is Kind.NUMBER or (grid.frame[header] == "").all()
    return bool(is_named) and is_figures


def _holds_years(cells: pl.Series) -> bool:
    is_named = fold(cells.name) in {"ano", "year", "exercicio"}
    return is_named and cells.str.contains(rf"^{NATIVE}?(19|20)\d\d$").all()


def _with_years(slots: list[_Slot], grid: Grid, year_column: str) -> tuple[list[_Slot], list[str]]:
    """A year is taken only from the file, and a note says from where."""
    found = [slot.period for slot in slots]
    if all(period.year for period in found):
        return slots, []
    if any(period.year for period in found):
        return slots, ["Só alguns meses trazem o ano, e os outros ficaram sem data."]
    if year_column:
        return slots, [f"O ano de cada mês é o da coluna “{year_column}”."]
    around = _PRINTED.sub("", fold(f"{grid.headers[0]} | {grid.sheet} | {grid.title}"))
    years = set(periods.YEAR.findall(around))
    if len(years) == 1 and all(a.month < b.month for a, b in pairwise(found)):
        year = int(years.pop())
        slots = [replace(slot, period=replace(slot.period, year=year)) for slot in slots]
        return slots, [f"Os meses não trazem o ano: valeu {year}, que está no título ou na aba."]
    return slots, [
        "Os meses não trazem o ano, e ficaram como texto. Para tê-los como datas, escreva-os "
        "como jan/2026."
    ]


def _label(period: Period, year_column: str) -> pl.Expr:
    if period.month and period.year:
        return pl.lit(f"{period.month:02}/{period.year}")
    if period.month and year_column:
        return f"{period.month:02}/" + pl.col(year_column).str.strip_prefix(NATIVE)
    return pl.lit(period.name)


def _apart(names: Sequence[str], kept: Sequence[str]) -> list[str]:
    """Names that no other column has, and that Polars does not take for patterns."""
    taken, found = {*map(fold, kept), ROW}, []
    for name in names:
        while fold(name) in taken or name == "*" or name.endswith("$"):
            name += " do período"
        taken.add(fold(name))
        found.append(name)
    return found


def _about_summaries(
    summaries: Sequence[str], dated: Sequence[str], grid: Grid, columns: Columns
) -> list[str]:
    if not summaries:
        return []
    notes = [f"Colunas de total ou de média ficaram de fora: {_quoted(summaries)}."]
    totals = [header for header in summaries if _TOTAL.fullmatch(fold(header))]
    if len(totals) != 1 or any(_TOTAL.match(fold(h)) for h in summaries if h not in totals):
        return notes
    stated, *months = (columns.read(header, Kind.NUMBER).values for header in (*totals, *dated))
    # Absurd magnitudes would overflow the sum.
    ours = pl.DataFrame([month.clip(-(10**18), 10**18) for month in months]).sum_horizontal()
    wrong = ((stated.clip(-(10**18), 10**18) - ours).abs() > TOLERANCE).arg_true()
    if len(wrong):
        at = wrong[0]
        notes.append(
            f"“{totals[0]}” não confere na linha {grid.frame[ROW][at]}: informa "
            f"{shown(stated[at])}, mas a soma é {shown(ours[at])}. Casos: {len(wrong)}."
        )
    return notes


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)

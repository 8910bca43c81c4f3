"""Dates written as text, in either convention. Each distinct spelling is parsed once."""

from dataclasses import dataclass

import polars as pl

from balcao.core.tables.values import EN_US, PT_BR

# A two-digit year below this is in the 2000s.
CENTURY_PIVOT = 50
# Excel counts days from 30 December 1899. These are the years 1927 to 2119.
SERIAL_DAYS = (10_000, 80_000)
UNIX_EPOCH_SERIAL = 25_569
MONTH_NAMES = (
    "jan janeiro january",
    "fev fevereiro feb february",
    "mar março marco march",
    "abr abril apr april",
    "mai maio may",
    "jun junho june",
    "jul julho july",
    "ago agosto aug august",
    "set setembro sep sept september",
    "out outubro oct october",
    "nov novembro november",
    "dez dezembro dec december",
)
MONTHS = {name: str(n) for n, names in enumerate(MONTH_NAMES, 1) for name in names.split()}

_TIME = (
    r"(?:(?:t|,? +(?:às |- )?)(?<hour>[0-9]{1,2})[:h](?<minute>[0-9]{2})"
    r"(?::(?<second>[0-9]{2})(?:[.,][0-9]+)?)? ?(?<half>[ap]m)?"
    r" ?(?:z|utc|[-+][0-9]{2}(?::?[0-9]{2})?)?)?"
)
_WEEKDAY = r"(?:[a-zçá-]{3,13}\.?, )?"
_DAY, _MONTH, _YEAR = "(?<day>[0-9]{1,2})", "(?<month>[0-9]{1,2})", "(?<year>[0-9]{4})"
_ANY_YEAR, _NAME, _GAP = "(?<year>[0-9]{4}|[0-9]{2})", r"(?<month>[a-zç]{3,9})\.?", "(?: de |[-/ ])"
# In these the day and the month may be the other way round. With dots the year must be whole,
# or the account code 3.01.01 would be a date.
_SWAPPABLE = (rf"{_DAY}[-/]{_MONTH}[-/]{_ANY_YEAR}", rf"{_DAY}\.{_MONTH}\.{_YEAR}")
_FIXED = (
    rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}",
    rf"{_DAY}º?{_GAP}?{_NAME}{_GAP}?{_ANY_YEAR}",
    rf"{_NAME} {_DAY},? {_YEAR}",
    rf"{_NAME}{_GAP}?{_ANY_YEAR}",
    rf"{_MONTH}[-/]{_YEAR}",
    rf"{_YEAR}[-/]{_MONTH}",
)
_COMPACT = r"\x01?(?<year>(?:19|20)[0-9]{2})(?<month>[0-9]{2})(?<day>[0-9]{2})"


@dataclass(frozen=True)
class Dates:
    """A column's cells, and what each distinct one means in each convention."""

    cells: pl.Series
    meanings: pl.DataFrame

    @property
    def is_valid(self) -> pl.Series:
        return self._among(pl.col(PT_BR).is_not_null() | pl.col(EN_US).is_not_null())

    @property
    def is_doubtful(self) -> pl.Series:
        return self._among(pl.col(PT_BR) != pl.col(EN_US))

    def only_in(self, convention: str) -> pl.Series:
        one_is_missing = pl.col(PT_BR).is_null() | pl.col(EN_US).is_null()
        return self._among(pl.col(convention).is_not_null() & one_is_missing)

    def read(self, convention: str) -> pl.Series:
        """A date that exists only in the other convention stays null: it may be a typo."""
        meanings = self.meanings.select("text", convention)
        cells = self.cells.to_frame("text")
        return cells.join(meanings, on="text", how="left", maintain_order="left")[convention]

    def _among(self, condition: pl.Expr) -> pl.Series:
        return self.cells.is_in(self.meanings.filter(condition)["text"].implode())


def scan(cells: pl.Series) -> Dates:
    texts = cells.unique().to_frame("text")
    tidy = pl.col("text").str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_prefix("'")
    pending = texts.with_columns(tidy=tidy)
    parts = []
    for form in (*_SWAPPABLE, *_FIXED, _COMPACT):
        pattern = f"^{_WEEKDAY}{form}{_TIME}$"
        matches = pending["tidy"].str.contains(pattern)
        if matches.any():
            parts.append(_meanings(pending.filter(matches), pattern, swaps=form in _SWAPPABLE))
            pending = pending.filter(~matches)
    serial = _from_serial(pl.col("text"))
    parts.append(pending.select("text", serial.alias(PT_BR), serial.alias(EN_US)))
    return Dates(cells, pl.concat(parts))


def _meanings(texts: pl.DataFrame, pattern: str, *, swaps: bool) -> pl.DataFrame:
    parts = texts.select("text", pl.col("tidy").str.extract_groups(pattern)).unnest("tidy")
    day = pl.col("day") if "day" in parts.columns else pl.lit("1")
    month = pl.col("month").replace(MONTHS)
    usual = _moment(day, month)
    return parts.select(
        "text", usual.alias(PT_BR), (_moment(month, day) if swaps else usual).alias(EN_US)
    )


def _moment(day: pl.Expr, month: pl.Expr) -> pl.Expr:
    year = pl.col("year").cast(pl.Int32)
    century = pl.when(year < CENTURY_PIVOT).then(2000).otherwise(1900)
    is_short = pl.col("year").str.len_bytes() == 2
    year = pl.when(is_short).then(year + century).when(year >= 1800).then(year)
    hour = pl.col("hour").cast(pl.Int32).fill_null(0)
    afternoon = (pl.col("half") == "pm").cast(pl.Int32) * 12
    hour = pl.when(pl.col("half").is_null()).then(hour).otherwise(hour % 12 + afternoon)
    clock = (hour, pl.col("minute").fill_null("0"), pl.col("second").fill_null("0"))
    # Parsing gives null for 30 February, where `pl.datetime` raises.
    text = pl.concat_str(year, month, day, *clock, separator=" ")
    return text.str.to_datetime("%Y %m %d %H %M %S", time_unit="us", strict=False)


def _from_serial(text: pl.Expr) -> pl.Expr:
    digits = text.str.extract(r"^\x01?([0-9]{5}(?:[.,][0-9]+)?)$").str.replace(",", ".")
    days = digits.cast(pl.Float64)
    seconds = ((days - UNIX_EPOCH_SERIAL) * 86_400).round().cast(pl.Int64)
    return pl.when(days.is_between(*SERIAL_DAYS)).then(
        (seconds * 1_000_000).cast(pl.Datetime("us"))
    )

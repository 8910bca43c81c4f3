"""Numbers written as text, in either convention."""

from dataclasses import dataclass

import polars as pl

from balcao.core.tables.grid import NATIVE
from balcao.core.tables.values import EN_US, PT_BR

DECIMAL = pl.Decimal(38, 6)
CURRENCY = r"(?:R\$|r\$|US\$|U\$|BRL|USD|EUR|[$€£])"

_EXPONENT = r"(?:[eE][-+]?[0-9]{1,2})?"
_GROUPED = r"[1-9][0-9]{0,2}(?:%s[0-9]{3})+"
_FORMS = {
    PT_BR: rf"^-?(?:(?:[0-9]+|{_GROUPED % '[. ]'})(?:,[0-9]+)?|,[0-9]+){_EXPONENT}$",
    EN_US: rf"^-?(?:(?:[0-9]+|{_GROUPED % '[, ]'})(?:\.[0-9]+)?|\.[0-9]+){_EXPONENT}$",
}
_MARKS = {PT_BR: (".", ","), EN_US: (",", ".")}
_DIGITS = r"[0-9.,](?:[0-9., ]*[0-9])?" + _EXPONENT
_AMOUNT = rf"(?:{CURRENCY} *)?{_DIGITS} *(?:%|{CURRENCY})?"
_POSITIVE = rf"^(?:{CURRENCY} *)?\+? *{_AMOUNT}$"
_NEGATIVE = rf"^(?:{CURRENCY} *)?(?:- *{_AMOUNT}|\( *{_AMOUNT} *\)%?|{_AMOUNT} *-)$"
# Only what is written as money takes a side: "101 C" is a flat, and "30D" a term of payment.
_MONEY = rf"(?:{CURRENCY} *[0-9][0-9.,]*|[0-9][0-9., ]*[.,][0-9]{{1,3}})"
_DEBIT, _CREDIT = (
    rf"^(?:{sign}? *{_MONEY} *\(?(?i:{side})\)?|(?i:{side}) +{_MONEY})$"
    for sign, side in (("-", "d|db|dr|deb"), (r"\+", "c|cr|cred"))
)
_ORNAMENTS = "RrUSBLDE$€£()+-% "
# The accounting format shows zero as a dash after the currency.
_ZERO = rf"^{CURRENCY} *-$"


@dataclass(frozen=True)
class Numbers:
    """A column's cells, with the conventions in which each is a number."""

    digits: pl.Series
    fits: dict[str, pl.Series]
    is_native: pl.Series
    is_percent: pl.Series
    is_bare: bool
    """Whether the cells have only digits, separators and a leading minus."""

    @property
    def is_valid(self) -> pl.Series:
        return self.fits[PT_BR] | self.fits[EN_US] | self.is_native

    @property
    def is_doubtful(self) -> pl.Series:
        """Cells such as 3.000, which have a different value in each convention."""
        in_both = self.fits[PT_BR] & self.fits[EN_US]
        return in_both & self.digits.str.contains("[.,]") if in_both.any() else in_both

    def only_in(self, convention: str) -> pl.Series:
        return self.fits[convention] & ~self.fits[_other(convention)]

    def read(self, convention: str) -> pl.Series:
        """A cell that is a number only in the other convention has one value, and gets it."""
        plain = self._plain(convention)
        if (strays := self.only_in(_other(convention))).any():
            plain = pl.when(strays).then(self._plain(_other(convention))).otherwise(plain)
        if self.is_native.any():
            plain = pl.when(self.is_native).then(pl.col("digits")).otherwise(plain)
        number = plain.cast(DECIMAL, strict=False)
        if self.is_percent.any():
            number = pl.when(self.is_percent).then((number / 100).cast(DECIMAL)).otherwise(number)
        # A lazy query works in batches, on every core, and keeps no intermediate column whole.
        cells = pl.LazyFrame({"digits": self.digits, "is_valid": self.is_valid})
        return cells.select(pl.when("is_valid").then(number)).collect().to_series()

    def _plain(self, convention: str) -> pl.Expr:
        thousands, decimal = _MARKS[convention]
        plain = pl.col("digits").str.replace_all(thousands, "", literal=True)
        if not self.is_bare:
            plain = plain.str.replace_all(" ", "", literal=True)
        return plain.str.replace(decimal, ".", literal=True)


def scan(cells: pl.Series) -> Numbers:
    is_bare = not cells.str.contains(r"[^0-9.,-]|.-").any()
    is_native = is_percent = pl.repeat(False, len(cells), eager=True)
    if not is_bare:
        is_native = cells.str.starts_with(NATIVE)
        is_percent = cells.str.contains("%", literal=True)
    digits = cells if is_bare else _undressed(cells)
    forms = {name: pl.first().str.contains(form) for name, form in _FORMS.items()}
    matches = digits.to_frame("digits").lazy().select(**forms).collect()
    fits = {name: matches[name] & ~is_native for name in _FORMS}
    if is_native.any():
        digits = cells.str.strip_prefix(NATIVE).zip_with(is_native, digits)
    return Numbers(digits, fits, is_native, is_percent, is_bare)


def _undressed(cells: pl.Series) -> pl.Series:
    """Only the sign and the digits, or "" where the rest is not a number's."""
    odd = {"\u00a0": " ", "\u202f": " ", "\u2009": " ", "−": "-", "–": "-"}
    text = cells.str.replace_many(odd).str.strip_prefix("'")
    digits = text.str.strip_chars(_ORNAMENTS)
    number = (
        pl.when(text.str.contains(_POSITIVE))
        .then(digits)
        .when(text.str.contains(_NEGATIVE))
        .then("-" + digits)
        .when(text.str.contains(_ZERO))
        .then(pl.lit("0"))
    )
    if has_sides(text):
        sided = text.str.strip_chars(_ORNAMENTS + "CcDdbe")
        number = number.when(text.str.contains(_DEBIT)).then("-" + sided)
        number = number.when(text.str.contains(_CREDIT)).then(sided)
    return pl.select(number.otherwise(pl.lit(""))).to_series()


def has_sides(cells: pl.Series) -> bool:
    """Whether any amount is marked as a debit or a credit."""
    lettered = cells.filter(cells.str.contains("[CcDd]"))
    return lettered.str.replace_all(r"\s", " ").str.contains(f"{_DEBIT}|{_CREDIT}").any()


def _other(convention: str) -> str:
    return EN_US if convention == PT_BR else PT_BR

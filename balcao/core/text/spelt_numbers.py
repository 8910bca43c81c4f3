"""Whole numbers under a million, written out in folded Portuguese."""


def _series(names: str, first: int, step: int) -> dict[str, int]:
    return {name: first + at * step for at, name in enumerate(names.split())}


_UNITS = _series("um dois tres quatro cinco seis sete oito nove", 1, 1) | {"uma": 1, "duas": 2}
_TEENS = _series("dez onze doze treze catorze quinze dezesseis dezessete dezoito dezenove", 10, 1)
_TEENS["quatorze"] = 14
_TENS = _series("vinte trinta quarenta cinquenta sessenta setenta oitenta noventa", 20, 10)
_STEMS = _series("duz trez quatroc quinh seisc setec oitoc novec", 200, 100)
_HUNDREDS = {"cem": 100, "cento": 100} | {
    stem + ending: value for stem, value in _STEMS.items() for ending in ("entos", "entas")
}
_VALUES = _UNITS | _TEENS | _TENS | _HUNDREDS


def _any(names: dict[str, int]) -> str:
    return rf"(?:{'|'.join(names)})\b"


_UNDER_100 = rf"(?:{_any(_TENS)}(?: e {_any(_UNITS)})?|{_any(_TEENS | _UNITS)})"
_UNDER_1000 = rf"(?:{_any(_HUNDREDS)}(?: e {_UNDER_100})?|{_UNDER_100})"
PATTERN = rf"\b(?:(?:{_UNDER_1000} )?mil\b(?: (?:e )?{_UNDER_1000})?|{_UNDER_1000})"


def value(spelt: str) -> int:
    """Of a text that PATTERN matches."""
    total = 0
    for word in spelt.split():
        total = (total or 1) * 1000 if word == "mil" else total + _VALUES.get(word, 0)
    return total

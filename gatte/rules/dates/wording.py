"""Bringing the many ways of typing a date down to the few that the patterns know."""

import re

from balcao.core.rules.text import fold

_UP_TO_NINETEEN = (
    "zero um dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze "
    "dezesseis dezessete dezoito dezenove"
)
_NUMBERS = {word: value for value, word in enumerate(_UP_TO_NINETEEN.split())} | {
    "uma": 1,
    "duas": 2,
    "treis": 3,
    "quatorze": 14,
    "dezeseis": 16,
    "dezesete": 17,
    "vinte": 20,
    "trinta": 30,
    "quarenta": 40,
    "cinquenta": 50,
}
_NUMBER = re.compile(
    r"\b(?:(vinte|trinta|quarenta|cinquenta) e (?=(?:uma?|dois|duas|tres|quatro|cinco|seis|sete"
    rf"|oito|nove)\b))?({'|'.join(_NUMBERS)})\b"
)
_RESPELLINGS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[*_~]", ""),
        (r"\bbo[am] (?:dia|tarde|noite)\b|\bmais tarde\b", ","),
        (r"\b(?:amanh?a+n?|amanh|amnha|amnh|amahna|amanah|amanhar|amn|amh)(?![a-z])", "amanha "),
        (r"\b(?:hj|hje|oje|hoje)(?![a-z])", "hoje "),
        (r"\b(?:dps|dpois|depos|dp)\b", "depois"),
        (r"\b(?:pra|pro|p)\b/?", "para "),
        (r"\bpras\b", "para as"),
        (r"\b(?:n|naum|num)\b", "nao"),
        (r"\bq\b", "que"),
        (r"\bd\b", "de"),
        (r"\bprox\b\.?|\bproxim[oa]\b", "proxima"),
        (r"\b([2-6]) ?a?\.?[ -]?feira\b|\b([2-6])a\b", r"weekday\1\2"),
        (r"weekday2", "segunda"),
        (r"weekday3|\bterca?(?:[ -]?feira)?\b|\btersa\b|\bter[ -]feira", "terca"),
        (r"weekday4", "quarta"),
        (r"weekday5", "quinta"),
        (r"weekday6|\bsesta\b", "sexta"),
        (r"(?<=[a-z])[ -]?feira\b", ""),
        (r"\bprimeiro(?= de | do |/)|(?<=dia )primeiro\b|\b0?1 ?°|\b0?1o\b", "1"),
        (r"\bmei[oa]?[ -]?dia\b", "12h"),
        (r"\bmeia[ -]?noite\b", "00h"),
        (r"\b(as|dia|das)(?=[0-9])", r"\1 "),
        (r"\bas ([01]?[0-9])([0-5][05])(?![0-9])", r"as \1:\2"),
        (r" ?/ ?", "/"),
        (r" {2,}", " "),
        # "dez" is December after a day's number, and ten anywhere else.
        (
            rf"([0-9]|\b(?:{'|'.join(_NUMBERS)}))( de | ?|/)dez\b(?! ?(?:h|e |para |da |min))",
            r"\1\2dezembro",
        ),
    )
)


def normalise(text: str) -> str:
    """Folded text, with abbreviations written out and numbers in digits."""
    plain = fold(text.replace("\n", " , "))
    for pattern, replacement in _RESPELLINGS:
        plain = pattern.sub(replacement, plain)
    return _NUMBER.sub(lambda match: str(_NUMBERS.get(match[1], 0) + _NUMBERS[match[2]]), plain)

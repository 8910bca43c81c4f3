"""A digit that picks an option, and one that grades a chat."""

import re
import unicodedata

from balcao.core.text.normalising import fold
from gatte.bot.reading.spelling import standardise

_CARDINALS = "zero um dois tres quatro cinco seis sete oito nove".split()  # noqa: SIM905
_ORDINALS = "- primeir segund terceir quart quint sext setim oitav non".split()  # noqa: SIM905
_AROUND = (
    r"(?:oi|ola|bom dia|boa tarde|boa noite|eu|quero|queria|escolh[aoi]|escolher|prefiro|fico com"
    r"|vou (?:de|n[ao]|querer)|pode ser|seria|e|[ao]|n[ao]|acho que|op|opc|opcao|numero|nro|nr|num"
    r"|item|alternativa|menu|d[aeo]|por favor|essa|ai|mesmo|entao|obrigado|prioridade|nivel"
    r"|seleciono|selecionar|minha|marc[ao]|vai|vamos|manda|digitei)"
)
_CHOICE = re.compile(rf"(?:{_AROUND} )*(\w+)(?: {_AROUND})*")
_NOT_A_CHOICE = re.compile(r"[$%+]|(?<![\w ])-\d|^-\d")

_STARS = frozenset("⭐🌟★")
_THE_SCALE = re.compile(r"(?<=\d)(?: ?/ ?| de )(?:5|10)(?!\d)|(?<=\d)[.,]0\b|\bde 1 a 5\b")
_GRADE = re.compile(
    r"(?P<mark>\b(?:nota|dou|daria)(?: (?:e|nota|um))* )?"
    r"(?<![\w.,/-])(?P<grade>\d{1,4}(?:[.,]\d)?|zero|dois|duas|tres|quatro|cinco|dez|mil"
    r"|uma?(?=\W*$| estrela))(?P<stars> ?estrelas?)?(?![\w/])"
)
_SPELT = {**{word: n for n, word in enumerate(_CARDINALS)}, "uma": 1, "duas": 2}


def choice(text: str, *, up_to: int = 9) -> int | None:
    """The digit of a message that only picks an option: `4`, `4.`, `opção 4`, `4️⃣`, `quatro`."""
    if len(text) > 80 or _NOT_A_CHOICE.search(text):
        return None
    plain = re.sub(r"\b(?:no?|num|numero|op[a-z]*|item)\W*(?=\d)", "numero ", _plain(text))
    found = _CHOICE.fullmatch(plain := standardise(plain))
    picked = found[1] if found else ""
    if re.fullmatch(r"0?[0-9][ao]?", picked):
        return int(picked.rstrip("ao"))
    if re.fullmatch(r"[1-9][0-9]", picked) and up_to > 9:
        return int(picked)
    # Alone, "segunda" and "quinta" are days of the week, and the "um" of "quero um" is an article.
    is_named = re.search(r"\b(?:opcao|alternativa|item|numero|a|o)\b", plain)
    if picked in _CARDINALS and (is_named or picked != "um" or "quer" not in plain):
        return _CARDINALS.index(picked)
    if picked[:-1] in _ORDINALS[1:] and (is_named or picked.startswith(("prim", "terceir"))):
        return _ORDINALS.index(picked[:-1])
    return None


def grade(text: str) -> tuple[int, str, bool] | None:
    """The one number that could grade, the other words, and whether it is called a grade.

    A number off the scale of 1 to 5 comes as 0.
    """
    plain = _THE_SCALE.sub("", _plain(text))
    found = list(_GRADE.finditer(plain))
    if not found and (stars := sum(char in _STARS for char in text)):
        return (stars if stars <= 5 else 0), standardise(text), True
    marked = [each for each in found if each["mark"] or each["stars"]]
    if len(marked or found) != 1:
        return None
    (one,) = marked or found
    value = int(one["grade"]) if one["grade"].isdecimal() else _SPELT.get(one["grade"], 0)
    rest = standardise(f"{plain[: one.start()]} {plain[one.end() :]}")
    return (value if 1 <= value <= 5 else 0), rest, bool(marked)


def _plain(text: str) -> str:
    return "".join(str(unicodedata.digit(char, char)) for char in fold(text))

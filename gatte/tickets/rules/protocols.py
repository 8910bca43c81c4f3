"""Protocol numbers: making them, and recognising them however they are typed."""

import re
import secrets
from itertools import accumulate

from balcao.core.text.normalising import fold, words

PREFIX = "BR-"
DIGITS = 10
# A mistyped protocol is still a protocol: it gets "not found" rather than the menu.
PLAUSIBLE_DIGITS = range(4, 21)

_NUMBER = r"([0-9]+(?:[ .-]{1,3}[0-9]+){0,19})"
# The look-behind leaves out the end of "loja.com.br".
_PREFIXED = re.compile(
    rf"(?:(?<![a-z0-9@])(?<!com\.)|(?<=protocolo))b\.? ?r[ .:#_*/–—-]{{0,4}}{_NUMBER}"
)
_LABELLED = re.compile(
    r"\b(?:prot[a-z]{0,3}c[a-z]{0,3}|portocolo|procotolo|prot|chamado|ticket|tiquete)"
    r"(?:[ .,:#*°=-]{1,4}(?:e|eh|o|de|n|no|nr|nro|num|numero|foi|era|esse|este)(?![a-z])){0,5}"
    rf"[ .,:#*°=-]{{0,4}}{_NUMBER}"
)
_LABEL = re.compile(r"\b(?:(?:sobre|n|d)?[ ]?o )?(?:protocolo|chamado|ticket)\b(?= {2}|\W*$)")
_BARE = re.compile(rf"(?<![a-z0-9/]){_NUMBER}(?![a-z0-9/])")
_ROAD_LEAD = re.compile(r"\b(?:na|pela|rod|rodovia|estrada)\.? $")
_PHONE = re.compile(
    r"(?:55 ?)?[1-9]{2}[ .-]?9[ .]?[0-9]{4}[ .-]?[0-9]{4}"
    r"|(?:55 ?)?(?:[1-9]{2} )?9?[2-9][0-9]{3}-[0-9]{4}"
)
_DATE = re.compile(r"[0-3]?[0-9]([.-])[01]?[0-9]\1(?:20)?[0-9]{2}")
_AREA_CODE = re.compile(r"\([0-9]{2,3}\)|\+ ?[0-9]")
_AROUND_A_NUMBER = re.compile(
    r"e|eh|o|a|n|no|nr|num|numero|meu|esse|este|aqui|ta|esta|segue|acho|que|foi|era|sim|ok"
    r"|por|favor|pf|pfv|obrigad[oa]|obg|[0-9]+"
)


def generate() -> str:
    return f"{PREFIX}{secrets.randbelow(10**DIGITS):0{DIGITS}d}"


def find(text: str) -> str | None:
    """The first protocol that the text marks as one, with "BR" or a word such as "protocolo"."""
    folded = fold(text)
    for match in _PREFIXED.finditer(folded):
        if not _is_road(match) and (protocol := _canonical(match[1])):
            return protocol
    for match in _LABELLED.finditer(folded):
        if protocol := _unprefixed(match[1]):
            return protocol
    return None


def find_bare(text: str) -> str | None:
    """As `find`, for the answer to "which protocol?", where digits alone are enough."""
    if protocol := find(text):
        return protocol
    folded = fold(text)
    if _AREA_CODE.search(folded):
        return None
    alone = all(_AROUND_A_NUMBER.fullmatch(word) for word in words(folded))
    for match in _BARE.finditer(folded):
        protocol = _unprefixed(match[1])
        if protocol and (alone or len(protocol) == len(PREFIX) + DIGITS):
            return protocol
    return None


def without(text: str) -> str:
    """What a text says besides naming a ticket."""
    return _LABEL.sub(" ", _LABELLED.sub(" ", _PREFIXED.sub(" ", fold(text)))).strip(" .,:;*-–—")


def _is_road(match: re.Match[str]) -> bool:
    """A road has three digits, and an address puts a street number after them."""
    first, *rest = re.findall(r"[0-9]+", match[1])
    if len(first) != 3 or len(first + "".join(rest)) == DIGITS:
        return False
    before = match.string[max(0, match.start() - 10) : match.start()]
    return bool(_ROAD_LEAD.search(before)) or (len(rest) == 1 and len(rest[0]) != 3)


def _unprefixed(number: str) -> str | None:
    return None if _PHONE.fullmatch(number) or _DATE.fullmatch(number) else _canonical(number)


def _canonical(number: str) -> str | None:
    groups = [re.sub(r"[.-]", "", group) for group in number.split()]
    for digits in accumulate(groups):
        if len(digits) == DIGITS:
            return PREFIX + digits
    # In "BR-123456 2 dias sem resposta" the last number belongs to the sentence.
    if len(groups) > 1 and len(groups[0]) >= 4 and len(groups[-1]) < 3:
        groups.pop()
    digits = "".join(groups)
    return PREFIX + digits if len(digits) in PLAUSIBLE_DIGITS else None

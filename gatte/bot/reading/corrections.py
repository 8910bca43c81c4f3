"""Noticing that a customer is fixing an earlier answer."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from gatte.bot.reading.emails import email
from gatte.bot.reading.names import MAX_MESSAGE_LENGTH
from gatte.bot.reading.spelling import standardise
from gatte.conversations.rules.memory import Slot

Key = TypeVar("Key")

_LABELS = {
    Slot.EMAIL: re.compile(r"\b(?:e[- ]?mail|[ei]meil|emial)\b(?![@.]\w)", re.I),
    Slot.COMPANY: re.compile(r"\b(?:nome d[ae] (?:minha )?(?:empresa|loja)|empresa)\b", re.I),
    Slot.NAME: re.compile(r"\b(?:(?:sobre)?nome|me chamo)\b", re.I),
}
_CUE = (
    r"errei|errad[oa]|incorret[oa]|corri[gj]\w+|tro(?:c|qu)[ae]r?|mud(?:ar|a|e|ou)|alter(?:ar|a|e)"
    r"|atualiz(?:ar|a|e)|arrumar?|verdade|cert[oa]|corret[oa]|alias|ops|outr[oa]|novo|enganei|nao"
)
# A correction speaks of the slot and nothing else. Any other word, such as the "nota" of
# "o email da nota sai errado", makes the message a report about something.
_FRAME = re.compile(
    rf"{_CUE}|[oae]|meu|minha|eu|me|que|es[st][ea]|ai|ah|opa|oi|desculp[ae]|foi|mal|na|um|era"
    r"|ficou|digitei|escrevi|mandei|passei|coloquei|quero|queria|preciso|pode|posso|para|por|favor"
    r"|usar?|sim|mas|seria|se|chama|quer|dizer"
)
_WRONG_VALUE = re.compile(
    r"\bn[aã]o (?:é|e|eh) [^,]{1,60}?(?:(?:, ?|\. )(?:é |eh )?| é | e sim )", re.I
)
_WRONG_AFTER = re.compile(r",? (?:e )?n[aã]o \S.*|,? na verdade\W*$", re.I)
_LINKED = re.compile(r"(?:\b(?:é|e|eh|para|pra|seria|chama)|[,:.]|^)(?: [oa])?\s*$", re.I)
_PREPOSITION = re.compile(r"[dn][aeo]s? ", re.I)
_SLIP = re.compile(
    r"(?:(?:ah|opa|desculp[ae])\W{1,3})?"
    r"(?:(?:errei|ops|ali[aá]s|na verdade|qu(?:er|is) dizer|corrigindo|me enganei|era)\b\W{0,3})+",
    re.I,
)


def read(text: str) -> tuple[Slot, str] | None:
    """The slot to fix, and the words of its new value, if the message gives one."""
    if found := among(text, list(_LABELS.items())):
        return found
    # An address needs no label: "ops, é ana@loja.com".
    given = _after("", line) if email(line := _line(text)) else None
    return (Slot.EMAIL, given) if given else None


def among(text: str, labels: Sequence[tuple[Key, re.Pattern[str]]]) -> tuple[Key, str] | None:
    line = _line(text)
    for slot, label in labels:
        if mention := label.search(line):
            given = _after(line[: mention.start()], label.sub("", line[mention.end() :]))
            if given is not None:
                return slot, given
    return None


def after_a_slip(text: str) -> str:
    """What follows "errei" or "na verdade", which can only be about the last answer."""
    lead = _SLIP.match(text)
    return text[lead.end() :] if lead else ""


def _line(text: str) -> str:
    is_short = len(text) <= MAX_MESSAGE_LENGTH
    return " ".join(unicodedata.normalize("NFC", text).split()) if is_short else ""


def _after(before: str, after: str) -> str | None:
    after, disowned = _WRONG_VALUE.subn(" não, é ", after, count=1)
    tokens = re.finditer(r"[^\s,:;]+", after)
    start = next((each.start() for each in tokens if not _is_frame(each[0])), len(after))
    link, (given, trailing) = after[:start], _WRONG_AFTER.subn("", after[start:])
    said = standardise(f"{before} {link}")
    if not _is_frame(before) or not (trailing or re.search(rf"\b(?:{_CUE})\b", said)):
        return None
    if re.search(r"\bnao e$", standardise(link)) and not disowned:
        # What follows "meu nome não é" is the wrong value, not the new one.
        return None if _PREPOSITION.match(given) else ""
    if not given:
        return None if said.endswith("nao") else ""
    # Without a link such as "é" or "para", the words go on about the slot: "nome do produto".
    return given if _LINKED.search(link) and not _PREPOSITION.match(given) else None


def _is_frame(text: str) -> bool:
    return all(_FRAME.fullmatch(word) for word in standardise(text).split())

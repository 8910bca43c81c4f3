"""Carrying a correction of an item into a text that was generated from it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal

from balcao.core.text.normalising import words
from consultor.rules.analyses import literals, wording
from consultor.rules.items import REAIS

_FIGURE = re.compile(
    r"(?<![\w.,/:])\d+(?:[.,]\d+)*(?: ?(?:milh[ãa]o|milh[õo]es|mil|mi|k)\b)?(?![/:]?\d)",
    re.IGNORECASE,
)
_UNIT = re.compile(r"\s*(%|\w*)")
_SENTENCE = re.compile(r"(?<=[.!?])(?=\s)|(?=\n)")
_JOINT_BEFORE = re.compile(
    r"[\s,;:–-]*(?:\b(?:é |isso )*"
    r"(?:porque|pq|pois|já que|por (?:causa|conta) d\w+|devido \w+|por|e))?\s*$",
    re.IGNORECASE,
)
_JOINT_AFTER = re.compile(r"^[\s,;:–-]*(?:(?:e )?(?:por isso|então|aí)\b,?|e\b)?", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")
# A smaller number, or a shorter phrase, turns up in unrelated texts by chance.
TELLING_AMOUNT, TELLING_WORDS = 1000, 4


@dataclass(frozen=True)
class Change:
    before: str
    # None when the item was deleted.
    after: str | None
    # Each figure that is gone, with the one that took its place, if one did.
    figures: Mapping[Decimal, Decimal | None]


def figures_in(text: str) -> list[Decimal]:
    found = (literals.number(each) for each in _FIGURE.findall(text))
    return list(dict.fromkeys(each for each in found if each is not None))


def between(
    before: str, after: str | None, amounts: tuple[Decimal | None, Decimal | None]
) -> Change:
    """`amounts` are the item's own, then and now, which its text may spell out in words."""
    (was, now), old, new = amounts, figures_in(before), figures_in(after or "")
    paired: dict[Decimal, Decimal | None] = {}
    if was is not None and was not in old:
        old.append(was)
    if now is not None and now not in new:
        new.append(now)
    if was is not None and now is not None and was not in new and now not in old:
        paired[was] = now
    gone = [each for each in old if each not in new and each not in paired]
    came = [each for each in new if each not in old and each not in paired.values()]
    paired |= zip(gone, came, strict=True) if len(gone) == len(came) else dict.fromkeys(gone)
    return Change(before, after, paired)


def restate(text: str, change: Change, *, is_linked: bool, held: Collection[Decimal]) -> str | None:
    """The text with the new wording and figures, or None if it shows an old one that has no heir.

    `is_linked` says that the text was made from the item. `held` are the figures that other
    items state, which the text may have from them.
    """
    if len(words(change.before)) >= (2 if is_linked else TELLING_WORDS):
        if change.after is None and find(change.before, text):
            return None
        text = swap(text, change.before, change.after or "")
    counted = {_counted(each) for each in _FIGURE.finditer(change.before)}
    for found in reversed(list(_FIGURE.finditer(text))):
        amount = literals.number(found[0])
        if amount is None or amount not in change.figures or amount in held:
            continue
        is_large = amount >= TELLING_AMOUNT and not _YEAR.fullmatch(found[0])
        is_money = text[: found.start()].rstrip().endswith(REAIS)
        if is_large or (is_linked and (is_money or _counted(found) in counted)):
            if (heir := change.figures[amount]) is None:
                return None
            text = text[: found.start()] + _spelt(heir) + text[found.end() :]
    return text


def sentences(text: str) -> list[str]:
    """They join back into the text."""
    return _SENTENCE.split(text)


def with_amount(text: str, old: Decimal, new: Decimal) -> str | None:
    """None unless the text has the old amount in digits."""
    for found in _FIGURE.finditer(text):
        if literals.number(found[0]) == old:
            return text[: found.start()] + _spelt(new) + text[found.end() :]
    return None


def with_owner(text: str, old: str, new: str) -> str:
    """The article goes with the old name, as nothing tells the new one's gender."""
    for name in (f"a {old}", f"o {old}", old):
        if old and new and find(name, text):
            return swap(text, name, new)
    return text


def without(text: str, clause: str) -> str | None:
    """What is left of a sentence that ends or begins with a clause, less the words between."""
    found = find(clause, text)
    if found is None:
        return None
    before, after = text[: found.start()], _bare(text[found.end() :])
    if before and after:
        return None
    return (_JOINT_BEFORE.sub("", before) or _JOINT_AFTER.sub("", after)).strip() or None


def swap(text: str, old: str, new: str) -> str:
    found = find(old, text)
    return text[: found.start()] + _bare(new) + text[found.end() :] if found else text


def find(phrase: str, text: str) -> re.Match[str] | None:
    """Where a phrase stands, whatever its case, its spacing and its full stop."""
    parts = _bare(phrase).split()
    pattern = r"\s+".join(map(re.escape, parts))
    return re.search(rf"(?<!\w){pattern}(?!\w|[.,]\d)", text, re.IGNORECASE) if parts else None


def _bare(phrase: str) -> str:
    return phrase.strip().rstrip(".!;")


def _counted(figure: re.Match[str]) -> tuple[Decimal | None, str]:
    unit = _UNIT.match(figure.string, figure.end())
    return literals.number(figure[0]), unit[1].lower() if unit else ""


def _spelt(amount: Decimal) -> str:
    return wording.number(amount, 4)

"""Whose turn it is, what a text is about, and whom a note names."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from balcao.core.text.normalising import fold, words

# What comes before a team's name when a customer asks for it, and not when they speak of "vendas".
_ASKING_FOR = (
    "(?:com|pr[ao]|para|quero|setor|equipe|time|departamento|area|pessoal|atendente|alguem)"
    "(?: (?:[ao]s?|d[aeo]s?))?"
)


@dataclass(frozen=True)
class Colleague:
    id: int
    username: str
    full_name: str


def next_in_turn(candidates: Collection[int], last: int) -> int:
    """The id that follows `last`, going round. Who is skipped keeps their place."""
    return min(candidates, key=lambda each: (each <= last, each))


def least_busy(loads: Mapping[int, int], last: int) -> int:
    """Those who are equally busy take turns."""
    least = min(loads.values())
    return next_in_turn([each for each, load in loads.items() if load == least], last)


def phrases(keywords: str) -> list[str]:
    return [each.strip() for each in re.split(r"[,;\n]", keywords) if each.strip()]


def weight(keywords: str, text: str) -> int:
    """How many of a text's words are in the listed phrases, in the singular or the plural."""
    said = f" {_singular(text)} "
    wanted = set(map(_singular, phrases(keywords)))
    return sum(len(phrase.split()) for phrase in wanted if f" {phrase} " in said)


def asks_for(team: str, text: str) -> bool:
    name = re.escape(" ".join(words(team)))
    return bool(name and re.search(rf"\b{_ASKING_FOR} {name}\b", " ".join(words(text))))


def mentioned(note: str, colleagues: Collection[Colleague]) -> set[int]:
    """After each @, the longest login, full name or first name. A login wins over a name."""
    handles: dict[str, set[int]] = {}
    for each in colleagues:
        for name in _names(fold(each.full_name)):
            handles.setdefault(name, set()).add(each.id)
    handles |= {fold(each.username): {each.id} for each in colleagues}
    known = "|".join(map(re.escape, sorted(handles, key=len, reverse=True)))
    found = re.findall(rf"(?<![\w@])@({known})(?![\w@]|[.+-]\w)", fold(note)) if handles else []
    return {each for handle in found for each in handles[handle]}


def _names(full_name: str) -> Iterable[str]:
    return {full_name, full_name.partition(" ")[0]} - {""}


def _singular(text: str) -> str:
    return " ".join(map(_stem, words(text)))


def _stem(word: str) -> str:
    """The same for a Portuguese noun and its plural, though it may be neither."""
    for plural, singular in (("[oa]es", "ao"), ("ns", "m"), ("(?<=[aeou])is", "l"), ("e?s|e", "")):
        if len(word) > 3 and (found := re.search(f"(?:{plural})$", word)):
            return word[: found.start()] + singular
    return word

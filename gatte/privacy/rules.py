"""A person's phones, e-mails and names inside other people's text, however they are written."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

from balcao.core.text.normalising import ACCENTS, accented, spellings, words
from gatte.channels.rules import parties
from gatte.contacts.rules import phones as phone_rules
from gatte.contacts.rules.phones import BRAZIL

ERASED = "[apagado]"
MOST_SURNAMES = 4
_PARTICLES = ("da", "das", "de", "do", "dos")
_SPACE = r"[\s_'’.-]{1,3}"
# Unlike a word boundary, these allow the underscores of WhatsApp's italics.
_START, _END = r"(?<![^\W_])", r"(?![^\W_])"
_GAP = r"[ ().\-\u2010-\u2015]{0,3}"

_RUN = re.compile(r"[a-z0-9]+")
_PLAIN = {ord(each): letter for letter in ACCENTS for each in spellings(letter)}
_NOT_A_DIGIT = re.compile(r"[^0-9]+")
# Every way of writing a phone keeps this many of its last digits.
_PHONE_ENDING = 8


@dataclass(frozen=True)
class Marks:
    # In E.164.
    phones: Collection[str]
    emails: Collection[str] = ()
    names: Collection[str] = ()
    # WhatsApp's, for a person who hides their phone.
    user_ids: Collection[str] = ()
    # CPFs, as digits.
    documents: Collection[str] = ()

    @property
    def all(self) -> list[str]:
        return [*self.phones, *self.emails, *self.names, *self.user_ids, *self.documents]

    @property
    def hint(self) -> str:
        """A loose pattern that a database can look for, in JSON too. Empty with no marks."""
        endings = ("[ ./-]?".join(number[-4:]) for number in (*self.phones, *self.documents))
        # SQLite keeps JSON with its accented letters and line breaks escaped.
        names = (
            r"(?:.|\n){1,16}".join(accented(word, r"|\\u00..") for word in words(name))
            for name in self.names
        )
        return "|".join([*endings, *map(re.escape, [*self.emails, *self._bare_ids]), *names])

    @property
    def _bare_ids(self) -> list[str]:
        """Evolution may put a device's number before the "@"."""
        return [each.partition("@")[0] for each in self.user_ids]

    def is_address(self, value: str) -> bool:
        """Whether a provider's field, or an e-mail's recipient, names this person."""
        user = re.split("[:@]", value)[0]
        by_phone = not value.endswith("@lid") and parties.phone(user) in self.phones
        return by_phone or user in self._bare_ids or value.lower() in self.emails

    def are_in(self, text: str) -> bool:
        return bool(self.redact(text) != text)

    def redact(self, value: Any) -> Any:
        """Text, or JSON with text in it, without the marks."""
        match value:
            case str():
                addresses = [
                    *map(_whole, [*self.emails, *self.user_ids]),
                    *map(_phone, self.phones),
                    *map(_document, self.documents),
                ]
                longest_first = sorted(self.names, key=len, reverse=True)
                for pattern in [*addresses, *map(_name, longest_first)]:
                    value = re.sub(pattern, ERASED, value, flags=re.IGNORECASE)
            case list():
                return [self.redact(item) for item in value]
            case dict():
                return {key: self.redact(item) for key, item in value.items()}
        return value


class Sieve:
    """Which of many people's marks a value may hold, in a time that does not grow with them.

    It finds all that `Marks.redact` would, and a little more.
    """

    def __init__(self, people: Iterable[Marks]) -> None:
        self._by_word: dict[str, set[tuple[str, frozenset[str]]]] = defaultdict(set)
        self._by_ending: dict[str, set[str]] = defaultdict(set)
        for marks in people:
            for number in (*marks.phones, *marks.documents):
                self._by_ending[number.removeprefix("+")[-_PHONE_ENDING:]].add(number)
            for mark in (*marks.emails, *marks.names, *marks.user_ids):
                needed = frozenset(words(mark))
                self._by_word[max(needed, key=len, default="")].add((mark, needed))
        self._lengths = set(map(len, self._by_ending))
        # The bot says the same few things to everyone.
        self._in_text = lru_cache(maxsize=4096)(self._sift)

    def __bool__(self) -> bool:
        return bool(self._by_word or self._by_ending)

    def find(self, value: Any) -> set[str]:
        """In text, or in JSON with text in it."""
        return {mark for text in _texts(value) for mark in self._in_text(text)}

    def _sift(self, text: str) -> list[str]:
        # Folding joins what an invisible mark or a sign such as "™" keeps apart, so each run of
        # plain or accented letters counts too.
        said = {"", *words(text), *_RUN.findall(text.translate(_PLAIN).lower())}
        found = [
            mark
            for word in said & self._by_word.keys()
            for mark, needed in self._by_word[word]
            if needed <= said
        ]
        digits = _NOT_A_DIGIT.sub("", text)
        for length in self._lengths:
            for start in range(len(digits) - length + 1):
                found += self._by_ending.get(digits[start : start + length], ())
        return found


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            if item:
                yield from _texts(item)


def full_names(given: Iterable[str]) -> list[str]:
    """Each name of several words, with every way of leaving out words after the first.

    One word alone is left out: people share it, and it may be an ordinary word.
    """
    found = set()
    for first, *rest in (said for name in given if len(said := words(name)) > 1):
        surnames = [word for word in rest if _is_name(word)][:MOST_SURNAMES]
        if _is_name(first) and surnames:
            for size in range(1, len(surnames) + 1):
                found |= {" ".join([first, *kept]) for kept in combinations(surnames, size)}
    return sorted(found)


def _is_name(word: str) -> bool:
    return len(word) > 1 and word not in _PARTICLES


def _name(name: str) -> str:
    between = rf"{_SPACE}(?:(?:{'|'.join(_PARTICLES)}|[a-z]){_SPACE})*"
    return _START + between.join(map(accented, words(name))) + _END


def _whole(address: str) -> str:
    return rf"{_START}(?<![.+-])(?<!\w_){re.escape(address)}{_END}(?!-|\.\w)"


def _document(digits: str) -> str:
    return rf"(?<![0-9]){'[ ./-]?'.join(digits)}(?![0-9])"


def _phone(key: str) -> str:
    digits = key.removeprefix("+")
    if not digits.startswith(BRAZIL):
        written = "|".join(_GAP.join(each[1:]) for each in phone_rules.spellings(key))
        return rf"(?<![0-9])(?:\+|00)?(?:{written})(?![0-9])"
    area, line = digits[2:4], digits[4:]
    ninth = f"(?:9{_GAP})?" if len(line) > len(line[-8:]) else ""
    # The area code is required: without it, the same digits are someone else's line elsewhere.
    prefix = rf"(?:\+?{BRAZIL}{_GAP})?0?\(?0?{area}{_GAP}"
    return rf"(?<![0-9]){prefix}{ninth}{_GAP.join(line[-8:])}(?![0-9])"

"""A person's phones and e-mails inside other people's text, however they are written."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from gatte.rules.phones import BRAZIL

ERASED = "[apagado]"
_GAP = r"[ ().\-\u2010-\u2015]{0,3}"


@dataclass(frozen=True)
class Marks:
    # In E.164.
    phones: Collection[str]
    emails: Collection[str]

    @property
    def hints(self) -> list[str]:
        """Pieces that a database can look for, of which an ordinary mention has one."""
        endings = [phone[-4:] for phone in self.phones]
        paired = [f"{end[:2]}{gap}{end[2:]}" for end in endings for gap in " -."]
        return [*endings, *paired, *self.emails]

    def redact(self, value: Any) -> Any:
        """Text, or JSON with text in it, without the marks."""
        match value:
            case str():
                for pattern in [*map(_email, self.emails), *map(_phone, self.phones)]:
                    value = re.sub(pattern, ERASED, value, flags=re.IGNORECASE)
            case list():
                return [self.redact(item) for item in value]
            case dict():
                return {key: self.redact(item) for key, item in value.items()}
        return value


def _email(address: str) -> str:
    return rf"(?<![\w.+-]){re.escape(address)}(?![\w-]|\.\w)"


def _phone(key: str) -> str:
    digits = key.removeprefix("+")
    if not digits.startswith(BRAZIL):
        return rf"(?<![0-9])(?:\+|00)?{_GAP.join(digits)}(?![0-9])"
    area, line = digits[2:4], digits[4:]
    ninth = f"(?:9{_GAP})?" if len(line) > len(line[-8:]) else ""
    # The area code is required: without it, the same digits are someone else's line elsewhere.
    prefix = rf"(?:\+?{BRAZIL}{_GAP})?0?\(?0?{area}{_GAP}"
    return rf"(?<![0-9]){prefix}{ninth}{_GAP.join(line[-8:])}(?![0-9])"

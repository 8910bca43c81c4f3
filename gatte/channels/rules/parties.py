"""Telling a customer's phone from their user id."""

import re

from gatte.contacts.rules import phones

_DIGITS = re.compile(r"\+?([1-9][0-9]{7,14})")
LONGEST_NAME = 100


def is_phone(address: str) -> bool:
    return bool(_DIGITS.fullmatch(address))


def phone(digits: str) -> str:
    """The key for a field that holds a phone with its country code, or "" if it holds none."""
    if not (found := _DIGITS.fullmatch(digits)):
        return ""
    address = phones.read(f"+{found[1]}")
    return address.key if address.kind == phones.AddressKind.PHONE else ""

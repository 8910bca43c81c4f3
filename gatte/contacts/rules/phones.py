"""One key for each way of reaching a contact, however the address is written."""

import re
from dataclasses import dataclass
from enum import StrEnum

import phonenumbers

from balcao.core.text.normalising import fold, storable

BRAZIL = "55"
# With 16 hexadecimal digits, the id of a web chat's visitor.
VISITOR = "visitante-"

_VISITOR = re.compile(VISITOR + "([0-9a-f]{4})[0-9a-f]{12}")
_PHONE_DOMAIN = re.compile(r"(?::[0-9]{1,3})?@(?:s\.whatsapp\.net|c\.us)$")
_PHONE_SCHEME = re.compile(r"^(?:whatsapp|tel): ?")
_TYPED_PHONE = re.compile(r"\(?\+?[0-9 ().‐–—-]{8,30}")
_CPF = re.compile(r"[0-9]{3}\.[0-9]{3}\.[0-9]{3}-[0-9]{2}")
_AREA_CODE = r"1[1-9]|2[12478]|3[1-578]|4[1-9]|5[1345]|6[1-9]|7[134579]|8[1-9]|9[1-9]"
_NATIONAL = rf"(?P<area>{_AREA_CODE})(?P<line>9[0-9]{{8}}|[2-9][0-9]{{7}})"
_WITH_COUNTRY = re.compile(rf"{BRAZIL}0?{_NATIONAL}")
# A long-distance call starts with 0, then perhaps a carrier's two digits.
_DOMESTIC = re.compile(rf"(?:0(?:[1-9]{{2}})?)?{_NATIONAL}")
# WhatsApp gives a Mexican mobile with or without a 1, and an Argentine one with or without a 9.
_MEXICAN = re.compile(r"\+521?([2-9][0-9]{9})")
_ARGENTINE = re.compile(r"\+549?([1-3][0-9]{9})")


class AddressKind(StrEnum):
    PHONE = "phone"
    WHATSAPP = "whatsapp"
    API = "api"


@dataclass(frozen=True)
class Address:
    """A contact's identity. A phone's key is in E.164, such as +5541987991234."""

    kind: AddressKind
    key: str


def read(contact: str, *, as_id: bool = False) -> Address:
    """The identity behind a contact; `as_id` keeps a numeric id from being read as a phone.

    A number is Brazilian unless it has a "+" or is a WhatsApp address: without one of those,
    a Peruvian mobile and one from Porto Alegre are the same digits.
    """
    given = storable(contact).strip()
    if given.endswith("@lid"):
        return Address(AddressKind.WHATSAPP, given)
    if not as_id and (key := _phone_key(fold(given))):
        return Address(AddressKind.PHONE, spellings(key)[0])
    return Address(AddressKind.API, given)


def spellings(key: str) -> tuple[str, ...]:
    """The numbers in E.164 that are this same phone, starting with its key."""
    if match := _MEXICAN.fullmatch(key):
        return f"+52{match[1]}", f"+521{match[1]}"
    if match := _ARGENTINE.fullmatch(key):
        return f"+549{match[1]}", f"+54{match[1]}"
    return (key,)


def display(address: Address) -> str:
    """An address as staff read it: "(41) 98799-1234", "+351 912 345 678", or the id itself."""
    if match := _VISITOR.fullmatch(address.key):
        return f"Visitante do site {match[1].upper()}"
    if address.kind != AddressKind.PHONE:
        return address.key
    if match := _WITH_COUNTRY.fullmatch(address.key.removeprefix("+")):
        return f"({match['area']}) {match['line'][:-4]}-{match['line'][-4:]}"
    number = _international(address.key.removeprefix("+"))
    if number is None:
        return address.key
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)


def _phone_key(text: str) -> str | None:
    typed, from_whatsapp = _PHONE_DOMAIN.subn("", _PHONE_SCHEME.sub("", text))
    if not _TYPED_PHONE.fullmatch(typed) or _CPF.fullmatch(typed):
        return None
    digits = re.sub(r"[^0-9]", "", typed)
    has_country = bool(from_whatsapp) or "+" in typed
    match = _WITH_COUNTRY.fullmatch(digits.removeprefix("00"))
    if match is None and not has_country:
        match = _DOMESTIC.fullmatch(digits)
    if match:
        line = match["line"]
        # Mobiles start with 6 to 9, and WhatsApp still reports older ones with eight digits.
        ninth = "9" if len(line) == 8 and line[0] >= "6" else ""
        return f"+{BRAZIL}{match['area']}{ninth}{line}"
    if has_country and (number := _international(digits)):
        return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    # Numbering plans change faster than the library, so E.164's own limits have the last word.
    return f"+{digits}" if has_country and re.fullmatch(r"[1-9][0-9]{7,14}", digits) else None


def _international(digits: str) -> phonenumbers.PhoneNumber | None:
    try:
        number = phonenumbers.parse(f"+{digits}")
    except phonenumbers.NumberParseException:
        return None
    return number if phonenumbers.is_valid_number(number) else None

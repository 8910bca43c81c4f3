"""Finding records by a phone or a taxpayer number, however it is typed."""

import re

from django.db.models import Q

from gatte.contacts.models import Identity
from gatte.contacts.rules import phones

# Fewer characters than this match too many numbers to be of use.
SHORTEST_PART = 4


def by_address(term: str, contact: str = "contact") -> Q:
    """`contact` is the path from the searched model to its contact."""
    # The unique index starts with the kind.
    matches = Q(kind__in=list(phones.AddressKind), key=phones.read(term).key)
    digits = re.sub(r"[\s()+.-]", "", term)
    if digits.isdecimal() and len(digits) >= SHORTEST_PART:
        matches |= Q(kind=phones.AddressKind.PHONE, key__mentions=digits)
    return Q(**{f"{contact}__in": Identity.objects.filter(matches).values("contact")})


def by_document(term: str) -> Q:
    bare = re.sub(r"[\s./-]", "", term).upper()
    return Q(document__contains=bare) if len(bare) >= SHORTEST_PART else Q()


def contact_fields(contact: str = "contact") -> tuple[str, ...]:
    return tuple(f"{contact}__{field}" for field in ("name", "display_name", "address"))

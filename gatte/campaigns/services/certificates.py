"""The rule that finds whose digital certificates are about to expire."""

import hashlib
from collections import defaultdict
from datetime import date, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from balcao.core.text.normalising import fold
from gatte.contacts.models import Certificate, Contact

RULE = "certificate_expires"
MOST_DAYS = 365
# A certificate lasts a year or more. Two of one name that are closer than this are two people's.
RENEWAL_GAINS = timedelta(days=180)
# Each placeholder's names. The first is the one on offer.
NAMES = (
    ("certificado", "certificate"),
    ("vencimento", "validade", "expires_on"),
    ("dias", "days"),
    ("cliente", "customer"),
)


def expiring(days: int) -> QuerySet[Certificate]:
    """From today to that many days ahead, less those that a later one of the same name renews."""
    today = timezone.localdate()
    last = today + timedelta(days=days)
    renewals = Certificate.objects.filter(
        customer=OuterRef("customer"),
        name__iexact=OuterRef("name"),
        expires_on__gt=OuterRef("expires_on") + RENEWAL_GAINS,
    )
    due = Certificate.objects.filter(~Exists(renewals), expires_on__range=(today, last))
    return due.select_related("customer").order_by("expires_on", "pk")


def of(contacts: list[Contact], days: int) -> dict[int, dict[str, Certificate]]:
    """By contact's id, then by key."""
    found: dict[int, dict[str, Certificate]] = defaultdict(dict)
    theirs = expiring(days).filter(customer__contacts__in=contacts)
    for certificate in theirs.prefetch_related("customer__contacts"):
        for contact in certificate.customer.contacts.all():
            found[contact.pk][key(certificate)] = certificate
    return found


def key(certificate: Certificate) -> str:
    """Not its id, since a customer's list of certificates can be replaced by an equal one."""
    name = hashlib.sha256(fold(certificate.name).encode()).hexdigest()[:16]
    return f"{certificate.customer_id}:{certificate.expires_on}:{name}"


def values(name: str, expires_on: date, customer: str) -> dict[str, str]:
    left = (expires_on - timezone.localdate()).days
    said = (name, f"{expires_on:%d/%m/%Y}", str(left), customer)
    return {each: value for names, value in zip(NAMES, said, strict=True) for each in names}

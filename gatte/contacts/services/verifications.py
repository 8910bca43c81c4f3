"""Sending and checking verification codes. Writers hold the contact's lock."""

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from balcao.core.delivery.services import mail
from balcao.core.models import OutboxEntry
from gatte.company import services as company
from gatte.contacts.models import Contact, Customer, Verification
from gatte.contacts.rules import codes

# Codes that were sent before an upgrade depend on it.
_SALT = "gatte.services.verifications"

EVENT = "verification.code"


def has_asked(contact: Contact) -> bool:
    return _recent().filter(contact=contact).exists()


def may_ask(contact: Contact) -> bool:
    return _recent().filter(contact=contact, used_at=None).count() < codes.MOST_FOR_A_CONTACT


@transaction.atomic
def send(contact: Contact, document: str) -> None:
    """Replace the contact's code. It is e-mailed only if the document's customer can get one."""
    drop(contact)
    verification = Verification(contact=contact, expires_at=timezone.now() + codes.LIFETIME)
    # Locked, so that several contacts at once cannot pass the customer's limit.
    customers = Customer.objects.select_for_update(no_key=True).exclude(email="")
    customer = customers.filter(document=document).first()
    unused = _recent().filter(customer=customer, used_at=None)
    if customer and unused.count() < codes.MOST_FOR_A_CUSTOMER:
        code = codes.generate()
        verification.customer, verification.digest = customer, _digest(code, contact, customer)
        letter = codes.LETTER.fill(
            company=company.current().name,
            customer=customer.name,
            code=code,
            minutes=str(codes.LIFETIME.seconds // 60),
        )
        mail.queue([customer.email], *letter, thread_id=contact.thread_id, event=EVENT)
    verification.save()


def opened_by(contact: Contact, code: str) -> Customer | None:
    """The customer that a code proves. Only reads: the caller then calls `accept` or `refuse`."""
    live = _live(contact).filter(tries__lt=codes.MOST_TRIES).select_related("customer").first()
    if live is None or live.customer is None:
        return None
    is_right = constant_time_compare(live.digest, _digest(code, contact, live.customer))
    return live.customer if is_right else None


def accept(contact: Contact) -> None:
    # Not `_live`: the code was good when it was checked, a moment ago.
    verification = contact.verifications.latest("pk")
    if verification.customer:
        contact.customers.add(verification.customer)
    verification.used_at, verification.digest = timezone.now(), ""
    verification.save(update_fields=["used_at", "digest"])


def refuse(contact: Contact) -> None:
    _live(contact).filter(tries__lt=codes.MOST_TRIES).update(tries=F("tries") + 1)


def drop(contact: Contact) -> None:
    _live(contact).update(expires_at=timezone.now(), digest="")


def sweep() -> None:
    """Wipe codes from the outbox once they are sent, and send none that has expired."""
    status = OutboxEntry.Status
    # Naming the threads lets an index stand in for a scan of the whole outbox.
    threads = Verification.objects.exclude(customer=None).values("contact__thread_id")
    holding = OutboxEntry.objects.filter(thread__in=threads, event=EVENT, payload__has_key="body")
    expired = Q(created_at__lte=timezone.now() - codes.LIFETIME)
    holding.filter(status=status.SENT).update(payload={})
    holding.filter(expired).update(payload={}, status=status.CANCELLED)


def _recent() -> QuerySet[Verification]:
    return Verification.objects.filter(created_at__gt=timezone.now() - codes.LIMIT_WINDOW)


def _live(contact: Contact) -> QuerySet[Verification]:
    return contact.verifications.filter(used_at=None, expires_at__gt=timezone.now())


def _digest(code: str, contact: Contact, customer: Customer) -> str:
    """Keyed, as a million codes are quick to try. A new e-mail on file voids the code."""
    value = f"{contact.pk}:{customer.pk}:{customer.email}:{code}"
    return salted_hmac(_SALT, value, algorithm="sha256").hexdigest()

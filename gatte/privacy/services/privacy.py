"""A person's rights under the LGPD: a copy of their data, and its erasure.

Both follow CASCADE from the contact and their thread, so a model that hangs off either is covered.
"""

import json
import logging
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.db.models.fields.files import FieldFile
from django.db.models.functions import Length
from django.utils import timezone

from balcao.core.db import remains
from balcao.core.db.fulltext import indexes
from balcao.core.db.searches import any_of
from balcao.core.jobs.services import waiting
from balcao.core.models import OutboxEntry, Thread, TransitionLog
from balcao.core.records.services import erasure
from balcao.core.records.services.erasure import Holdings
from gatte.campaigns.models import Recipient
from gatte.contacts.models import Contact, Customer, OptOut, Verification
from gatte.contacts.services import contacts, imports, opt_outs
from gatte.privacy.rules import Marks
from gatte.privacy.services import redaction
from gatte.privacy.services.mentions import Mentions
from gatte.sales.models import Calendar, Demo
from gatte.teams.models import Label

logger = logging.getLogger(__name__)

PERMISSION = "gatte.delete_contact"
# These hold a code, or tell which customer a guessed CNPJ belongs to and at what address.
WITHHELD: dict[type[Model], set[str]] = {
    OutboxEntry: {"payload"},
    Verification: {"digest", "customer_id"},
    Thread: {"lease_token"},
}
CPF_DIGITS = 11
_SECRET = re.compile(r"secret|password")


def holdings(contact: Contact) -> Holdings:
    return erasure.holdings(*_roots(contact))


def namesakes(contact: Contact) -> QuerySet[Customer]:
    """Customers with this person's name or e-mail."""
    names = {contact.name, contact.display_name} - {""}
    tests = [("name__mentions", name) for name in names]
    tests += [("email__iexact", address) for address in redaction.emails_of(contact)]
    return Customer.objects.filter(any_of(map(Q, tests)) if tests else Q(pk=None))


def as_customers(contact: Contact) -> QuerySet[Customer]:
    """The customers who may be this same person, and so may be erased with them."""
    theirs = Q(pk__in=namesakes(contact)) | Q(pk__in=contact.customers.all())
    people = Customer.objects.alias(digits=Length("document")).filter(digits=CPF_DIGITS)
    return people.filter(theirs | Q(pk__in=contact.tickets.values("customer"))).order_by("name")


def export(contact: Contact, user: User) -> IO[bytes]:
    """A zip with `data.json` and the files. The caller closes it."""
    held = holdings(contact)
    held[TransitionLog] = [row for rows in erasure.state_changes(held) for row in rows]
    # Their links alone would give only ids.
    labels = Label.objects.filter(Q(escalations__contact=contact) | Q(tickets__contact=contact))
    held[OptOut] = list(contact.opt_outs.all())
    held[Label] = list({*labels, *contact.labels.all()})
    held[Calendar] = [*Calendar.objects.filter(bookings__contact=contact).distinct()]
    records = {
        model._meta.label_lower: [_as_json(row) for row in rows] for model, rows in held.items()
    }
    data = {"exported_at": timezone.now(), "records": records}
    target = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.json", json.dumps(data, default=str, ensure_ascii=False, indent=2))
        for file in erasure.files(held):
            if file.storage.exists(str(file)):
                with file.open("rb"), archive.open(_path_in_zip(file), "w") as copy:
                    shutil.copyfileobj(file, copy)
    _log(contact.pk, "export", "exported", user)
    target.seek(0)
    return target


def erase(contact: Contact, user: User, customers: Sequence[Customer] = ()) -> bool:
    """False if they are gone already. `customers` are some of their `as_customers`."""
    current = Contact.objects.filter(pk=contact.pk).first()
    if current is None:
        return False
    marks = redaction.marks_of(current, customers)
    if not _erase(current, marks, redaction.search([marks]), user, customers=customers):
        return False
    _clear_remains(rewrite=True)
    return True


def erase_many(batch: Sequence[Contact], *, only_if: Callable[[Contact], bool]) -> int:
    """For the retention period. `only_if` is asked under each one's lock. Returns how many went."""
    people = [redaction.marks_of(contact) for contact in batch]
    found, erased = redaction.search(people), 0
    for contact, marks in zip(batch, people, strict=True):
        try:
            erased += _erase(contact, marks, found, None, only_if=only_if)
        except Exception:
            logger.exception("Could not erase contact %s", contact.pk)
    if erased:
        _clear_remains(rewrite=False)
    return erased


def _erase(
    contact: Contact,
    marks: Marks,
    found: Mentions,
    user: User | None,
    *,
    customers: Sequence[Customer] = (),
    only_if: Callable[[Contact], bool] = lambda contact: True,
) -> bool:
    marks = redaction.theirs_alone(contact, customers, marks, found)
    going = Customer.objects.filter(pk__in=[each.pk for each in customers])
    lists = imports.holding(marks.documents) if customers else []
    with transaction.atomic():
        contacts.hold(contact)
        fresh = Contact.objects.filter(pk=contact.pk).first()
        if fresh is None or not only_if(fresh):
            return False
        if refusal := opt_outs.of(fresh):
            # It stays, and must cover any number that they have gained since.
            opt_outs.record(fresh, refusal.source)
        held = erasure.holdings(going) | holdings(fresh)
        for logged in (*erasure.state_changes(held), *erasure.admin_entries(held)):
            logged.delete()
        for rows in (*_roots(fresh), going):
            rows.delete()
        for job in lists:
            imports.discard(job)
        redaction.remove(marks, found)
        _log(contact.pk, "erase", "erased", user)
        # Before the commit: a failure leaves a contact to erase again, and never a stray file.
        for file in erasure.files(held):
            file.storage.delete(str(file))
        transaction.on_commit(waiting.announce)
    logger.info("Erased contact %s", contact.pk)
    return True


def _clear_remains(*, rewrite: bool) -> None:
    indexes.purge()
    transaction.on_commit(partial(remains.clear, rewrite=rewrite))


def _roots(contact: Contact) -> list[QuerySet[Any]]:
    """In an order in which they can be deleted."""
    return [
        Demo.objects.filter(contact=None, lead__contact=contact),
        Recipient.objects.filter(contact=None, address__in=contact.identities.values("key")),
        Contact.objects.filter(pk=contact.pk),
        Thread.objects.filter(pk=contact.thread_id),
    ]


def _log(contact_id: int, name: str, outcome: str, user: User | None) -> None:
    TransitionLog.objects.create(
        record_type=Contact._meta.label_lower,
        record_id=str(contact_id),
        name=name,
        source="stored",
        target=outcome,
        user=user,
    )


def _as_json(row: Model) -> dict[str, Any]:
    withheld = WITHHELD.get(type(row), set())
    names = (field.attname for field in row._meta.concrete_fields)
    values = {
        name: getattr(row, name)
        for name in names
        if name not in withheld and not _SECRET.search(name)
    }
    return {
        name: (_path_in_zip(value) if value else None) if isinstance(value, FieldFile) else value
        for name, value in values.items()
    }


def _path_in_zip(file: FieldFile) -> str:
    """The sender chose the file's name, so it is reduced to what cannot leave the folder."""
    given = re.sub(r"[^\w.-]+", "_", getattr(file.instance, "name", ""))[-80:]
    return f"files/{PurePosixPath(file.name or '').name}-{given}"

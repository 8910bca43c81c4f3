"""Writing customers. The API and the import both come through here."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from gatte.contacts.models import Certificate, Customer, Service
from gatte.contacts.rules.customer_lists.details import Details, Subscription, Validity


@transaction.atomic
def upsert(document: str, details: Details) -> tuple[Customer, bool]:
    """The customer with this CNPJ or CPF, and whether it is new."""
    customer, created = Customer.objects.get_or_create(document=document)
    return update(customer.pk, details), created


@transaction.atomic
def update(customer_id: int, details: Details, *, document: str | None = None) -> Customer:
    customer = Customer.objects.select_for_update(no_key=True).get(pk=customer_id)
    if document and Customer.objects.exclude(pk=customer_id).filter(document=document).exists():
        raise Conflict(_("Another customer has this CNPJ or CPF."), field="document")
    given = {"name": details.name, "email": details.email, "document": document}
    changed = [
        name for name, value in given.items() if value not in (None, getattr(customer, name))
    ]
    for name in changed:
        setattr(customer, name, given[name])
    customer.save(update_fields=changed)
    if details.services is not None:
        customer.services.all().delete()
        Service.objects.bulk_create(
            Service(customer=customer, **asdict(each)) for each in details.services
        )
    if details.certificates is not None:
        customer.certificates.all().delete()
        Certificate.objects.bulk_create(
            Certificate(customer=customer, **asdict(each)) for each in details.certificates
        )
    return customer


def stored(documents: Iterable[str], *, lock: bool = False) -> dict[str, Details]:
    rows = Customer.objects.filter(document__in=documents).order_by("pk")
    if lock:
        rows = rows.select_for_update(no_key=True)
    return {
        customer.document: Details(
            customer.name,
            customer.email,
            tuple(Subscription(each.name, each.is_active) for each in customer.services.all()),
            tuple(Validity(each.name, each.expires_on) for each in customer.certificates.all()),
        )
        for customer in rows.prefetch_related("services", "certificates")
    }

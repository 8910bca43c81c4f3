"""Whom a campaign is for: reading how it was asked for, and listing the people."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from balcao.core import confined, failures
from balcao.core.errors import Invalid
from balcao.core.records.services import uploads
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Limits, Options, Unreadable
from balcao.core.text.normalising import shorten, storable
from gatte.campaigns.models import Campaign, Recipient
from gatte.campaigns.rules import sheets
from gatte.campaigns.rules.reasons import Reason
from gatte.campaigns.services import certificates
from gatte.contacts.models import Contact, Identity
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts
from gatte.teams.models import Label

T = TypeVar("T")
Kind = Campaign.Audience

MOST_ROWS = 50_000
MOST_LISTED = 10_000
# Characters, on average.
A_LINE = 100
IN_A_QUERY = 500
SHAPES = (
    '{"label": "vip"}, {"contacts": ["+5541987991234"]}, '
    f'{{"rule": "{certificates.RULE}", "days": 30}}'
)


@dataclass
class Chosen:
    # The campaign's own.
    fields: dict[str, Any]
    # For a sheet or a list. The others are listed from the contacts.
    rows: list[Recipient] = field(default_factory=list)


def read(given: object, file: "UploadedFile[bytes] | None" = None) -> Chosen:
    """From the API's `audience`. It may read a file, so no transaction may be open."""
    asked = given if isinstance(given, Mapping) else {}
    keys, days = set(asked), asked.get("days", 30)
    if file and (given is None or asked is given) and keys <= {"sheet", "tab", "phone_column"}:
        return of_sheet(file, str(asked.get("tab") or ""), str(asked.get("phone_column") or ""))
    if not file and keys == {"label"} and isinstance(asked["label"], str):
        return of_label(Label.called(asked["label"]))
    if not file and keys == {"contacts"} and isinstance(listed := asked["contacts"], list):
        if all(type(each) in (str, int) for each in listed):
            return of_list([str(each) for each in listed])
    elif not file and keys - {"days"} == {"rule"} and asked["rule"] == certificates.RULE:
        return of_rule(days)
    told = _("Give one of %(shapes)s, or upload a sheet as the multipart field “file”.")
    raise Invalid(told % {"shapes": SHAPES}, field="audience")


def described(some: Sequence[Campaign]) -> dict[int, dict[str, Any]]:
    """By campaign, as `read` takes it."""
    lists = [each for each in some if each.audience == Kind.CONTACTS]
    rows = Recipient.objects.filter(campaign__in=lists, is_test=False).order_by("pk")
    rows = rows.exclude(status=Recipient.Status.LEFT_OUT)
    listed = defaultdict(list)
    for pk, address in rows.values_list("campaign", "address"):
        listed[pk].append(address)
    return {each.pk: _shape(each) or {"contacts": listed[each.pk]} for each in some}


def of_label(label: Label | None) -> Chosen:
    if label is None:
        raise Invalid(_("There is no label with this name."), field="audience")
    return _chosen(Kind.LABEL, label=label)


def of_rule(days: object) -> Chosen:
    if type(days) is not int or not 0 <= days <= certificates.MOST_DAYS:
        told = _("The days must be a whole number from 0 to %(most)d.")
        raise Invalid(told % {"most": certificates.MOST_DAYS}, field="audience")
    return _chosen(Kind.RULE, days=days)


def of_list(addresses: Sequence[str]) -> Chosen:
    """Each is the id of a contact, or one or more phones. A blank one only keeps the numbering."""
    lines = [(at, storable(each).strip()) for at, each in enumerate(addresses, 1) if each.strip()]
    told = _("List from 1 to %(most)d contacts. A sheet can have more.") % {"most": MOST_LISTED}
    if not 0 < len(lines) <= MOST_LISTED or sum(map(len, addresses)) > MOST_LISTED * A_LINE:
        raise Invalid(told, field="audience")
    rows: list[Recipient] = []
    for number, typed in lines:
        # An id's digits may look like a phone, which would be a stranger's.
        is_phone = phones.read(typed).kind is phones.AddressKind.PHONE
        known = None if is_phone else contacts.find(typed)
        rows += [_of(known, row=number)] if known else map(_of_row, sheets.listed(number, typed))
    if len(rows) > MOST_LISTED:
        raise Invalid(told, field="audience")
    return _chosen(Kind.CONTACTS, _once_each(rows))


def of_sheet(file: "UploadedFile[bytes]", tab: str = "", phone_column: str = "") -> Chosen:
    """No transaction may be open."""
    uploads.check_size(file)
    name = PureWindowsPath(storable(file.name or "")).name[-255:]
    limits = Limits(settings.MAX_UPLOAD_BYTES, MOST_ROWS)
    with tempfile.NamedTemporaryFile() as copy:
        copy.writelines(file.chunks())
        copy.flush()
        stored = Stored(Path(copy.name), name, limits, Options(sheet=tab))
        try:
            sheet = confined.FILES.run(sheets.load, stored, phone_column)
        except Unreadable as error:
            raise Invalid(str(error), field="file") from None
    rows = _once_each([_of_row(row) for row in sheet.rows])
    return _chosen(Kind.SHEET, rows, sheet=name, columns=sheet.headers, notes=sheet.notes)


def members(campaign: Campaign) -> list[Recipient]:
    """Those who are yet to be written to. For a label's draft or a rule's, as they are now."""
    if campaign.state == Campaign.State.DRAFT and campaign.audience in (Kind.LABEL, Kind.RULE):
        return _found(campaign)
    return list(_own(campaign).filter(status=Recipient.Status.WAITING).order_by("pk"))


def replace(campaign: Campaign, rows: Iterable[Recipient]) -> None:
    """The caller holds the draft's lock."""
    _own(campaign).delete()
    _add(campaign, list(rows) or _found(campaign))


def refresh(campaign: Campaign) -> None:
    """As a draft starts. The caller holds its lock."""
    if campaign.audience in (Kind.LABEL, Kind.RULE):
        replace(campaign, ())


def enrol(campaign: Campaign) -> None:
    """Add those whom its rule finds for the first time. The caller holds its lock."""
    found = _found(campaign)
    known = set()
    for some in batches(list({each.key for each in found})):
        known |= set(_own(campaign).filter(key__in=some).values_list("contact", "key"))
    _add(campaign, [each for each in found if (each.contact_id, each.key) not in known])


def owners(addresses: Iterable[str]) -> dict[str, int]:
    """By phone, the id of the contact who has it."""
    found: dict[str, int] = {}
    for some in batches(list(addresses)):
        known = Identity.objects.filter(kind=phones.AddressKind.PHONE, key__in=some)
        found.update(known.values_list("key", "contact"))
    return found


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[at : at + IN_A_QUERY] for at in range(0, len(items), IN_A_QUERY))


def _shape(campaign: Campaign) -> dict[str, Any] | None:
    match campaign.audience:
        case Kind.LABEL:
            return {"label": campaign.label.name if campaign.label else None}
        case Kind.RULE:
            return {"rule": certificates.RULE, "days": campaign.days}
        case Kind.SHEET:
            return {"sheet": campaign.sheet}
    return None


def _chosen(kind: Kind, rows: Iterable[Recipient] = (), **fields: Any) -> Chosen:
    blank: dict[str, Any] = {"label": None, "sheet": "", "columns": [], "notes": []}
    return Chosen({"audience": kind, **blank, **fields}, list(rows))


def _own(campaign: Campaign) -> Any:
    return campaign.recipients.filter(is_test=False)


def _found(campaign: Campaign) -> list[Recipient]:
    if campaign.audience == Kind.RULE:
        due = certificates.expiring(campaign.days)
        pairs = [
            (contact, certificates.key(certificate))
            for certificate in due.prefetch_related("customer__contacts__identities")
            for contact in certificate.customer.contacts.all()
        ]
    else:
        labelled = campaign.label.contacts.all() if campaign.label else Contact.objects.none()
        pairs = [(each, "") for each in labelled.prefetch_related("identities").order_by("pk")]
    real = (pair for pair in dict.fromkeys(pairs) if not contacts.is_playing(pair[0]))
    return [_of(contact, key=key) for contact, key in real]


def _of(contact: Contact, **fields: Any) -> Recipient:
    return Recipient(contact=contact, address=contacts.phone(contact) or contact.address, **fields)


def _of_row(row: sheets.Row) -> Recipient:
    name = shorten(row.name, contacts.NAME_LENGTH)
    recipient = Recipient(row=row.number, address=row.phone, name=name, cells=row.values)
    return _left_out(recipient, row.reason, storable(row.details)) if row.reason else recipient


def _left_out(recipient: Recipient, reason: Reason, details: object) -> Recipient:
    recipient.status, recipient.cells = Recipient.Status.LEFT_OUT, {}
    recipient.cause = failures.stored(reason, details)
    return recipient


def _once_each(rows: list[Recipient]) -> list[Recipient]:
    known = owners(each.address for each in rows if each.address)
    first: dict[int | str, int | None] = {}
    for each in rows:
        each.contact_id = each.contact_id or known.get(each.address)
        if person := each.contact_id or each.address:
            if person in first:
                _left_out(each, Reason.REPEATED, f"linha {first[person]}")
            first.setdefault(person, each.row)
    return rows


def _add(campaign: Campaign, rows: list[Recipient]) -> None:
    for each in rows:
        each.campaign = campaign
    Recipient.objects.bulk_create(rows, batch_size=IN_A_QUERY)

"""Importing a customer list: a worker previews it, a person confirms, a worker writes it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core import confined
from balcao.core.errors import Conflict
from balcao.core.jobs.services import jobs, sweeps
from balcao.core.records.services import uploads
from balcao.core.tables.values import Options, Unreadable
from balcao.core.text.normalising import storable
from gatte.contacts.models import CustomerImport
from gatte.contacts.rules.customer_lists import listing, planning, previews
from gatte.contacts.rules.customer_lists.columns import Role
from gatte.contacts.rules.customer_lists.details import Details
from gatte.contacts.rules.customer_lists.listing import Entry
from gatte.contacts.rules.customer_lists.planning import Fate
from gatte.contacts.services import customers

State = CustomerImport.State

PERMISSION = "gatte.add_customer"
MAX_ROWS = 100_000
# Customers written in one transaction, during which SQLite has no other writer.
BATCH = 20
LOOKUP = 500
# How long a preview waits for an answer, and a result stays to be read.
KEEP = timedelta(days=1)
INTERRUPTED = "A importação parou no meio. Envie o arquivo de novo: nada será duplicado."
NOT_ALLOWED = "Quem enviou o arquivo não pode mais cadastrar clientes."


@dataclass(frozen=True)
class Choices:
    sheet: str
    columns: dict[str, str]
    date_convention: str


def start(user: User, upload: "UploadedFile[Any]") -> CustomerImport:
    uploads.check_size(upload)
    job = CustomerImport(user=user, name=storable(upload.name or ""), file=upload)
    jobs.queue(job)
    return job


@transaction.atomic
def answer(job_id: int, choices: Choices, *, confirm: bool) -> None:
    """Only what was previewed is imported: other choices get a preview of their own first."""
    waiting = CustomerImport.objects.filter(pk=job_id, state=State.PREVIEW)
    job = waiting.select_for_update().first()
    if job is None:
        raise Conflict(_("This import is no longer waiting for an answer."))
    is_seen = choices == Choices(job.sheet, job.columns or {}, job.date_convention)
    job.state = State.IMPORTING if confirm and is_seen and not job.cause else State.READING
    job.columns = choices.columns if choices.sheet == job.sheet else None
    job.sheet, job.date_convention = choices.sheet, choices.date_convention
    jobs.queue(job)


def discard(job: CustomerImport) -> None:
    """A running import stops after its batch, and what it wrote stays."""
    CustomerImport.objects.filter(pk=job.pk).delete()
    job.file.delete(save=False)


def holding(documents: Collection[str]) -> list[CustomerImport]:
    """The unfinished imports whose file lists one of these customers, or may: it cannot be read."""

    def holds(job: CustomerImport) -> bool:
        try:
            sheet = _sheet(job, is_leased=False)
        except (Unreadable, OSError):
            return True
        is_whole = not sheet.cause and len(sheet.names) <= 1
        return not is_whole or any(each in sheet.listing.entries for each in documents)

    unfinished = CustomerImport.objects.exclude(state__in=(State.DONE, State.FAILED))
    return list(filter(holds, unfinished.defer("preview")))


def sweep() -> None:
    """Delete the previews that nobody answered, and the results that have had their time."""
    expired = CustomerImport.objects.filter(due_at=None, expires_at__lte=timezone.now())
    for job in expired.defer("preview").order_by("pk")[: sweeps.BATCH]:
        # It may have been confirmed since it was read.
        if expired.filter(pk=job.pk).delete()[0]:
            job.file.delete(save=False)


def _work(job: CustomerImport) -> None:
    try:
        if job.user is None or not job.user.has_perm(PERMISSION):
            raise Unreadable(NOT_ALLOWED)
        may_change = job.user.has_perm("gatte.change_customer")
        if job.state == State.READING:
            _preview(job, may_change)
        else:
            _import(job, may_change)
    except Unreadable as error:
        _close(job, State.FAILED, str(error))


def _give_up(job: CustomerImport) -> None:
    _store(job, state=State.FAILED, cause=INTERRUPTED)
    job.file.delete(save=False)


def _sheet(job: CustomerImport, *, is_leased: bool = True) -> listing.Sheet:
    expiry = (job.columns or {}).get(Role.EXPIRY)
    conventions = {expiry: job.date_convention} if expiry and job.date_convention else {}
    file = uploads.table(job.file, job.name, Options(job.sheet, conventions), MAX_ROWS)
    return confined.FILES.run(
        listing.load, file, job.columns, progress=lambda _: is_leased and jobs.renew(job)
    )


def _preview(job: CustomerImport, may_change: bool) -> None:
    found: dict[str, Any] = {"cause": "", "preview": {}, "headers": []}
    try:
        sheet = _sheet(job)
        job.columns = sheet.columns
        found |= {"sheet": sheet.name, "sheets": sheet.names, "headers": sheet.headers}
        if sheet.cause:
            raise Unreadable(sheet.cause)
        wanted = list(sheet.listing.entries)
        stored: dict[str, Details] = {}
        for first in range(0, len(wanted), LOOKUP):
            stored |= customers.stored(wanted[first : first + LOOKUP])
        found["preview"] = previews.of(sheet.listing, stored, sheet.notes, may_change=may_change)
        found["total"] = len(wanted)
    except Unreadable as error:
        # Another column or another sheet may still put it right.
        if not found["headers"] and not job.sheets:
            raise
        found["cause"] = str(error)
    _finish(job, state=State.PREVIEW, columns=job.columns, **found)


def _import(job: CustomerImport, may_change: bool) -> None:
    sheet = _sheet(job)
    if sheet.cause:
        raise Unreadable(sheet.cause)
    entries = list(sheet.listing.entries.values())
    while batch := entries[job.position : job.position + BATCH]:
        if not _write(job, batch, may_change):
            return
    _close(job, State.DONE)


@transaction.atomic
def _write(job: CustomerImport, batch: Sequence[Entry], may_change: bool) -> bool:
    """A batch and the count of it commit together, so a restart neither skips nor repeats."""
    if not jobs.renew(job):
        return False
    stored = customers.stored([entry.document for entry in batch], lock=True)
    outcome = Counter(job.outcome)
    for entry in batch:
        step = planning.step(stored.get(entry.document), entry.details, may_change=may_change)
        if step.fate in (Fate.CREATED, Fate.UPDATED):
            customers.upsert(entry.document, step.changes)
        outcome[step.fate] += 1
    job.position, job.outcome = job.position + len(batch), dict(outcome)
    job.save(update_fields=["position", "outcome"])
    return True


def _close(job: CustomerImport, state: State, cause: str = "") -> None:
    if _finish(job, state=state, cause=cause):
        # The row keeps the file's name, so that the sweep deletes what a crash here leaves.
        job.file.delete(save=False)


@transaction.atomic
def _finish(leased: CustomerImport, **outcome: Any) -> bool:
    if job := jobs.finish(leased):
        _store(job, **outcome)
    return job is not None


def _store(job: CustomerImport, **outcome: Any) -> None:
    CustomerImport.objects.filter(pk=job.pk).update(expires_at=timezone.now() + KEEP, **outcome)


IMPORTING = jobs.Handler(CustomerImport, _work, _give_up, lease=timedelta(minutes=5))

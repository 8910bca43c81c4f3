"""Importing a customer list: a worker previews it, a person confirms, a worker writes it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core import broker
from balcao.core.broker import Queue
from balcao.core.errors import Conflict, Invalid
from balcao.core.rules.tables.values import MEGABYTE, Limits, Options, Unreadable, too_large
from balcao.core.rules.text import storable
from balcao.core.services import sweeps
from gatte.models import CustomerImport
from gatte.rules.customers import columns, listing, planning, previews
from gatte.rules.customers.columns import Role
from gatte.rules.customers.details import Details
from gatte.rules.customers.listing import Entry
from gatte.rules.customers.planning import Fate
from gatte.services import customers

if TYPE_CHECKING:
    from balcao.core.rules.tables.table import Table

State = CustomerImport.State

TASK = "gatte.import_customers"
PERMISSION = "gatte.add_customer"
MAX_ROWS = 100_000
# Customers written in one transaction, during which SQLite has no other writer.
BATCH = 20
LOOKUP = 500
WORK_WITHIN = timedelta(minutes=5)
MAX_ATTEMPTS = 3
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
    if (upload.size or 0) > settings.MAX_UPLOAD_BYTES:
        raise Invalid(str(too_large(settings.MAX_UPLOAD_BYTES // MEGABYTE, "MB")), field="file")
    job = CustomerImport.objects.create(user=user, name=storable(upload.name or ""), file=upload)
    broker.wake(TASK, job.pk, Queue.GENERATION)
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
    job.attempts, job.due_at = 0, timezone.now()
    job.save()
    broker.wake(TASK, job.pk, Queue.GENERATION)


def discard(job: CustomerImport) -> None:
    """A running import stops after its batch, and what it wrote stays."""
    CustomerImport.objects.filter(pk=job.pk).delete()
    job.file.delete(save=False)


def work(job_id: int) -> None:
    job = _reserve(job_id)
    if job is None:
        return
    try:
        if job.attempts > MAX_ATTEMPTS:
            raise Unreadable(INTERRUPTED)
        if job.user is None or not job.user.has_perm(PERMISSION):
            raise Unreadable(NOT_ALLOWED)
        may_change = job.user.has_perm("gatte.change_customer")
        if job.state == State.READING:
            _preview(job, may_change)
        else:
            _import(job, may_change)
    except Unreadable as error:
        _finish(job, State.FAILED, str(error))


def sweep() -> None:
    due = CustomerImport.objects.filter(due_at__lte=timezone.now()).defer("preview")
    for job in due.order_by("pk")[: sweeps.BATCH]:
        if job.state in CustomerImport.WORKING:
            broker.wake(TASK, job.pk, Queue.GENERATION)
        # It may have been confirmed since it was read.
        elif due.filter(pk=job.pk, state=job.state).delete()[0]:
            job.file.delete(save=False)


def recover() -> None:
    CustomerImport.objects.filter(state__in=CustomerImport.WORKING).update(due_at=timezone.now())


@transaction.atomic
def _reserve(job_id: int) -> CustomerImport | None:
    working = CustomerImport.objects.filter(pk=job_id, state__in=CustomerImport.WORKING)
    job = working.filter(due_at__lte=timezone.now()).select_for_update().first()
    if job:
        job.attempts += 1
        job.due_at = timezone.now() + WORK_WITHIN
        job.save(update_fields=["attempts", "due_at"])
    return job


def _held(job: CustomerImport) -> QuerySet[CustomerImport]:
    """Empty once the import is discarded, or another worker has taken it over."""
    return CustomerImport.objects.filter(pk=job.pk, state=job.state, attempts=job.attempts)


def _table(job: CustomerImport) -> "Table":
    # Polars loads only when a file is read.
    from balcao.core.rules.tables import reading

    expiry = (job.columns or {}).get(Role.EXPIRY)
    conventions = {expiry: job.date_convention} if expiry and job.date_convention else {}
    return reading.read(
        Path(job.file.path),
        name=job.name,
        limits=Limits(settings.MAX_UPLOAD_BYTES, MAX_ROWS),
        options=Options(job.sheet, conventions),
    )


def _listing(job: CustomerImport, table: "Table") -> listing.Listing:
    return listing.read(table, {Role(role): name for role, name in (job.columns or {}).items()})


def _preview(job: CustomerImport, may_change: bool) -> None:
    found: dict[str, Any] = {"cause": "", "preview": {}, "headers": []}
    try:
        table = _table(job)
        if job.columns is None:
            job.columns = columns.find(table.headers)
        found |= {"sheet": table.sheet, "sheets": table.sheets, "headers": table.headers}
        listed = _listing(job, table)
        wanted = list(listed.entries)
        stored: dict[str, Details] = {}
        for first in range(0, len(wanted), LOOKUP):
            stored |= customers.stored(wanted[first : first + LOOKUP])
        found["preview"] = previews.of(listed, stored, table.notes, may_change=may_change)
        found["total"] = len(wanted)
    except Unreadable as error:
        # Another column or another sheet may still put it right.
        if not found["headers"] and not job.sheets:
            raise
        found["cause"] = str(error)
    due_at = timezone.now() + KEEP
    _held(job).update(state=State.PREVIEW, columns=job.columns, due_at=due_at, **found)


def _import(job: CustomerImport, may_change: bool) -> None:
    entries = list(_listing(job, _table(job)).entries.values())
    while batch := entries[job.position : job.position + BATCH]:
        if not _write(job, batch, may_change):
            return
    _finish(job, State.DONE)


@transaction.atomic
def _write(job: CustomerImport, batch: Sequence[Entry], may_change: bool) -> bool:
    """A batch and the count of it commit together, so a restart neither skips nor repeats."""
    if not _held(job).update(due_at=timezone.now() + WORK_WITHIN):
        return False
    stored = customers.stored([entry.document for entry in batch], lock=True)
    outcome = Counter(job.outcome)
    for entry in batch:
        step = planning.step(stored.get(entry.document), entry.details, may_change=may_change)
        if step.fate in (Fate.CREATED, Fate.UPDATED):
            customers.upsert(entry.document, step.changes)
        outcome[step.fate] += 1
    job.position, job.outcome = job.position + len(batch), dict(outcome)
    _held(job).update(position=job.position, outcome=job.outcome)
    return True


def _finish(job: CustomerImport, state: State, cause: str = "") -> None:
    if _held(job).update(state=state, cause=cause, due_at=timezone.now() + KEEP):
        # The row keeps the file's name, so that the sweep deletes what a crash here leaves.
        job.file.delete(save=False)

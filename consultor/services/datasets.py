"""Adding a spreadsheet to a session, and choosing how it is read."""

import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.base import ContentFile, File
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import FileResponse, Http404
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.models import Attachment
from balcao.core.records.services import uploads
from balcao.core.tables import copies, sheets
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import CONVENTIONS, Options
from balcao.core.text.normalising import storable
from balcao.core.turns.services import files
from consultor.models import Analysis, Dataset, Session
from consultor.rules import digests, querying
from consultor.services import computations, deliverables, results, sessions, upkeep

NAME_LENGTH = 255


def upload(session: Session, user: User | None, file: "File[Any]") -> Dataset:
    """Store a file and have it read. The same content again is the same dataset."""
    uploads.check_size(file)
    return _store(session, user, file, digest_of(file))


def attach(
    session: Session,
    user: User | None,
    name: str,
    headers: Sequence[str],
    rows: Iterable[sheets.Row],
) -> Dataset:
    """Add records as a workbook, which is then read and downloaded like an uploaded one."""
    listed, book = [tuple(row) for row in rows], io.BytesIO()
    sheets.write_xlsx(book, headers, listed)
    file = ContentFile(book.getvalue(), f"{name.replace('/', '-')}.xlsx")
    # A workbook holds the time of its writing, so only the records tell a repeat.
    return _store(session, user, file, digests.of_value((tuple(headers), listed)))


def adopt(session: Session, user: User | None, attachment: Attachment, digest: str) -> Dataset:
    """Take a chat's file where it lies. The caller holds the lock."""
    if known := _known(session, digest):
        return known
    dataset = Dataset(
        session=session,
        name=attachment.name,
        file=attachment.file.name,
        size=attachment.size,
        digest=digest,
        created_by=user,
        message_id=attachment.message_id,
    )
    computations.queue(dataset)
    return dataset


def digest_of_stored(attachment: Attachment) -> str:
    with attachment.file.open("rb") as file:
        return digest_of(file)


def digest_of(file: "File[Any]") -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    return digest.hexdigest()


@transaction.atomic
def reread(
    dataset: Dataset, *, sheet: str | None = None, conventions: Mapping[str, str] | None = None
) -> Dataset:
    """Read another sheet, or some columns by the other convention. Its analyses run again.

    A sheet that has been analysed stays, and the other sheet becomes a dataset of its own.
    """
    session = sessions.hold_open(dataset.session)
    if not (fresh := session.datasets.filter(pk=dataset.pk).first()):
        raise Conflict(_("This dataset was deleted."))
    dataset = fresh
    preview = dataset.as_preview
    if sheet and sheet != (dataset.sheet or preview.sheet):
        if sheet not in preview.sheets:
            message = _("Choose one of these sheets: %(known)s.")
            raise Invalid(message % {"known": ", ".join(preview.sheets) or "-"}, field="sheet")
        for twin in session.datasets.filter(digest=dataset.digest):
            if sheet == (twin.sheet or twin.as_preview.sheet):
                return twin
        if _computed_from(dataset).exists():
            dataset.pk, dataset._state.adding, dataset.state = None, True, Dataset.State.PENDING
        dataset.sheet, dataset.conventions, dataset.message = sheet, {}, None
        computations.queue(dataset)
        return dataset
    for header, convention in (conventions or {}).items():
        if header not in preview.every_header or convention not in CONVENTIONS:
            message = _("Give a column’s header, with pt-BR or en-US. The headers are: %(known)s.")
            raise Invalid(message % {"known": ", ".join(preview.headers)}, field="conventions")
    if (chosen := {**dataset.conventions, **(conventions or {})}) != dataset.conventions:
        dataset.conventions, dataset.message = chosen, None
        computations.queue(dataset)
        upkeep.retract(session.evidence.filter(analyses__in=_computed_from(dataset)))
        for analysis in _computed_from(dataset):
            analysis.message = None
            computations.queue(analysis)
    return dataset


@transaction.atomic
def remove(dataset: Dataset) -> None:
    """With its analyses, their evidence and its file. A worker that has one stores nothing."""
    session, name = sessions.hold(dataset.session), dataset.file.name or ""
    for pk in _computed_from(dataset).reverse().values_list("pk", flat=True):
        results.remove(session.analyses.get(pk=pk))
    session.datasets.filter(pk=dataset.pk).delete()
    # Each sheet of a workbook that was analysed is a dataset, and they share the file.
    if not session.datasets.filter(file=name).exists():
        Attachment.objects.filter(message__thread=session.thread_id, file=name).delete()
        transaction.on_commit(partial(dataset.file.storage.delete, name))
    transaction.on_commit(partial(copies.forget, settings.PARSED_COPIES, Path(dataset.file.path)))
    deliverables.follow(session)
    results.release_documents(session)


def table(dataset: Dataset) -> Stored:
    options = Options(dataset.sheet, dataset.conventions, long_form=True)
    file = uploads.table(dataset.file, dataset.name, options, settings.MAX_UPLOAD_ROWS)
    return replace(file, copies=settings.PARSED_COPIES, digest=dataset.digest)


def queried(question: Analysis) -> querying.Files:
    if question.dataset is None:
        raise Conflict(_("This dataset was deleted."))
    return querying.Files(
        table(question.dataset), table(question.joined) if question.joined else None
    )


def download(dataset: Dataset) -> FileResponse:
    """The caller has checked that the user is a member of its session."""
    try:
        content = dataset.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    return FileResponse(
        content,
        filename=" ".join(dataset.name.split()),
        as_attachment=True,
        content_type=files.BINARY,
        headers=files.HEADERS,
    )


def _store(session: Session, user: User | None, file: "File[Any]", digest: str) -> Dataset:
    name = " ".join(storable(PurePath(file.name or "").name).split())[-NAME_LENGTH:] or "planilha"
    dataset = Dataset(
        session=session, name=name, size=file.size or 0, digest=digest, created_by=user
    )
    # Written first, so that the session is not locked while a large file is copied.
    dataset.file.save(name, file, save=False)
    known = None
    try:
        with transaction.atomic():
            known = _known(sessions.hold_open(session), digest)
            if known is None:
                computations.queue(dataset)
    finally:
        if dataset.pk is None:
            dataset.file.delete(save=False)
    return known or dataset


def _computed_from(dataset: Dataset) -> QuerySet[Analysis]:
    reading = Analysis.objects.filter(Q(dataset=dataset.pk) | Q(joined=dataset.pk))
    return reading.exclude(Analysis.IS_UNANSWERED)


def _known(session: Session, digest: str) -> Dataset | None:
    """One that failed does not count: sending it again is how to try again."""
    return session.datasets.filter(digest=digest).exclude(state=Dataset.State.FAILED).first()

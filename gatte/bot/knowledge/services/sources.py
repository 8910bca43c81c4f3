"""Adding a source, asking for it again, and removing it."""

import time
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from balcao.core.jobs.services import jobs, waiting
from balcao.core.records.services import uploads
from balcao.core.text.normalising import storable
from gatte.bot.knowledge.models import Article, Source
from gatte.bot.knowledge.rules import addresses


def counted() -> QuerySet[Source]:
    return Source.objects.annotate(article_count=Count("imported__article"))


@transaction.atomic
def add_file(upload: "UploadedFile[Any]") -> Source:
    uploads.check_size(upload)
    source = _named(storable(upload.name or ""))
    _forget_file(source)
    source.file = upload
    return _queue(source)


@transaction.atomic
def add_address(typed: str) -> Source:
    address = addresses.cleaned(storable(typed))
    if not address:
        raise Invalid(_("Give a web address, such as https://example.com/ajuda."), field="url")
    return _queue(_named(address))


@transaction.atomic
def import_again(source: Source) -> None:
    if locked := jobs.lock(source):
        _queue(locked)


@transaction.atomic
def remove(source: Source) -> None:
    """Its articles go with it, but for those that a supervisor has made their own."""
    if locked := jobs.lock(source):
        imported = locked.imported.select_related("article")
        untouched = [
            each.article_id for each in imported if each.article_id and not each.is_adopted
        ]
        Article.objects.filter(pk__in=untouched).delete()
        _forget_file(locked)
        locked.delete()


def wait_for(source: Source, seconds: float) -> None:
    """Refresh it until its import is over, or the time is."""
    deadline = time.monotonic() + seconds
    with waiting.seat() as seated:
        source.refresh_from_db()
        if seated:
            waiting.watch(source, lambda: source.due_at is None, deadline)


def _named(name: str) -> Source:
    return Source.objects.select_for_update(no_key=True).get_or_create(name=name)[0]


def _queue(source: Source) -> Source:
    source.state, source.progress, source.error = Source.State.PENDING, 0, ""
    jobs.queue(source)
    return source


def _forget_file(source: Source) -> None:
    if name := source.file.name:
        storage = source.file.storage
        transaction.on_commit(lambda: storage.delete(name))

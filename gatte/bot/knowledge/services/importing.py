"""The job that turns a source into articles, and keeps them in step with it."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from balcao.core import confined
from balcao.core.documents import articles, formats
from balcao.core.documents.articles import MAX_ARTICLES, Draft
from balcao.core.documents.formats import Request
from balcao.core.jobs.services import jobs
from balcao.core.tables.values import Unreadable, too_large
from balcao.core.text.normalising import storable
from gatte.bot.knowledge.models import Article, ImportedArticle, Source, reindex
from gatte.bot.knowledge.services import sites

# Articles written in one transaction, during which SQLite has no other writer.
BATCH = 20
# How much of the progress bar is reading, in percent.
READING = 50
# After the firm's own articles, and before the samples.
POSITION = 50
INTERRUPTED = "A importação parou no meio. Importe de novo: nada será duplicado."

# The default manager would compute vectors while the transaction is open.
_unindexed = Article._base_manager


class _Superseded(Exception):
    """The source was removed, or asked for again."""


def _work(source: Source) -> None:
    try:
        found = _read(source)
        drafts = articles.distinct(found.drafts)
        if len(drafts) > MAX_ARTICLES:
            raise too_large(MAX_ARTICLES, "artigos")
        pairs, gone = _match(drafts, list(source.imported.order_by("pk")))
        notes = found.notes
        for first in range(0, len(pairs), BATCH):
            source.progress = READING + (100 - READING) * first // len(pairs)
            reindex(_write(source, pairs[first : first + BATCH], notes))
        unread = [
            each
            for each in gone
            if each.page in found.failed or (found.is_partial and each.page not in found.pages)
        ]
        _finish(source, {each.pk for each in gone} - {each.pk for each in unread}, notes)
    except Unreadable as error:
        with transaction.atomic():
            if locked := jobs.finish(source):
                _fail(locked, str(error))
    except _Superseded:
        pass


def _read(source: Source) -> sites.Site:
    if source.url:
        return sites.read(source.url, partial(_report, source))
    if not Path(source.file.path).exists():
        raise Unreadable("O arquivo não está mais no servidor. Envie-o de novo.")
    request = Request(source.file.path, source.name, settings.MAX_UPLOAD_BYTES)
    reading = confined.FILES.run(formats.read, request, progress=partial(_report, source))
    return sites.Site(reading.drafts, reading.notes)


def _report(source: Source, share: float) -> None:
    if not jobs.renew(source, progress=int(READING * share)):
        raise _Superseded


def _match(
    drafts: Sequence[Draft], earlier: Sequence[ImportedArticle]
) -> tuple[list[tuple[Draft, int | None]], list[ImportedArticle]]:
    """Each draft with the id of what it was last time, and what no draft continues."""
    matched: dict[int, int] = {}
    # A heading that was renamed is known by its text.
    for names in (("title", "body"), ("body",), ("title",)):
        taken = set(matched.values())
        left = {_identity(each, names): each.pk for each in earlier[::-1] if each.pk not in taken}
        for at, draft in enumerate(drafts):
            if at not in matched and (pk := left.pop(_identity(draft, names), None)):
                matched[at] = pk
    taken = set(matched.values())
    pairs = [(draft, matched.get(at)) for at, draft in enumerate(drafts)]
    return pairs, [each for each in earlier if each.pk not in taken]


def _identity(text: Draft | ImportedArticle, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(articles.key(text.title) if name == "title" else text.body for name in names)


@transaction.atomic
def _write(
    source: Source, pairs: Sequence[tuple[Draft, int | None]], notes: list[str]
) -> list[int]:
    """Returns the ids of the articles. Writing a batch twice changes nothing."""
    if not jobs.renew(source, progress=source.progress):
        raise _Superseded
    ids = [pk for _, pk in pairs if pk]
    # A supervisor may be saving one of them.
    list(Article.objects.filter(imported__in=ids).select_for_update(of=["self"], no_key=True))
    earlier = source.imported.select_related("article").in_bulk(ids)
    written = []
    for draft, pk in pairs:
        texts = {"title": draft.title, "questions": "\n".join(draft.questions), "body": draft.body}
        if pk is None:
            (article,) = _unindexed.bulk_create([Article(position=POSITION, **texts)])
            imported = source.imported.create(article=article, page=draft.page, **texts)
        else:
            imported = earlier[pk]
            _update(imported, texts, notes)
            source.imported.filter(pk=pk).update(page=draft.page, **texts)
        if imported.article_id:
            written.append(imported.article_id)
    return written


def _update(imported: ImportedArticle, texts: dict[str, str], notes: list[str]) -> None:
    if (article := imported.article) is None:
        return
    changed = {
        name: text
        for name, text in texts.items()
        if text not in (getattr(imported, name), getattr(article, name))
    }
    if imported.edited & changed.keys():
        notes.append(f"“{article.title}” mudou na fonte, mas ficou como foi editado aqui.")
    if taken := {name: changed[name] for name in changed.keys() - imported.edited}:
        _unindexed.filter(pk=article.pk).update(updated_at=timezone.now(), **taken)


@transaction.atomic
def _finish(leased: Source, gone: set[int], notes: list[str]) -> None:
    if (source := jobs.finish(leased)) is None:
        return
    removed = []
    for each in source.imported.select_related("article").filter(pk__in=gone):
        if each.is_adopted:
            notes.append(f"“{each.article}” saiu da fonte, mas ficou: foi editado ou está no menu.")
        elif each.article:
            removed.append(each)
    source.imported.filter(pk__in=[each.pk for each in removed]).delete()
    Article.objects.filter(pk__in=[each.article_id for each in removed]).delete()
    source.state, source.progress, source.imported_at = Source.State.DONE, 100, timezone.now()
    source.notes = [storable(note) for note in notes]
    source.save()


def _fail(source: Source, cause: str = INTERRUPTED) -> None:
    source.state, source.error, source.notes = Source.State.FAILED, storable(cause), []
    source.save()


HANDLER = jobs.Handler(Source, _work, _fail, lease=timedelta(minutes=5))

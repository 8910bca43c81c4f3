"""Storing documents, and searching them."""

import threading
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from balcao.core.db import snapshots, sql, statements
from balcao.core.inference import encoders
from balcao.core.jobs.services import pacing
from balcao.core.retrieval import ranking, splitting, vectors, wording
from balcao.core.retrieval.corpus import Candidate, Corpus, Question, Row
from balcao.core.retrieval.models import Collection, Passage
from balcao.core.retrieval.values import Document, Found
from balcao.core.text.normalising import storable

# With this many turns waiting, answering soon matters more than the reranker's opinion.
QUEUE = 20
# The last of such a line have waited longest, so it stays off for this long after.
QUEUE_SECONDS = 2.0
# A sweep fills vectors for this long, then lets the other sweeps run.
FILL_SECONDS = 3.0
_BATCH = 32

# What became of the searches that were in doubt, in this process.
reranks = Counter({"used": 0, "skipped": 0})
_queueing_until = 0.0


def put(collection: str, documents: Iterable[Document]) -> None:
    """Add or replace documents. Embedding is slow, so hold no lock around many of them."""
    remaining = iter(documents)
    while batch := {each.key: _parts(each) for each in islice(remaining, _BATCH)}:
        rows = Passage.objects.filter(collection=collection)
        stored, model = defaultdict(list), encoders.tag()
        for row in rows.filter(key__in=batch).order_by("position").defer("vector"):
            if model in {None, row.model}:
                stored[row.key].append((row.kind, row.text))
        changed = {key: parts for key, parts in batch.items() if parts != stored[key]}
        new = [
            Passage(collection_id=collection, key=key, position=position, kind=kind, text=text)
            for key, parts in changed.items()
            for position, (kind, text) in enumerate(parts)
        ]
        if not new:
            continue
        _embed(new, [changed[row.key][0][1] for row in new])
        with transaction.atomic():
            _renew(collection)
            rows.filter(key__in=changed).delete()
            Passage.objects.bulk_create(new, batch_size=500)


def remove(collection: str, keys: Iterable[int]) -> None:
    rows = Passage.objects.filter(collection=collection, key__in=list(keys))
    if rows.exists():
        with transaction.atomic():
            _renew(collection)
            rows.delete()


def keys(collection: str) -> set[int]:
    titles = Passage.objects.filter(collection=collection, position=0)
    return set(titles.values_list("key", flat=True))


def search(collection: str, question: str) -> Found:
    """Writes nothing, and reads one row unless the collection has changed."""
    found = candidates(collection, question)
    if encoders.tag() and ranking.is_in_doubt(found):
        is_skipped = _are_turns_queueing()
        reranks["skipped" if is_skipped else "used"] += 1
        found = found if is_skipped else reranked(found, question)
    return ranking.judge(found)


def passage(collection: str, key: int, question: str) -> str:
    """The part of this document that fits the question. Empty when the document is gone."""
    return next((each.passage for each in candidates(collection, question, only=key)), "")


def candidates(collection: str, question: str, only: int | None = None) -> list[Candidate]:
    """The first stage of a search: by words, and by meaning once every passage has a vector."""
    copy = _current(collection)
    if not copy:
        return []
    asked = copy.corpus.ask(storable(question), only)
    if not (asked.gist or asked.exact or only is not None):
        return []
    return copy.corpus.candidates(asked, copy.cosines(asked))


def reranked(found: Sequence[Candidate], question: str) -> list[Candidate]:
    tidy = wording.tidy(storable(question)[: Question.LONGEST])
    logits = encoders.rerank(tidy, [text for each in found for text in each.excerpts])
    if logits is None:
        return list(found)
    return [each.with_logits(*logits[2 * at : 2 * at + 2]) for at, each in enumerate(found)]


def fill_vectors() -> None:
    """The sweep that embeds what was stored before the model arrived, or under another one."""
    model = encoders.tag()
    if not model:
        return
    # Unlike "not equal", this is served by the index.
    outdated = Passage.objects.filter(Q(model__lt=model) | Q(model__gt=model))
    own = Passage.objects.filter(collection=OuterRef("collection"), key=OuterRef("key"))
    titled = outdated.annotate(title=Subquery(own.filter(position=0).values("text")))
    deadline = time.monotonic() + FILL_SECONDS
    while time.monotonic() < deadline and (rows := list(titled[:_BATCH])):
        if not _embed(rows, [row.title for row in rows]):
            return
        for name in {row.collection_id for row in rows}:
            with transaction.atomic():
                Collection.objects.select_for_update().get(name=name)
                # A row that was replaced meanwhile has a new id, and is left alone.
                filled = [row for row in rows if row.collection_id == name]
                Passage.objects.bulk_update(filled, ["model", "vector"])
                if not outdated.filter(collection=name).exists():
                    _renew(name)


def _parts(document: Document) -> list[tuple[str, str]]:
    return [
        (Passage.Kind.TITLE, storable(document.title)),
        *((Passage.Kind.QUESTION, storable(each)) for each in document.questions if each.strip()),
        *((Passage.Kind.BODY, text) for text in splitting.split(storable(document.body))),
    ]


def _embed(rows: Sequence[Passage], titles: Sequence[str]) -> bool:
    texts = [
        f"{title}\n{row.text}" if row.kind == Passage.Kind.BODY else wording.tidy(row.text)
        for row, title in zip(rows, titles, strict=True)
    ]
    embedded = vectors.embed(texts)
    if embedded:
        for row, vector in zip(rows, embedded[1], strict=True):
            row.model, row.vector = embedded[0], vector
    return embedded is not None


def _renew(collection: str) -> None:
    """Takes the collection's lock, and tells every process that it changed."""
    Collection.objects.update_or_create(name=collection, defaults={"version": uuid.uuid4()})


def _are_turns_queueing() -> bool:
    global _queueing_until
    if sql.rows(statements.TURN_IN_LINE, timezone.now(), QUEUE - 1):
        _queueing_until = time.monotonic() + QUEUE_SECONDS
    return time.monotonic() < _queueing_until


@dataclass
class _Copy:
    """A version of a collection, as this process holds it."""

    name: str
    version: uuid.UUID
    corpus: Corpus
    # The tags of its vectors.
    models: set[str]

    def cosines(self, asked: Question) -> dict[int, float]:
        if self.models != {encoders.tag()}:
            return {}
        embedded = vectors.embed([wording.tidy(asked.text)])
        return self._vectors.near(embedded[1][0], asked.likely) if embedded else {}

    @cached_property
    def _vectors(self) -> vectors.InMemory | vectors.InDatabase:
        return vectors.load(self.name, next(iter(self.models)))


_copies: dict[str, _Copy] = {}
_copying = threading.Lock()


@snapshots.kept(Collection)
def _versions() -> dict[str, uuid.UUID]:
    return dict(Collection.objects.values_list("name", "version"))


def _current(name: str) -> _Copy | None:
    # The version is read before the rows, so a copy is never older than its version says.
    version = _versions().get(name)
    if version is None:
        return None
    if (copy := _copies.get(name)) and copy.version == version:
        return copy
    # A large collection takes seconds, and messages that search nothing need not wait.
    with pacing.computing(), _copying:
        if name not in _copies or _copies[name].version != version:
            _copies.pop(name, None)
            stored = Passage.objects.filter(collection=name).order_by("key", "position")
            rows = list(stored.values_list("pk", "key", "kind", "text", "model"))
            if not rows:
                return None
            corpus = Corpus(
                [Row(pk, key, kind == Passage.Kind.BODY, text) for pk, key, kind, text, _ in rows]
            )
            _copies[name] = _Copy(name, version, corpus, {model for *_, model in rows})
        return _copies[name]

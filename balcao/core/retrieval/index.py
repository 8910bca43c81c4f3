"""Storing documents, and searching them."""

import uuid
from collections.abc import Iterable

import numpy as np
from django.db import transaction

from balcao.core.models import Collection, Passage
from balcao.core.retrieval import splitting, wording
from balcao.core.retrieval.lexicon import Lexicon
from balcao.core.retrieval.values import Document, Found, Hit, Verdict

_loaded: dict[str, tuple[uuid.UUID, list[Passage], Lexicon]] = {}


def put(collection: str, documents: Iterable[Document]) -> None:
    for document in documents:
        parts = [
            (Passage.Kind.TITLE, document.title),
            *((Passage.Kind.QUESTION, question) for question in document.questions),
            *((Passage.Kind.BODY, text) for text in splitting.split(document.body)),
        ]
        stored = Passage.objects.filter(collection=collection, key=document.key)
        if list(stored.order_by("position").values_list("kind", "text")) == parts:
            continue
        with transaction.atomic():
            _renew(collection)
            stored.delete()
            Passage.objects.bulk_create(
                Passage(
                    collection_id=collection, key=document.key, position=at, kind=kind, text=text
                )
                for at, (kind, text) in enumerate(parts)
            )


def remove(collection: str, keys: Iterable[int]) -> None:
    with transaction.atomic():
        _renew(collection)
        Passage.objects.filter(collection=collection, key__in=list(keys)).delete()


def keys(collection: str) -> set[int]:
    return set(Passage.objects.filter(collection=collection).values_list("key", flat=True))


def search(collection: str, question: str) -> Found:
    hits = tuple(_hits(collection, question)[:5])
    offered = tuple(hit for hit in hits[:3] if hit.score >= max(0.15, hits[0].score / 2))
    if not offered:
        return Found(hits)
    lead = hits[0].score - (hits[1].score if hits[1:] else 0)
    is_sure = hits[0].score >= 0.25 and lead >= 0.05
    return Found(hits, Verdict.ANSWER if is_sure else Verdict.SUGGEST, offered)


def passage(collection: str, key: int, question: str) -> str:
    return next((hit.passage for hit in _hits(collection, question) if hit.key == key), "")


def _hits(collection: str, question: str) -> list[Hit]:
    version = Collection.objects.filter(name=collection).values_list("version", flat=True).first()
    if version is None:
        return []
    if collection not in _loaded or _loaded[collection][0] != version:
        rows = list(Passage.objects.filter(collection=collection).order_by("key", "position"))
        _loaded[collection] = version, rows, Lexicon([wording.words(row.text) for row in rows])
    _, rows, lexicon = _loaded[collection]
    scores, form = lexicon.similarities(wording.gist(question)), wording.forms(question)[-1]
    hits = []
    for key in dict.fromkeys(row.key for row in rows):
        own = [(row, score) for row, score in zip(rows, scores, strict=True) if row.key == key]
        headings = [each for each in own if each[0].kind != Passage.Kind.BODY]
        body, fit = max(own[len(headings) :], key=lambda each: each[1])
        exact = any(wording.forms(row.text)[-1] == form for row, _ in headings)
        score = 0.6 * np.max([score for _, score in headings]) + 0.4 * fit
        hits.append(Hit(key, own[0][0].text, body.text, 1.0 if exact else float(score), exact))
    return sorted(hits, key=lambda hit: -hit.score)


def _renew(collection: str) -> None:
    Collection.objects.update_or_create(name=collection, defaults={"version": uuid.uuid4()})

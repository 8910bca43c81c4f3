"""The knowledge base, indexed once for each change to it."""

from datetime import datetime
from functools import lru_cache

from balcao.core import prepared
from gatte.models import Article
from gatte.rules.intents import Intent
from gatte.rules.knowledge import Entry, Library

_stamp = prepared.stamp(lambda: Article.objects.filter(is_published=True))


def library() -> Library:
    return _library(*_stamp())


@lru_cache(maxsize=1)
def _library(count: int, updated: datetime | None) -> Library:
    """The arguments only key the cache: any edit changes one of them."""
    return Library(
        [
            Entry(row.pk, row.title, row.questions, row.body, Intent(row.topic))
            for row in Article.objects.filter(is_published=True)
        ]
    )

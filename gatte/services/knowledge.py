"""The knowledge base, indexed once for each change to it."""

import tomllib
from datetime import datetime
from functools import lru_cache
from importlib.resources import files

from balcao.core import prepared
from gatte.models import Article
from gatte.rules.intents import Intent
from gatte.rules.knowledge import Entry, Library

_stamp = prepared.stamp(lambda: Article.objects.filter(is_published=True))


def library() -> Library:
    return _library(*_stamp())


def load_samples() -> None:
    samples = tomllib.loads((files("gatte") / "starter" / "articles.toml").read_text("utf-8"))
    for position, sample in enumerate(samples["article"], 1):
        Article.objects.create(
            title=sample["title"],
            topic=Intent[sample["topic"]].value,
            questions="\n".join(sample["questions"]),
            body=sample["body"].strip(),
            # Room in front, so that a company's own article comes before the samples.
            position=100 + position,
            is_sample=True,
        )


@lru_cache(maxsize=1)
def _library(count: int, updated: datetime | None) -> Library:
    """The arguments only key the cache: any edit changes one of them."""
    return Library(
        [
            Entry(row.pk, row.title, row.questions, row.body, Intent(row.topic))
            for row in Article.objects.filter(is_published=True)
        ]
    )

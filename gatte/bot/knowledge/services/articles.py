"""Finding and editing articles."""

import tomllib
from collections.abc import Collection, Iterable, Mapping
from importlib.resources import files
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from balcao.core.db import snapshots
from balcao.core.retrieval import index
from balcao.core.retrieval.values import Found
from gatte.bot.knowledge.models import COLLECTION, Article, reindex
from gatte.bot.knowledge.values import Entry
from gatte.conversations.rules.intents import Intent


def search(question: str) -> Found:
    """Among the published articles. A hit's key is its article's id."""
    return index.search(COLLECTION, question)


def entry(article_id: int, question: str = "") -> Entry | None:
    """With the passage that fits the question, or else the first."""
    article = Article.objects.filter(pk=article_id, is_published=True).first()
    passage = index.passage(COLLECTION, article_id, question)
    return _entry(article, passage or article.body) if article else None


def entries(article_ids: Collection[int]) -> dict[int, Entry]:
    """Each with its whole body."""
    published = _published()
    return {pk: published[pk] for pk in article_ids if pk in published}


@snapshots.kept(Article)
def on_menu(digit: int) -> Entry | None:
    """With the whole article, since no question picks a passage."""
    article = Article.objects.filter(menu_option=digit, is_published=True).first()
    return _entry(article, article.body) if article else None


@snapshots.kept(Article)
def frequent(limit: int) -> list[Entry]:
    listed = Article.objects.filter(topic=Intent.FAQ.value, is_published=True)
    first = listed.order_by("is_sample", "position", "pk")[:limit]
    return [_entry(article, article.body) for article in first]


def edit(article: Article, fields: Collection[str]) -> None:
    """Store these fields. A sample that is reworded is the firm's own."""
    if Article.WORDING.intersection(fields):
        article.is_sample, fields = False, [*fields, "is_sample"]
    article.save(update_fields=[*fields, "updated_at"])


def load_samples() -> None:
    samples = tomllib.loads((files("gatte") / "starter" / "articles.toml").read_text("utf-8"))
    add_samples(samples["article"])


def add_samples(samples: Iterable[Mapping[str, Any]]) -> None:
    taken = set(Article.objects.exclude(menu_option=None).values_list("menu_option", flat=True))
    Article.objects.bulk_create(
        Article(
            title=sample["title"],
            topic=Intent[sample["topic"]].value,
            questions="\n".join(sample["questions"]),
            body=sample["body"].strip(),
            menu_option=None if sample.get("menu_option") in taken else sample.get("menu_option"),
            # Room in front, so that a company's own article comes before the samples.
            position=100 + position,
            is_sample=True,
        )
        for position, sample in enumerate(samples, 1)
    )


def index_all(**kwargs: Any) -> None:
    """Runs after every `migrate`, and so after an upgrade or a restore."""
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        reindex({*Article.objects.values_list("pk", flat=True), *index.keys(COLLECTION)})


@snapshots.kept(Article)
def _published() -> dict[int, Entry]:
    return {each.pk: _entry(each, each.body) for each in Article.objects.filter(is_published=True)}


def _entry(article: Article, text: str) -> Entry:
    return Entry(
        article.pk, article.title, Intent(article.topic), article.asked, text, article.is_sample
    )

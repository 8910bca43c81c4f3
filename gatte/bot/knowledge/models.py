"""Articles, and the sources that they are imported from."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import uuid4

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.documents.articles import LONGEST_TITLE
from balcao.core.models import Job
from balcao.core.retrieval import index
from balcao.core.retrieval.values import Document
from gatte.conversations.rules.intents import Intent

COLLECTION = "gatte.articles"
INDEXED_AT_ONCE = 500


def reindex(ids: Collection[int]) -> None:
    """Make the index hold those of these articles that are published, as they are now."""
    wanted = sorted(ids)
    for first in range(0, len(wanted), INDEXED_AT_ONCE):
        batch = wanted[first : first + INDEXED_AT_ONCE]
        published = Article.objects.filter(pk__in=batch, is_published=True)
        documents = [Document(each.pk, each.title, each.asked, each.body) for each in published]
        index.put(COLLECTION, documents)
        if gone := set(batch) - {document.key for document in documents}:
            index.remove(COLLECTION, gone)


class Articles(models.QuerySet["Article"]):
    """The index changes with the rows, however they are written."""

    @transaction.atomic
    def update(self, **values: Any) -> int:
        ids = list(self.values_list("pk", flat=True))
        count = super().update(**{"updated_at": timezone.now(), **values})
        reindex(ids)
        return count

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        ids = list(self.values_list("pk", flat=True))
        counts = super().delete()
        reindex(ids)
        return counts

    @transaction.atomic
    def bulk_create(self, objs: Iterable["Article"], *args: Any, **kwargs: Any) -> list["Article"]:
        created = super().bulk_create(objs, *args, **kwargs)
        reindex([article.pk for article in created if article.pk])
        return created


class Article(models.Model):
    TOPICS = [
        (Intent.INFO_COMPANY.value, _("The company")),
        (Intent.INFO_PRODUCT.value, _("Products")),
        (Intent.INFO_PLAN.value, _("Plans")),
        (Intent.INFO_CERTIFICATE.value, _("Digital certificates")),
        (Intent.INFO_INTEGRATION.value, _("Integrations")),
        (Intent.FAQ.value, _("Frequent questions")),
    ]
    MENU_OPTIONS = [(1, _("1 – The company")), (2, _("2 – Products")), (3, _("3 – Plans"))]
    # Hiding or moving a sample leaves it a sample.
    WORDING = frozenset({"title", "topic", "questions", "body"})

    title = models.CharField(_("title"), max_length=LONGEST_TITLE)
    topic = models.CharField(_("topic"), max_length=40, choices=TOPICS, default=Intent.FAQ.value)
    questions = models.TextField(
        _("how customers ask"),
        blank=True,
        help_text=_("Whole questions, one a line. Each of them always gets this article."),
    )
    body = models.TextField(
        _("answer"), help_text=_("Sent as it is written, with {company} and {hours} filled in.")
    )
    menu_option = models.PositiveSmallIntegerField(
        _("menu option"),
        choices=MENU_OPTIONS,
        null=True,
        blank=True,
        unique=True,
        help_text=_("This option of the menu sends this article, in place of the one it sent."),
    )
    position = models.PositiveSmallIntegerField(
        _("position"), default=10, help_text=_("The order of the list of frequent questions.")
    )
    is_published = models.BooleanField(_("published"), default=True)
    is_sample = models.BooleanField(
        _("sample"), default=False, help_text=_("Came with Balcão: rewrite it for your company.")
    )
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    objects = Articles.as_manager()

    class Meta:
        verbose_name = _("article")
        verbose_name_plural = _("articles")
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    @transaction.atomic
    def save(self, **kwargs: Any) -> None:
        if self.menu_option and "menu_option" in (kwargs.get("update_fields") or ["menu_option"]):
            others = Article.objects.exclude(pk=self.pk)
            others.filter(menu_option=self.menu_option).update(menu_option=None)
        super().save(**kwargs)
        reindex([self.pk])

    @transaction.atomic
    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        pk, counts = self.pk, super().delete(*args, **kwargs)
        reindex([pk])
        return counts

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        """Saving takes the menu's option from the article that has it."""
        super().validate_unique({*(exclude or ()), "menu_option"})

    @property
    def asked(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.questions.splitlines())))


def _path(record: models.Model, name: str) -> str:
    return f"sources/{uuid4().hex}"


class Source(Job):
    class State(models.TextChoices):
        PENDING = "pending", _("Importing")
        DONE = "done", _("Imported")
        FAILED = "failed", _("Failed")

    # The file's name, or the address. Sending either again imports over the same source.
    name = models.CharField(_("name"), max_length=500, unique=True)
    file = models.FileField(upload_to=_path, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    # In percent.
    progress = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    # What the last import left out, or left as a supervisor had it.
    notes = models.JSONField(default=list)
    imported_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("source")
        verbose_name_plural = _("sources")

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        return "" if self.file else self.name


class ImportedArticle(models.Model):
    """What a source last said for an article. Where the article differs, someone has edited it."""

    TEXTS = ("title", "questions", "body")

    source = models.ForeignKey(Source, models.CASCADE, related_name="imported")
    # Empty once the article is deleted, so that the next import does not bring it back.
    article = models.OneToOneField(Article, models.SET_NULL, null=True, related_name="imported")
    page = models.TextField(blank=True)
    title = models.TextField()
    questions = models.TextField(blank=True)
    body = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.title

    @property
    def edited(self) -> set[str]:
        if self.article is None:
            return set()
        return {name for name in self.TEXTS if getattr(self.article, name) != getattr(self, name)}

    @property
    def is_adopted(self) -> bool:
        """A supervisor has made it their own, so it outlives its source."""
        return bool(self.edited or (self.article and self.article.menu_option))

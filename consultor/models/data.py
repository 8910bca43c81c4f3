"""A client's spreadsheets, and the analyses computed from them."""

import uuid
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField, transition

from balcao.core.models import Job, Message
from balcao.core.records.models import user_field
from consultor.models.deliverables import Deliverable
from consultor.models.evidence import Evidence
from consultor.models.sessions import Session
from consultor.rules.analyses.spec import Request, Result
from consultor.rules.previews import Preview
from consultor.rules.queries.spec import Query


class Computation(Job):
    """Work for a worker. Only services move it, so its transitions are offered to nobody."""

    class State(models.TextChoices):
        PENDING = "pending", _("In progress")
        DONE = "done", pgettext_lazy("of a computation", "Done")
        FAILED = "failed", _("Failed")

    state = FSMField(_("state"), choices=State.choices, default=State.PENDING.value)
    progress = models.PositiveSmallIntegerField(_("progress"), default=0)
    error = models.TextField(_("cause of the failure"), blank=True)
    # The chat message that is waiting to hear how it went.
    message = models.ForeignKey(Message, models.SET_NULL, null=True, blank=True, related_name="+")
    created_by = user_field(_("created by"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        abstract = True

    @transition(state, State.PENDING, State.DONE)
    def finish(self) -> None:
        self.progress = 100

    @transition(state, State.PENDING, State.FAILED)
    def fail(self) -> None: ...

    @transition(state, [State.DONE, State.FAILED], State.PENDING)
    def repeat(self) -> None: ...


def _stored_name(dataset: "Dataset", name: str) -> str:
    return f"datasets/{uuid.uuid4().hex}"


class Dataset(Computation):
    session = models.ForeignKey(
        Session, models.CASCADE, related_name="datasets", verbose_name=_("consulting session")
    )
    name = models.CharField(_("name"), max_length=255)
    file = models.FileField(upload_to=_stored_name)
    size = models.PositiveBigIntegerField(_("size"))
    # Of the content: the same file sent again is the same dataset.
    digest = models.CharField(max_length=64)
    # The consultant's choices. Empty leaves each to the reader.
    sheet = models.CharField(_("sheet"), max_length=255, blank=True)
    conventions = models.JSONField(default=dict, blank=True)
    preview = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name = _("dataset")
        verbose_name_plural = _("datasets")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.name} ({self.sheet})" if self.sheet else self.name

    @property
    def as_preview(self) -> Preview:
        return Preview.model_validate(self.preview)


class Analyses(models.QuerySet["Analysis"]):
    def methods(self) -> Self:
        return self.exclude(method=Analysis.QUERY)

    def questions(self) -> Self:
        return self.filter(method=Analysis.QUERY)

    def answers(self) -> Self:
        """The questions worth listing: those that were answered, or still may be."""
        return self.questions().exclude(state=Analysis.State.FAILED)


class Analysis(Computation):
    """A method's run, or a question on data. A question that fails has what to ask in `error`."""

    QUERY = "query"
    # Kept only so that the reply to what was asked back can complete it.
    IS_UNANSWERED = models.Q(method=QUERY, state=Computation.State.FAILED, is_pinned=False)

    session = models.ForeignKey(
        Session, models.CASCADE, related_name="analyses", verbose_name=_("consulting session")
    )
    # Empty when the method takes its numbers as parameters.
    dataset = models.ForeignKey(
        Dataset,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="analyses",
        verbose_name=_("dataset"),
    )
    method = models.CharField(_("method"), max_length=40)
    # The name of the KPI or the playbook that it answers.
    title = models.CharField(_("title"), max_length=200)
    # Pairs of role and header: PostgreSQL reorders an object's keys, and stages have an order.
    columns = models.JSONField(_("columns"), default=list, blank=True)
    params = models.JSONField(_("parameters"), default=dict, blank=True)
    filters = models.JSONField(_("filters"), default=list, blank=True)
    # The method's "today", kept so that a figure opens onto the same rows on any later day.
    computed_on = models.DateField(_("computed on"), default=timezone.localdate)
    result = models.JSONField(default=dict, blank=True)
    # The result's main finding, for lists.
    headline = models.TextField(blank=True)
    # Analyses with one mapping share their evidence, which states the latest.
    evidence = models.ForeignKey(
        Evidence,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="analyses",
        verbose_name=_("evidence"),
    )
    previous = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("before")
    )
    # What it had written again, which its turn waits for.
    refreshed = models.ManyToManyField(Deliverable, blank=True, related_name="+")

    # A question as it was typed, and its query. Until it is read it may have no query or dataset.
    question = models.TextField(blank=True)
    query = models.JSONField(default=dict, blank=True)
    # The guesses made in reading it, which open its result's assumptions at every run.
    remarks = models.JSONField(default=list, blank=True)
    # The dataset of the query's `join`.
    joined = models.ForeignKey(Dataset, models.CASCADE, null=True, blank=True, related_name="joins")
    is_pinned = models.BooleanField(default=False)
    # The key of a pinned query's evidence, which its runs on later files share.
    series = models.CharField(max_length=64, blank=True)
    # The pinned answer that this one asks again, of a newer file.
    repeats = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    objects = Analyses.as_manager()

    class Meta:
        verbose_name = _("analysis")
        verbose_name_plural = _("analyses")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def as_request(self) -> Request:
        return Request(self.method, dict(self.columns), self.params, tuple(self.filters))

    @property
    def is_question(self) -> bool:
        return self.method == self.QUERY

    @property
    def as_query(self) -> Query:
        return Query.model_validate(self.query)

    @property
    def as_result(self) -> Result:
        return Result.model_validate(self.result)

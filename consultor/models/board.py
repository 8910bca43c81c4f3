"""The kanban, and the check-ins that report on it."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField

from balcao.core.records.models import Entries
from consultor.models.data import Analysis
from consultor.models.deliverables import Deliverable
from consultor.models.evidence import Evidence
from consultor.models.sessions import Session
from consultor.rules.tracking import Measure


class Column(models.TextChoices):
    TODO = "todo", _("To do")
    IN_PROGRESS = "in_progress", _("In progress")
    BLOCKED = "blocked", _("Blocked")
    DONE = "done", _("Done")


TRANSITION_INTO = Entries.from_any(Column, "consultor.change_card")
_into = TRANSITION_INTO.declare


class Card(models.Model):
    State = Column

    session = models.ForeignKey(
        Session, models.CASCADE, related_name="cards", verbose_name=_("consulting session")
    )
    # A digest of the first title. It stays when the card is renamed, so no plan adds it again.
    key = models.CharField(max_length=64)
    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("description"), blank=True)
    owner = models.CharField(_("owner"), max_length=120, blank=True)
    due = models.DateField(_("due"), null=True, blank=True)
    due_as_given = models.TextField(blank=True)
    state = FSMField(_("state"), choices=Column.choices, default=Column.TODO.value)
    position = models.PositiveIntegerField(default=0)
    # The fields that a person set, which a plan leaves alone.
    edited = models.JSONField(default=list, blank=True)
    evidence = models.ManyToManyField(
        Evidence, blank=True, related_name="cards", verbose_name=_("acts on")
    )
    # The client's decision that it stands for, and follows.
    decision = models.OneToOneField(
        Evidence, models.SET_NULL, null=True, blank=True, related_name="card"
    )
    deliverable = models.ForeignKey(
        Deliverable,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="cards",
        verbose_name=_("deliverable"),
    )
    measure = models.JSONField(_("measure"), default=dict, blank=True)
    # The pinned answer that the measure starts from.
    baseline = models.ForeignKey(Analysis, models.SET_NULL, null=True, blank=True, related_name="+")
    is_stale = models.BooleanField(_("stale"), default=False)
    removed_at = models.DateTimeField(_("removed"), null=True, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("card")
        verbose_name_plural = _("cards")
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["session", "key"], name="card_once")]

    def __str__(self) -> str:
        return self.title

    @property
    def as_measure(self) -> Measure:
        return Measure.model_validate(self.measure)

    @property
    def is_late(self) -> bool:
        return self.state != Column.DONE and bool(self.due and self.due < timezone.localdate())

    @property
    def is_untouched(self) -> bool:
        """Nobody has edited it or begun its work."""
        return not self.edited and self.state == Column.TODO

    @_into(state, Column.TODO, _("Back to do"))
    def reopen(self) -> None: ...

    @_into(state, Column.IN_PROGRESS, _("Start"))
    def start(self) -> None: ...

    @_into(state, Column.BLOCKED, _("Block"))
    def block(self) -> None: ...

    @_into(state, Column.DONE, _("Finish"))
    def finish(self) -> None: ...


class CardEdit(models.Model):
    """One changed field. With the transition log, these are a card's history."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="edits")
    # Empty when a plan made the change.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    field = models.CharField(max_length=20)
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.field}: {self.before} → {self.after}"


class CheckIn(models.Model):
    class State(models.TextChoices):
        SCHEDULED = "scheduled", pgettext_lazy("of a check-in", "Scheduled")
        DONE = "done", pgettext_lazy("of a check-in", "Done")
        CANCELLED = "cancelled", pgettext_lazy("of a check-in", "Cancelled")

    session = models.ForeignKey(
        Session, models.CASCADE, related_name="checkins", verbose_name=_("consulting session")
    )
    topic = models.CharField(_("topic"), max_length=200, blank=True)
    due_at = models.DateTimeField(_("when"), db_index=True)
    done_at = models.DateTimeField(_("done"), null=True, blank=True)
    cancelled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("check-in")
        verbose_name_plural = _("check-ins")
        ordering = ["due_at"]

    def __str__(self) -> str:
        return f"{timezone.localtime(self.due_at):%d/%m/%Y %H:%M}"

    @property
    def state(self) -> State:
        if self.cancelled_at:
            return self.State.CANCELLED
        return self.State.DONE if self.done_at else self.State.SCHEDULED

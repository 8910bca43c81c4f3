from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField, transition

from balcao.core.models import Message
from consultor.models.content import DOMAINS
from consultor.models.sessions import Session
from consultor.rules import brief

CHANGE = "consultor.change_evidence"


class Evidence(models.Model):
    class Source(models.TextChoices):
        FACT = brief.Source.FACT.value, _("Fact from the client")
        STATEMENT = brief.Source.STATEMENT.value, _("Client's words")
        HYPOTHESIS = brief.Source.HYPOTHESIS.value, _("Hypothesis")
        GOAL = brief.Source.GOAL.value, _("Goal")
        REQUEST = brief.Source.REQUEST.value, _("Data needed")
        COMPUTED = brief.Source.COMPUTED.value, _("Computed")

    class State(models.TextChoices):
        RECORDED = brief.Status.RECORDED.value, _("Recorded")
        NEEDS_VALIDATION = brief.Status.NEEDS_VALIDATION.value, _("Needs validation")
        CONFIRMED = brief.Status.CONFIRMED.value, _("Confirmed")
        REJECTED = brief.Status.REJECTED.value, _("Rejected")

    session = models.ForeignKey(
        Session, models.CASCADE, related_name="evidence", verbose_name=_("consulting session")
    )
    source = models.CharField(_("source"), max_length=20, choices=Source)
    # What makes two rows of one source the same: a fact's key, or a digest of the words.
    key = models.CharField(max_length=64)
    label = models.CharField(_("label"), max_length=200, blank=True)
    text = models.TextField(_("text"))
    domain = models.CharField(_("domain"), max_length=20, choices=DOMAINS, blank=True)
    formula = models.TextField(_("formula"), blank=True)
    columns = models.JSONField(_("columns to send"), default=list, blank=True)
    # For a computed figure: the method, its file and mapping in words, each figure as
    # [label, value], and the chart.
    method = models.CharField(_("method"), max_length=40, blank=True)
    origin = models.TextField(_("origin"), blank=True)
    figures = models.JSONField(default=list, blank=True)
    chart = models.JSONField(null=True, blank=True)
    message = models.ForeignKey(Message, models.SET_NULL, null=True, blank=True, related_name="+")
    based_on = models.ManyToManyField(
        "self", symmetrical=False, blank=True, related_name="supports", verbose_name=_("based on")
    )
    state = FSMField(_("status"), choices=State.choices, default=State.RECORDED.value)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = pgettext_lazy("one piece", "evidence")
        verbose_name_plural = _("evidence")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["session", "source", "key"], name="evidence_once")
        ]

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text

    @transition(
        state,
        [State.NEEDS_VALIDATION, State.REJECTED],
        State.CONFIRMED,
        permission=CHANGE,
        custom={"label": _("Confirm")},
    )
    def confirm(self) -> None: ...

    @transition(
        state,
        [State.NEEDS_VALIDATION, State.CONFIRMED],
        State.REJECTED,
        permission=CHANGE,
        custom={"label": _("Reject")},
    )
    def reject(self) -> None: ...

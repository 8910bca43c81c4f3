from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField, transition

from balcao.core.models import Message
from consultor.models.content import DOMAINS
from consultor.models.sessions import Session
from consultor.rules import brief
from consultor.rules.items import Nature, Period, Quantity

CHANGE = "consultor.change_evidence"


class Minutes(models.Model):
    """The text of an attached file, which its items quote."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="minutes")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=255)
    text = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    @property
    def said(self) -> str:
        """As a message has it."""
        return self.text


class Evidence(models.Model):
    class Source(models.TextChoices):
        FACT = brief.Source.FACT.value, _("Fact from the client")
        STATEMENT = brief.Source.STATEMENT.value, _("Client's words")
        HYPOTHESIS = brief.Source.HYPOTHESIS.value, _("Hypothesis")
        GOAL = brief.Source.GOAL.value, _("Goal")
        REQUEST = brief.Source.REQUEST.value, _("Data needed")
        COMPUTED = brief.Source.COMPUTED.value, _("Computed")

    class Kind(models.TextChoices):
        FACT = Nature.FACT.value, _("Fact")
        PROBLEM = Nature.PROBLEM.value, _("Problem")
        CAUSE = Nature.CAUSE.value, pgettext_lazy("of a problem", "Cause")
        DENIAL = Nature.DENIAL.value, _("Denial")
        DECISION = Nature.DECISION.value, _("Decision")
        GOAL = Nature.GOAL.value, _("Goal")
        STEP = Nature.STEP.value, _("Process step")
        DOUBT = Nature.DOUBT.value, _("To confirm")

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
    # What the client said has these. They are the parts of `rules.items.Noted`.
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, blank=True)
    quote = models.TextField(_("quotation"), blank=True)
    subject = models.CharField(_("subject"), max_length=120, blank=True)
    amount = models.DecimalField(max_digits=19, decimal_places=4, null=True, blank=True)
    unit = models.CharField(max_length=40, blank=True)
    period = models.CharField(max_length=10, blank=True)
    owner = models.CharField(_("owner"), max_length=120, blank=True)
    due = models.DateField(_("due"), null=True, blank=True)
    # Orders the steps of a process.
    position = models.PositiveIntegerField(default=0)
    # Its text is the consultant's, and no longer a quotation.
    is_corrected = models.BooleanField(default=False)
    # The fact that this is a second value for. Until that is settled, nothing cites this one.
    rival = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="rivals")
    # Where the quotation stands, when it is not in the message itself.
    minutes = models.ForeignKey(Minutes, models.SET_NULL, null=True, blank=True, related_name="+")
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
        is_named = self.label and self.source != self.Source.STATEMENT
        return f"{self.label}: {self.text}" if is_named else self.text

    @property
    def is_said(self) -> bool:
        """An item of the case, and no supposition or result."""
        return self.source in (self.Source.FACT, self.Source.STATEMENT)

    @property
    def about(self) -> int | None:
        """The id of the problem that a cause, a decision or a goal is about."""
        return next((row.pk for row in self.based_on.all()), None) if self.is_said else None

    @property
    def quantity(self) -> Quantity | None:
        if self.amount is None:
            return None
        return Quantity(self.amount, self.unit, Period(self.period) if self.period else None)

    @quantity.setter
    def quantity(self, quantity: Quantity | None) -> None:
        # A run of digits past the column's size is a code, and no amount.
        if quantity is None or abs(quantity.amount) >= 10**15:
            self.amount, self.unit, self.period = None, "", ""
        else:
            self.amount, self.unit = quantity.amount, quantity.unit[:40]
            self.period = quantity.period or ""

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

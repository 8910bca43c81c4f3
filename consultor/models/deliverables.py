"""Deliverables and their versions."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_fsm import FSMField, transition

from balcao.core.models import Job, Turn
from balcao.core.records.models import nobody, user_field
from consultor.models.evidence import Evidence
from consultor.models.sessions import LABELS, Session
from consultor.rules.kinds import Kind, Order

CHANGE = "consultor.change_deliverable"
TYPES = {
    Kind.DIAGNOSIS: _("Executive diagnosis"),
    Kind.DECK: _("Deck"),
    Kind.ANAMNESIS: _("Anamnesis"),
    Kind.ACTION_PLAN: "5W2H",
    Kind.OKR: "OKR",
    Kind.SCORECARD: "BSC",
    Kind.SIPOC: "SIPOC",
    Kind.ISHIKAWA: "Ishikawa",
    Kind.GUT: "GUT",
    Kind.RACI: "RACI",
    Kind.SWOT: "SWOT",
    Kind.ICP: "ICP",
    Kind.PROCESS_MAP: _("Process map"),
    Kind.MEMO: _("Evidence memo"),
    Kind.GENERAL: _("Document"),
}


class Deliverable(Job):
    class State(models.TextChoices):
        GENERATING = "generating", _("Being written")
        DRAFT = "draft", _("Draft")
        APPROVED = "approved", _("Approved")
        FAILED = "failed", _("Failed")

    session = models.ForeignKey(
        Session, models.CASCADE, related_name="deliverables", verbose_name=_("consulting session")
    )
    key = models.CharField(max_length=200)
    type = models.CharField(
        _("type"), max_length=30, choices=[(kind.value, name) for kind, name in TYPES.items()]
    )
    title = models.CharField(_("title"), max_length=200)
    order = models.JSONField(default=dict)
    phase = models.CharField(
        _("phase of origin"), max_length=20, choices=[(p.value, name) for p, name in LABELS.items()]
    )
    # The version that is shown. A later one exists when writing again would have lost an edit.
    current = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="+")
    evidence = models.ManyToManyField(
        Evidence, blank=True, related_name="deliverables", verbose_name=_("cites")
    )
    is_stale = models.BooleanField(_("stale"), default=False)
    # Approved before something that it cites was corrected or deleted, so the client waits.
    is_withheld = models.BooleanField(default=False, db_default=False)
    state = FSMField(_("state"), choices=State.choices, default=State.GENERATING.value)
    # A digest of what it was last asked to be written from.
    fingerprint = models.CharField(max_length=64, blank=True)
    # A revision that was asked for, and is not written yet.
    instruction = models.TextField(blank=True)
    created_by = user_field(_("created by"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("deliverable")
        verbose_name_plural = _("deliverables")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["session", "key"], name="deliverable_once")]

    def __str__(self) -> str:
        return self.title

    @property
    def as_order(self) -> Order:
        return Order.model_validate(self.order)

    @property
    def is_being_written(self) -> bool:
        return self.due_at is not None

    @transition(state, [State.GENERATING, State.FAILED], State.DRAFT, permission=nobody)
    def finish(self) -> None: ...

    @transition(state, State.GENERATING, State.FAILED, permission=nobody)
    def fail(self) -> None: ...

    @transition(
        state, State.FAILED, State.GENERATING, permission=CHANGE, custom={"label": _("Try again")}
    )
    def retry(self) -> None: ...

    @transition(
        state, State.DRAFT, State.APPROVED, permission=CHANGE, custom={"label": _("Approve")}
    )
    def approve(self) -> None: ...

    @transition(
        state, State.APPROVED, State.DRAFT, permission=CHANGE, custom={"label": _("Back to draft")}
    )
    def reopen(self) -> None: ...


class Version(models.Model):
    """Its text never changes. A working draft gives way to the next, under a new number."""

    deliverable = models.ForeignKey(Deliverable, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(_("version"))
    markdown = models.TextField("Markdown")
    html = models.TextField("HTML")
    # A process map drawn as a diagram has its BPMN and its picture.
    xml = models.TextField("BPMN", blank=True)
    svg = models.TextField("SVG", blank=True)
    # Those of the analyses that it cites, as they were when it was written.
    charts = models.JSONField(default=list, blank=True)
    # The structure that the Markdown was rendered from. Empty for a person's text.
    content = models.JSONField(null=True, blank=True)
    # What a consultant asked to be changed, when this is the revision that was proposed.
    instruction = models.TextField(blank=True)
    # Empty when a person edited or restored it.
    engine = models.CharField(_("engine"), max_length=10, choices=Turn.Engine, blank=True)
    # Written in passing, and not yet fixed by a person or by a change of phase.
    is_working_draft = models.BooleanField(default=False, db_default=False)
    author = user_field(_("author"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("version")
        verbose_name_plural = _("versions")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["deliverable", "number"], name="version_once")
        ]

    def __str__(self) -> str:
        return f"v{self.number}"

"""One message for many people, and what became of it for each."""

from datetime import timedelta
from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField, transition

from balcao.core.models import Message
from balcao.core.records.models import nobody
from gatte.channels.models import Channel
from gatte.contacts.models import Contact
from gatte.contacts.rules import phones
from gatte.teams.models import Label

VIEW, ADD, CHANGE, DELETE = (f"gatte.{it}_campaign" for it in ("view", "add", "change", "delete"))
FASTEST = 6000


def _path(record: models.Model, name: str) -> str:
    return f"campaigns/{uuid4().hex}"


class Campaign(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", pgettext_lazy("of a campaign", "Draft")
        RUNNING = "running", pgettext_lazy("of a campaign", "Running")
        PAUSED = "paused", pgettext_lazy("of a campaign", "Paused")
        DONE = "done", pgettext_lazy("of a campaign", "Done")
        CANCELLED = "cancelled", pgettext_lazy("of a campaign", "Cancelled")

    class Audience(models.TextChoices):
        LABEL = "label", _("Contacts with a label")
        SHEET = "sheet", _("A sheet")
        CONTACTS = "contacts", _("A list of phones")
        RULE = "rule", _("Certificates about to expire, every day")

    UNDER_WAY = (State.RUNNING, State.PAUSED)

    name = models.CharField(_("name"), max_length=100)
    state = FSMField(_("state"), default=State.DRAFT, choices=State.choices)
    channel = models.ForeignKey(Channel, models.SET_NULL, null=True, related_name="+")

    audience = models.CharField(max_length=10, choices=Audience)
    label = models.ForeignKey(Label, models.SET_NULL, null=True, blank=True, related_name="+")
    days = models.PositiveSmallIntegerField(default=30)
    # The sheet's name and headers, and what reading it assumed. The file is not kept.
    sheet = models.CharField(max_length=255, blank=True)
    columns = models.JSONField(default=list, blank=True)
    notes = models.JSONField(default=list, blank=True)

    text = models.TextField(blank=True)
    # As the provider listed it, and by each variable's key the words that fill it.
    template = models.JSONField(null=True, blank=True)
    variables = models.JSONField(default=dict, blank=True)
    # One copy serves every message.
    file = models.FileField(upload_to=_path, blank=True)
    file_name = models.CharField(max_length=255, blank=True)
    file_type = models.CharField(max_length=100, blank=True)
    flow = models.CharField(max_length=100, blank=True)

    starts_at = models.DateTimeField(null=True, blank=True)
    opening_hours_only = models.BooleanField(default=True)
    pace = models.PositiveSmallIntegerField(
        default=60, validators=[MinValueValidator(1), MaxValueValidator(FASTEST)]
    )

    # No message is queued before this, which is how the pace outlasts a restart.
    due_at = models.DateTimeField(default=timezone.now)
    # When its rule next looks for people.
    look_at = models.DateTimeField(default=timezone.now)
    # When it was last started or resumed.
    running_since = models.DateTimeField(null=True, blank=True)
    # How many sends in a row the provider has not taken, and the stored error of the last.
    setbacks = models.PositiveIntegerField(default=0)
    trouble = models.TextField(blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")

    def __str__(self) -> str:
        return self.name

    @property
    def interval(self) -> timedelta:
        return timedelta(minutes=1) / self.pace

    @property
    def has_ended(self) -> bool:
        return self.state in (self.State.DONE, self.State.CANCELLED)

    @property
    def is_scheduled(self) -> bool:
        is_later = self.starts_at is not None and self.starts_at > timezone.now()
        return is_later and self.state == self.State.RUNNING

    @transition(state, State.DRAFT, State.RUNNING, permission=CHANGE, custom={"label": _("Start")})
    def start(self) -> None:
        self._run()

    @transition(state, State.RUNNING, State.PAUSED, permission=CHANGE, custom={"label": _("Pause")})
    def pause(self) -> None: ...

    @transition(
        state, State.PAUSED, State.RUNNING, permission=CHANGE, custom={"label": _("Resume")}
    )
    def resume(self) -> None:
        self._run()

    @transition(
        state,
        [State.DRAFT, *UNDER_WAY],
        State.CANCELLED,
        permission=CHANGE,
        custom={"label": _("Cancel the campaign")},
    )
    def cancel(self) -> None: ...

    @transition(state, State.RUNNING, State.DONE, permission=nobody)
    def finish(self) -> None: ...

    def _run(self) -> None:
        self.running_since, self.setbacks, self.trouble = timezone.now(), 0, ""


class Recipient(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        # Its message is in the outbox.
        QUEUED = "queued"
        # Stored before the provider is called: whoever finds it so after a crash must not send.
        SENDING = "sending"
        SENT = "sent"
        UNCONFIRMED = "unconfirmed"
        FAILED = "failed"
        SKIPPED = "skipped"
        # A row that names nobody, or somebody again.
        LEFT_OUT = "left_out"

    ON_ITS_WAY = (Status.QUEUED, Status.SENDING)
    UNFINISHED = (Status.WAITING, *ON_ITS_WAY)
    MAY_HAVE_IT = (Status.SENDING, Status.SENT, Status.UNCONFIRMED)

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="recipients", verbose_name=_("campaign")
    )
    # Someone new becomes a contact only when they are written to.
    contact = models.ForeignKey(
        Contact, models.CASCADE, null=True, blank=True, related_name="recipients"
    )
    address = models.CharField(_("Phone or id"), max_length=255, blank=True, db_index=True)
    name = models.CharField(_("name"), max_length=200, blank=True)
    row = models.PositiveIntegerField(_("row"), null=True, blank=True)
    # The row's cells, until the campaign ends.
    cells = models.JSONField(default=dict, blank=True)
    # For a rule, what they are told of. Each person hears of each once.
    key = models.CharField(max_length=64, blank=True)
    is_test = models.BooleanField(default=False)

    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    # A stored error: why they were not written to, or not yet.
    cause = models.TextField(blank=True)
    due_at = models.DateTimeField(default=timezone.now)
    # Since when they have been too busy for it, and how often the provider has refused it.
    busy_since = models.DateTimeField(null=True, blank=True)
    refusals = models.PositiveSmallIntegerField(default=0)
    message = models.ForeignKey(Message, models.SET_NULL, null=True, blank=True, related_name="+")
    sent_at = models.DateTimeField(_("sent at"), null=True, blank=True)
    answered_at = models.DateTimeField(_("answered"), null=True, blank=True)
    has_opted_out = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("campaign recipient")
        verbose_name_plural = _("campaign recipients")
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["status", "campaign", "due_at", "id"], name="recipients_in_line")
        ]

    def __str__(self) -> str:
        return self.name or self.phone or f"#{self.pk}"

    @property
    def phone(self) -> str:
        return phones.display(phones.read(self.address))

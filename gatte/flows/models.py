"""The versions of a firm's menu and flows, what they use, and what came of each run."""

from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.db.encryption import EncryptedValuesField
from balcao.core.records.models import user_field
from gatte.contacts.models import Contact
from gatte.conversations.models import Conversation
from gatte.teams.models import Named


class BotVersion(models.Model):
    """It never changes, as a conversation finishes on the version that it began."""

    # As JSON text, since PostgreSQL would put the flows in an order of its own.
    source = models.TextField()
    author = user_field(_("author"))
    # Empty for a draft that is only being tried.
    number = models.PositiveIntegerField(_("version"), null=True, unique=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("version of the bot")
        verbose_name_plural = _("versions of the bot")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return str(self.number or "")


def no_names() -> tuple[str, ...]:
    return ()


class Connection(Named):
    """One of the firm's own systems, which `call` steps ask."""

    base_url = models.CharField(
        _("base address"),
        max_length=500,
        help_text=_("Such as https://erp.example.com/api. A step adds its path to it."),
    )
    headers = EncryptedValuesField(_("headers"), plain=no_names, default=dict, blank=True)
    # It stays after a success, which ends only `is_failing`.
    last_error = models.TextField(_("latest error"), blank=True, editable=False)
    last_error_at = models.DateTimeField(null=True, editable=False)
    is_failing = models.BooleanField(_("failing"), default=False, editable=False)

    class Meta(Named.Meta):
        verbose_name = _("connection")
        verbose_name_plural = _("connections")


def _path(record: models.Model, name: str) -> str:
    return f"flows/{uuid4().hex}"


class FlowFile(Named):
    """A file that a `say` step sends."""

    # With its extension, as the customer gets it.
    name = models.CharField(_("name"), max_length=100)
    file = models.FileField(_("file"), upload_to=_path)

    class Meta(Named.Meta):
        verbose_name = _("bot file")
        verbose_name_plural = _("bot files")


class FlowRun(models.Model):
    """A flow that has ended. One that is under way, or was abandoned, is its conversation's."""

    class Ending(models.TextChoices):
        COMPLETED = "completed", _("Completed")
        LEFT = "left", _("Left")
        FAILED = "failed", _("Failed")

    contact = models.ForeignKey(
        Contact, models.CASCADE, related_name="flow_runs", verbose_name=_("contact")
    )
    conversation = models.ForeignKey(
        Conversation,
        models.SET_NULL,
        null=True,
        related_name="flow_runs",
        verbose_name=_("conversation"),
    )
    flow = models.CharField(_("flow"), max_length=40)
    title = models.CharField(_("flow"), max_length=100, default="")
    # A BotVersion's id, or 0 for the stock bot.
    version = models.PositiveIntegerField(default=0)
    ending = models.CharField(max_length=10, choices=Ending)
    # The keys of the steps that it came to, and of the last of them.
    reached = models.JSONField(default=list)
    step = models.CharField(max_length=250)
    # By slot, as `rules.values.of_answer` reads them. Only a completed run keeps them.
    answers = models.JSONField(default=dict)
    # The ids of the attachments that answered each `file` slot.
    files = models.JSONField(default=dict)
    # Each answer's slot, type, label and files, in the order in which they were asked.
    questions = models.JSONField(default=list)
    # What its steps made, by placeholder, such as `ticket.protocol`.
    results = models.JSONField(default=dict)
    # Every answer, in each way of writing it, for the search.
    words = models.TextField(default="")
    created_at = models.DateTimeField(_("ended"), default=timezone.now)

    class Meta:
        verbose_name = _("completed flow")
        verbose_name_plural = _("completed flows")
        indexes = [models.Index(fields=["flow", "created_at"], name="runs_of_a_flow")]

    def __str__(self) -> str:
        return f"{self.title} · {timezone.localtime(self.created_at):%d/%m/%Y %H:%M}"

"""The message log, and the turns that answer it."""

import uuid

from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.inference.voice import Unheard
from balcao.core.jobs.models import Job
from balcao.core.records.models import user_field


class Thread(models.Model):
    """Everything said with one party. Its row is the lock, and its turns run one at a time.

    A gatte contact has one thread across all their conversations.
    """

    assistant = models.CharField(_("assistant"), max_length=20)
    # Grows with every change that could outdate a decision in progress.
    version = models.PositiveIntegerField(default=0)
    lease_token = models.UUIDField(null=True, blank=True)
    leased_until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.assistant} {self.pk}"

    @property
    def is_leased(self) -> bool:
        return self.leased_until is not None and self.leased_until > timezone.now()


class Turn(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    class Engine(models.TextChoices):
        LOCAL = "local", _("Local engine")
        CLAUDE = "claude", "Claude"

    public_id = models.UUIDField(_("id"), default=uuid.uuid4, unique=True)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="turns")
    conversation = models.UUIDField(_("conversation"))
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    engine = models.CharField(_("engine"), max_length=10, choices=Engine, blank=True)
    state = models.CharField(_("state"), max_length=40, blank=True)
    # What the assistant adds to the turn in the API.
    result = models.JSONField(_("result"), default=dict, blank=True)
    # Why it answered as it did, for staff.
    trace = models.JSONField(_("trace"), default=dict, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    # Set when its message came by a chat app, where it may wait for others to join it.
    due_at = models.DateTimeField(null=True, blank=True, editable=False)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)

    class Meta:
        verbose_name = _("turn")
        verbose_name_plural = _("turns")
        indexes = [
            models.Index(
                fields=["status", "thread"],
                condition=models.Q(status="pending"),
                name="pending_turns",
            ),
            # With the thread, so that counting one assistant's turns reads no row.
            models.Index(fields=["created_at", "thread"], name="turns_by_time"),
        ]

    def __str__(self) -> str:
        return str(self.public_id)


class Author(models.TextChoices):
    CONTACT = "contact", _("Contact")
    BOT = "bot", _("Bot")
    AGENT = "agent", _("Agent")
    NOTE = "note", _("Private note")


class Message(models.Model):
    # The key in the payload for the id of the message that this one quotes.
    QUOTED = "quoted"
    # And for its writer's name, when the other side is to read it.
    SIGNATURE = "signature"
    # For a list's one line: its transcript, or else its text.
    WORDS = Coalesce("transcript", "text")

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="messages")
    # The id of the assistant's own record, which holds the state machine.
    conversation = models.UUIDField(_("conversation"))
    # The turn that answers this message, or that wrote it.
    turn = models.ForeignKey(Turn, models.SET_NULL, null=True, blank=True, related_name="messages")
    author = models.CharField(_("author"), max_length=10, choices=Author)
    user = user_field(_("user"))
    text = models.TextField(_("text"), blank=True)
    # What its voice note says. Null with no note, or with one that was not heard.
    transcript = models.TextField(_("transcript"), null=True, blank=True)  # noqa: DJ001
    # What a program or a button asked for, when the text only describes it.
    payload = models.JSONField(null=True, blank=True)
    # Who handed the message in, and their own id for it.
    origin = models.CharField(max_length=40, blank=True)
    external_id = models.CharField(max_length=255, blank=True)
    # By the sender's clock, when it is known. Messages can arrive out of that order.
    sent_at = models.DateTimeField(null=True, blank=True, editable=False)
    # How far it got by its channel. Null until its delivery, which tells that, is pruned.
    reached = models.CharField(max_length=10, null=True, editable=False)  # noqa: DJ001
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("message")
        verbose_name_plural = _("messages")
        indexes = [
            # Tells who wrote in a conversation, and their last turn, without reading a row.
            models.Index(
                fields=["conversation", "author", "created_at", "id", "turn"],
                name="messages_by_conversation",
            ),
            # Partial, so that storing a contact's or the bot's message pays nothing for it.
            models.Index(
                fields=["created_at", "thread", "user"],
                condition=models.Q(author="agent"),
                name="replies_by_time",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["thread", "origin", "external_id"],
                condition=~models.Q(external_id=""),
                name="one_copy_of_a_message",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_author_display()} {self.pk}"

    @property
    def said(self) -> str:
        """Its words, typed and spoken."""
        return "\n".join(filter(None, (self.text, self.transcript)))

    @property
    def quoted_id(self) -> int | None:
        found = (self.payload or {}).get(self.QUOTED)
        return found if isinstance(found, int) else None


def _stored_name(attachment: "Attachment", filename: str) -> str:
    # The sender's file name never reaches the disk.
    return f"attachments/{attachment.public_id.hex[:2]}/{attachment.public_id.hex}"


class Attachment(models.Model):
    public_id = models.UUIDField(default=uuid.uuid4, unique=True)
    message = models.ForeignKey(Message, models.CASCADE, related_name="attachments")
    file = models.FileField(upload_to=_stored_name)
    name = models.CharField(_("name"), max_length=255)
    content_type = models.CharField(_("type"), max_length=100)
    size = models.PositiveBigIntegerField(_("size"))

    class Meta:
        verbose_name = _("attachment")
        verbose_name_plural = _("attachments")

    def __str__(self) -> str:
        return self.name

    @property
    def stored_name(self) -> str:
        return _stored_name(self, self.name)


class VoiceNote(Job):
    """The work of transcribing a contact's audio, and why nothing came of it."""

    CAUSES = {
        Unheard.NO_SPEECH.value: _("No speech was understood."),
        Unheard.TOO_LONG.value: _("It is too long."),
        Unheard.DAMAGED.value: _("The audio could not be read."),
        Unheard.NO_MODEL.value: _("The speech model was off, or not ready."),
    }

    attachment = models.OneToOneField(Attachment, models.CASCADE, related_name="voice_note")
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    unheard = models.CharField(max_length=10, choices=CAUSES, blank=True)

    def __str__(self) -> str:
        return f"voice note {self.pk}"

    @classmethod
    def unfinished(cls) -> "models.QuerySet[VoiceNote]":
        """In the order in which they are heard."""
        return cls.objects.filter(due_at__isnull=False).order_by("due_at", "pk")

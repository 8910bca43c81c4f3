from django.db import models
from django.utils import timezone

from balcao.core.models import Message
from gatte.channels.models import Channel
from gatte.contacts.models import Contact


class Visitor(models.Model):
    """One browser in one web chat."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    # Of its token. Null once the visitor has ended the chat.
    secret_digest = models.CharField(max_length=64, unique=True, null=True, blank=True)
    # Its route's address, and its contact's id in the API. It opens nothing.
    address = models.CharField(max_length=40, unique=True)
    # Null until its first message.
    contact = models.ForeignKey(Contact, models.CASCADE, null=True, related_name="visitors")
    # Positions of its lines: the last, the last that its page has, and the last that was shown.
    latest = models.PositiveIntegerField(default=0)
    delivered = models.PositiveIntegerField(default=0)
    read = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.address


class Line(models.Model):
    """A message that a visitor wrote or was sent. They can read no other.

    Their thread also has private notes and, after a merge, what was said by other channels.
    """

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="lines")
    position = models.PositiveIntegerField()
    message = models.OneToOneField(Message, models.CASCADE, related_name="+")
    # When a notice that is still unread goes by e-mail too.
    mail_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["visitor", "position"], name="one_line_a_position")
        ]
        indexes = [
            models.Index(
                fields=["mail_at"], condition=models.Q(mail_at__isnull=False), name="lines_to_mail"
            )
        ]

    def __str__(self) -> str:
        return f"{self.position} of {self.visitor_id}"

"""What a record needs for a worker to take it up, and the steps that run only once."""

from django.db import models
from django.utils import timezone


class Job(models.Model):
    # Set while there is work to do: when a worker may next take it.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Names the one worker whose outcome counts.
    lease_token = models.UUIDField(null=True, editable=False)

    class Meta:
        abstract = True


class Milestone(models.Model):
    """A step that has run and must not run again, such as loading starter content."""

    name = models.CharField(max_length=80, unique=True)
    reached_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

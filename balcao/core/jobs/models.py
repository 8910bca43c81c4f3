"""What a record needs for a worker to take it up."""

from django.db import models


class Job(models.Model):
    # Set while there is work to do: when a worker may next take it.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Names the one worker whose outcome counts.
    lease_token = models.UUIDField(null=True, editable=False)

    class Meta:
        abstract = True

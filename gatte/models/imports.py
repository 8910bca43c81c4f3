"""A customer list on its way in."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from balcao.core.models import Job


def _path(record: models.Model, name: str) -> str:
    return f"imports/{uuid4().hex}"


class CustomerImport(Job):
    class State(models.TextChoices):
        READING = "reading"
        PREVIEW = "preview"
        IMPORTING = "importing"
        DONE = "done"
        FAILED = "failed"

    WORKING = (State.READING, State.IMPORTING)

    # Kept without its user, so that the sweep still deletes the file.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=_path, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    sheet = models.TextField(blank=True)
    sheets = models.JSONField(default=list)
    headers = models.JSONField(default=list)
    # Role to header. None until the columns are found or chosen.
    columns = models.JSONField(null=True)
    date_convention = models.CharField(max_length=5, blank=True)
    # Why the file, or this choice of columns, cannot be imported.
    cause = models.TextField(blank=True)
    preview = models.JSONField(default=dict)
    total = models.PositiveIntegerField(default=0)
    position = models.PositiveIntegerField(default=0)
    # Customers by what really happened to them, which may differ from the preview.
    outcome = models.JSONField(default=dict)
    # When it is deleted, if there is no work to do by then.
    expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

"""The marks that triggers leave when a watched table changes."""

from django.db import models


class Edit(models.Model):
    """The sum of a table's tokens is its version. Rows are only added, so writers never queue."""

    table_name = models.CharField(max_length=100)
    token = models.BigIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table_name

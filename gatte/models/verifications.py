"""A contact's attempt to prove, by an e-mailed code, that they speak for a customer."""

from django.db import models
from django.utils import timezone

from gatte.models.contacts import Contact, Customer


class Verification(models.Model):
    contact = models.ForeignKey(Contact, models.CASCADE, related_name="verifications")
    # Null when no code was sent. The row still counts tries, so that both cases look the same.
    customer = models.ForeignKey(
        Customer, models.SET_NULL, null=True, blank=True, related_name="verifications"
    )
    digest = models.CharField(max_length=64, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"#{self.pk} · {self.contact}"

"""The people who write in, the companies that they belong to, and proving that they do."""

from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.models import Job, Thread
from balcao.core.text.normalising import fold
from gatte.contacts.rules import custom_values, phones, taxpayer_ids


class CustomField(models.Model):
    """A field of the firm's own. Each record keeps its values in `custom_fields`, by key."""

    class Record(models.TextChoices):
        # The models' names.
        CONTACT = "contact", _("Contact")
        TICKET = "ticket", _("Ticket")
        LEAD = "lead", _("Lead")

    class Kind(models.TextChoices):
        TEXT = "text", _("Text")
        NUMBER = "number", _("Number")
        DATE = "date", _("Date")
        CHOICE = "choice", _("One of a list")
        BOOLEAN = "boolean", _("Yes or no")

    record = models.CharField(_("belongs to"), max_length=10, choices=Record)
    name = models.CharField(_("name"), max_length=60)
    key = models.CharField(
        _("name in the API"), max_length=custom_values.LONGEST_KEY, editable=False
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.TEXT)
    options = models.TextField(
        _("options"), blank=True, max_length=20_000, help_text=_("For a list: one on each line.")
    )

    class Meta:
        verbose_name = _("custom field")
        verbose_name_plural = _("custom fields")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["record", "key"], name="one_field_a_key")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # It outlasts a new name, since programs rely on it.
        self.key = self.key or custom_values.key_for(self.name, [f.key for f in self._siblings()])
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if fold(self.name) in [fold(each.name) for each in self._siblings()]:
            raise ValidationError({"name": _("This name is already in use.")})
        if self.kind == self.Kind.CHOICE and not self.listed:
            raise ValidationError({"options": _("A list needs at least one option.")})
        if self.kind != self.Kind.CHOICE and self.listed:
            raise ValidationError({"options": _("Only a list has options.")})
        if None in map(custom_values.text, self.listed):
            raise ValidationError({"options": _("An option is too long.")})

    @property
    def listed(self) -> list[str]:
        """The options, once each."""
        lines = (" ".join(line.split()) for line in self.options.splitlines())
        return list({fold(line): line for line in lines if fold(line)}.values())

    def _siblings(self) -> "models.QuerySet[CustomField]":
        return CustomField.objects.filter(record=self.record).exclude(pk=self.pk)


class Customisable(models.Model):
    custom_fields = models.JSONField(default=dict, db_default={}, blank=True, editable=False)

    class Meta:
        abstract = True


class Customer(models.Model):
    name = models.CharField(_("name"), max_length=200)
    document = models.CharField(_("CNPJ or CPF"), max_length=18, unique=True)
    email = models.EmailField(_("e-mail"), blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("customer")
        verbose_name_plural = _("customers")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        document = taxpayer_ids.read(self.document)
        if document is None:
            raise ValidationError({"document": _("This is not a valid CNPJ or CPF.")})
        self.document = document


class Service(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE, related_name="services")
    name = models.CharField(_("name"), max_length=200)
    is_active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("service")
        verbose_name_plural = _("services")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Certificate(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE, related_name="certificates")
    name = models.CharField(_("name"), max_length=200, help_text=_("For example: e-CNPJ A1"))
    expires_on = models.DateField(_("expires on"))

    class Meta:
        verbose_name = _("digital certificate")
        verbose_name_plural = _("digital certificates")
        ordering = ["expires_on"]

    def __str__(self) -> str:
        return self.name


class Contact(Customisable):
    thread = models.OneToOneField(Thread, models.PROTECT, related_name="contact")
    # As it was first received: replies go there, and the API names the contact by it.
    address = models.CharField(_("address"), max_length=255)
    display_name = models.CharField(_("profile name"), max_length=200, blank=True)
    name = models.CharField(
        _("name"), max_length=200, blank=True, help_text=_("The bot uses this instead of asking.")
    )
    email = models.EmailField(_("e-mail"), blank=True)
    company = models.CharField(_("company"), max_length=200, blank=True)
    customers = models.ManyToManyField(
        Customer,
        blank=True,
        related_name="contacts",
        verbose_name=_("verified for"),
        help_text=_(
            "The bot tells this contact these customers' services, certificates and tickets."
        ),
    )
    privacy_notice_at = models.DateTimeField(null=True, blank=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("contact")
        verbose_name_plural = _("contacts")

    def __str__(self) -> str:
        return self.name or self.display_name or phones.display(phones.read(self.address))


class Identity(models.Model):
    KINDS = [("phone", _("Phone")), ("whatsapp", _("WhatsApp user id")), ("api", _("API id"))]

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="identities")
    kind = models.CharField(_("kind"), max_length=10, choices=KINDS)
    key = models.CharField(_("identifier"), max_length=255)

    class Meta:
        verbose_name = _("identity")
        verbose_name_plural = _("identities")
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_contact_a_key")]

    def __str__(self) -> str:
        return self.key


class FormerContact(Customisable):
    """A contact as it was when it was merged into another."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="former_contacts")
    # The id that it had, which open pages and requests under way still carry.
    number = models.PositiveBigIntegerField(db_index=True)
    address = models.CharField(max_length=255)
    display_name = models.CharField(max_length=200, blank=True)
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    company = models.CharField(max_length=200, blank=True)
    merged_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return " · ".join(self.known_by)

    @property
    def known_by(self) -> list[str]:
        shown = phones.display(phones.read(self.address))
        known = (self.name, self.display_name, shown, self.email, self.company)
        return list(dict.fromkeys(filter(None, (*known, *custom_values.texts(self.custom_fields)))))


class OptOut(models.Model):
    """One of the addresses of someone who wants no campaigns."""

    class Source(models.TextChoices):
        MESSAGE = "message", _("They asked in the chat")
        WHATSAPP = "whatsapp", _("They turned off offers in WhatsApp")
        STAFF = "staff", _("Staff recorded their request")

    # The row outlasts an erasure, or the next sheet would write to them again.
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="opt_outs")
    digest = models.CharField(max_length=64, unique=True)
    source = models.CharField(max_length=10, choices=Source)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_source_display()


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

"""The people who write in, the companies that they belong to, and proving that they do."""

from uuid import uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.models import Job, Thread
from gatte.contacts.rules import phones, taxpayer_ids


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


class Contact(models.Model):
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


class FormerContact(models.Model):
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
        shown = phones.display(phones.read(self.address))
        known = (self.name, self.display_name, shown, self.email, self.company)
        return " · ".join(dict.fromkeys(filter(None, known)))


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

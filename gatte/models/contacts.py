"""The people who write in, and the companies that they belong to."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.models import Thread
from gatte.rules import documents, phones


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
        document = documents.read(self.document)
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

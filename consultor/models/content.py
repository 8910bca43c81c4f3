"""What the consulting firm edits: its name, sector adapters and playbooks."""

import pydantic
from django.core.exceptions import ValidationError
from django.core.validators import FileExtensionValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from consultor.rules import catalog
from consultor.rules.catalog import Domain

DOMAINS = [
    (Domain.REVENUE.value, _("Revenue")),
    (Domain.OPERATIONS.value, _("Operations")),
    (Domain.FINANCE.value, _("Finance")),
    (Domain.PEOPLE.value, _("People")),
]


class Firm(models.Model):
    """There is one. Exports and the client's link carry its name and logo."""

    name = models.CharField(_("name"), max_length=120, blank=True)
    logo = models.ImageField(
        _("logo"),
        upload_to="firm/",
        blank=True,
        validators=[FileExtensionValidator(["png", "jpg", "jpeg"])],
    )
    colour = models.CharField(
        _("colour"),
        max_length=7,
        default="#1f4e79",
        validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z")],
    )

    class Meta:
        verbose_name = _("consulting firm")
        verbose_name_plural = _("consulting firm")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_firm")]

    def __str__(self) -> str:
        return self.name or str(self._meta.verbose_name)


def _parse(shape: type[pydantic.BaseModel], row: models.Model) -> pydantic.BaseModel:
    values = {name: getattr(row, name) for name in shape.model_fields}
    return shape.model_validate({name: v for name, v in values.items() if v not in (None, "")})


def _check(shape: type[pydantic.BaseModel], row: models.Model) -> None:
    try:
        _parse(shape, row)
    except pydantic.ValidationError as error:
        raise ValidationError(
            {
                str(each["loc"][0]): f"{'.'.join(map(str, each['loc']))}: {each['msg']}"
                for each in error.errors()
            }
        ) from error


class SectorAdapter(models.Model):
    """Its lists have the shapes in `rules.catalog`."""

    sector = models.SlugField(_("sector"), unique=True)
    name = models.CharField(_("name"), max_length=80)
    priority = models.SmallIntegerField(
        _("priority"), default=0, help_text=_("The highest wins when two sectors fit equally.")
    )
    tags = models.JSONField(_("words that reveal it"), default=list, blank=True)
    kpis = models.JSONField(_("KPIs"), default=list, blank=True)
    questions = models.JSONField(_("questions"), default=list, blank=True)
    methods = models.JSONField(_("methods"), default=list, blank=True)
    causes = models.JSONField(_("typical causes"), default=list, blank=True)
    flows = models.JSONField(_("typical processes"), default=list, blank=True)
    profile = models.JSONField(_("ideal customer criteria"), default=list, blank=True)
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    class Meta:
        verbose_name = _("sector adapter")
        verbose_name_plural = _("sector adapters")
        ordering = ["-priority", "name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        _check(catalog.Adapter, self)

    def as_value(self) -> catalog.Adapter:
        return catalog.Adapter.model_validate(_parse(catalog.Adapter, self))


class Playbook(models.Model):
    method = models.SlugField(_("method"), unique=True)
    title = models.CharField(_("title"), max_length=160)
    category = models.CharField(_("domain"), max_length=20, choices=DOMAINS, blank=True)
    content = models.TextField(_("content"))
    aliases = models.JSONField(_("other names"), default=list, blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    applicability = models.TextField(_("when to use it"), blank=True)
    formula = models.TextField(_("formula"), blank=True)
    columns = models.JSONField(_("columns that it needs"), default=list, blank=True)
    is_active = models.BooleanField(_("active"), default=True)
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    class Meta:
        verbose_name = _("playbook")
        verbose_name_plural = _("playbooks")
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        _check(catalog.Playbook, self)

    def as_value(self) -> catalog.Playbook:
        return catalog.Playbook.model_validate(_parse(catalog.Playbook, self))

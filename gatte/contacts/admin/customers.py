from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns, links
from balcao.core.console.admin_base import RecordAdmin, Rows
from balcao.core.console.columns import Colour
from gatte.contacts.models import Certificate, Contact, Customer, Service
from gatte.contacts.rules import taxpayer_ids
from gatte.contacts.services import search

SOON = timedelta(days=30)


def _without(listed: list[Any], kind: str) -> list[Any]:
    return [
        _without(each, kind) if isinstance(each, list) else each
        for each in listed
        if isinstance(each, list) or not each.startswith(kind)
    ]


class ServiceInline(Rows):
    model = Service


class CertificateInline(Rows):
    model = Certificate


class CustomerForm(forms.ModelForm[Customer]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.document:
            self.initial["document"] = taxpayer_ids.display(self.instance.document)


class CertificateFilter(admin.SimpleListFilter):
    title = _("digital certificate")
    parameter_name = "certificate"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("soon", _("Expires within 30 days")), ("expired", _("Expired"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """The column then shows the certificate for which each customer is listed."""
        today = timezone.localdate()
        periods = {
            "soon": (Q(expires_on__range=(today, today + SOON)), "expires_on"),
            "expired": (Q(expires_on__lt=today), "-expires_on"),
        }
        if (chosen := self.value() or "") not in periods:
            return queryset
        period, nearest_first = periods[chosen]
        found = Certificate.objects.filter(period)
        own = found.filter(customer=OuterRef("pk")).order_by(nearest_first).values("expires_on")
        listed: QuerySet[Any] = queryset.filter(pk__in=found.values("customer")).annotate(
            certified_until=Subquery(own[:1])
        )
        return listed


@admin.register(Customer)
class CustomerAdmin(RecordAdmin):
    empty_hint = _(
        "Add the companies that you serve. Then link each contact to theirs, and the bot can "
        "tell them about their services and certificates."
    )
    change_list_template = "gatte/contacts/imports/customers.html"
    form = CustomerForm
    fields = ("name", "document", "email")
    inlines = (ServiceInline, CertificateInline)
    list_display = ("name", "taxpayer_number", "email", "active_services", "certificate")
    list_filter = (CertificateFilter,)
    ordering = ("name", "pk")
    search_fields = ("name", "email")
    search_help_text = _("Name, e-mail, CNPJ or CPF")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Customer]:
        rows: QuerySet[Customer] = super().get_queryset(request)
        return rows.annotate(
            service_count=Count("services", filter=Q(services__is_active=True), distinct=True),
            certified_until=Max("certificates__expires_on"),
        )

    def also_matching(self, term: str) -> Q:
        return search.by_document(term)

    def page_context(self, request: HttpRequest, record: Customer) -> dict[str, Any]:
        return {"links": links.to_related(request, record)}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Leaves out the links to contacts, for which Django has only its own table's name."""
        listed, counts, *obstacles = super().get_deleted_objects(objs, request)
        links = Contact.customers.through._meta
        counts = {name: n for name, n in counts.items() if name != links.verbose_name_plural}
        return _without(listed, capfirst(str(links.verbose_name))), counts, *obstacles

    @admin.display(description=_("CNPJ or CPF"), ordering="document")
    def taxpayer_number(self, customer: Customer) -> str:
        return taxpayer_ids.display(customer.document)

    @admin.display(description=_("active services"), ordering="service_count")
    def active_services(self, customer: Any) -> int:
        return int(customer.service_count)

    @admin.display(description=_("certificate valid until"), ordering="certified_until")
    def certificate(self, customer: Any) -> str | None:
        if (until := customer.certified_until) is None:
            return None
        left = until - timezone.localdate()
        colour = Colour.RED if left.days < 0 else Colour.ORANGE if left <= SOON else Colour.GREEN
        return columns.badge(f"{until:%d/%m/%Y}", colour)

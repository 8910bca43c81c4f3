from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.forms import PaginationInlineFormSet

from balcao.core.console import columns, filters, links
from balcao.core.console.admin_base import NoDeleting, Rows
from gatte.contacts.admin.custom_fields import CustomisableAdmin
from gatte.contacts.models import Contact, Identity, OptOut
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts, editing, opt_outs, search


def _taken(owner: Contact) -> forms.ValidationError:
    link = columns.link(columns.page_of(owner), owner)
    return forms.ValidationError(format_html(str(_("This already belongs to {}.")), link))


class IdentityForm(forms.ModelForm[Identity]):
    def clean(self) -> None:
        kind, typed = self.cleaned_data.get("kind"), self.cleaned_data.get("key")
        if kind and typed:
            as_id = kind == phones.AddressKind.API
            address = phones.read(typed, as_id=as_id)
            if address.kind != kind:
                hint = _("A phone needs its area code, and a WhatsApp user id ends in @lid.")
                raise forms.ValidationError({"key": hint})
            if owner := contacts.find(typed, as_id=as_id):
                raise forms.ValidationError({"key": _taken(owner)})
            self.cleaned_data["key"] = address.key
        super().clean()


class IdentityFormSet(PaginationInlineFormSet):  # type: ignore[misc]
    def clean(self) -> None:
        super().clean()
        # Without it, the contact's next message would come from a stranger.
        own = {self.instance.address, phones.read(self.instance.address).key}
        for form in self.initial_forms:
            if form.cleaned_data.get("DELETE") and form.instance.key in own:
                raise forms.ValidationError(_("The contact's own address cannot be removed."))


class IdentityInline(Rows):
    model = Identity
    form = IdentityForm
    formset = IdentityFormSet
    fields = ("kind", "key")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ContactForm(forms.ModelForm[Contact]):
    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if owner := contacts.find(address):
            raise _taken(owner)
        return address


class ContactAdmin(NoDeleting, CustomisableAdmin):
    """The privacy feature registers it, with its own buttons."""

    empty_hint = _("Everyone who writes to the bot appears here. You can also add someone.")
    form = ContactForm
    list_display: tuple[Any, ...] = (
        "known_as",
        "reached_at",
        "email",
        "company",
        "verified_for",
        columns.when("created_at", _("created")),
    )
    list_filter: tuple[Any, ...] = (
        filters.whether("verified", _("verified"), customers=None),
        filters.whether("opted_out", _("opted out of campaigns"), opt_outs=None),
        "created_at",
    )
    ordering = ("-created_at", "-pk")
    search_fields = ("name", "display_name", "address", "email", "company", "customers__name")
    search_help_text = _("Name, company, e-mail or phone")
    autocomplete_fields = ("customers",)
    add_fieldsets = ((None, {"fields": ("address", "name", "email", "company", "customers")}),)
    fields = (("reached_at", "display_name"), "name", "email", "company", "customers")
    readonly_fields = ("reached_at", "display_name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contact]:
        rows: QuerySet[Contact] = super().get_queryset(request)
        return rows.prefetch_related("customers", "identities")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # For the link on a customer's page. A filter that lists every customer would be too long.
        return lookup == "customers" or bool(super().lookup_allowed(lookup, value, request))

    def get_inlines(self, request: HttpRequest, obj: Contact | None) -> Any:
        return [IdentityInline] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "address":
            kwargs["label"] = _("Phone or id")
            kwargs["help_text"] = _("A phone with its area code, or the id that the API will use.")
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def create(self, request: HttpRequest, record: Contact) -> Contact:
        contact = contacts.find_or_create(record.address)
        editing.edit(contact, contacts.details(record), record.custom_fields)
        return contact

    def edit(self, request: HttpRequest, record: Contact, fields: Collection[str]) -> None:
        editing.save(record, fields)

    def save_model(self, request: HttpRequest, obj: Contact, form: Any, change: bool) -> None:
        # Even when only the customers change: a turn in progress must not answer from the old ones.
        contacts.hold(obj if change else None)
        super().save_model(request, obj, form, change)

    def also_matching(self, term: str) -> Q:
        return super().also_matching(term) | search.by_address(term, "pk")

    def page_context(self, request: HttpRequest, record: Contact) -> dict[str, Any]:
        return {"links": links.to_related(request, record), "opt_out": opt_outs.of(record)}

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<str:object_id>/opt-out/", self.opt_out, "opt_out"),
            *super().get_urls(),
        ]

    def opt_out(self, request: HttpRequest, object_id: str) -> HttpResponse:
        contact = self.record_to_change(request, object_id)
        back = columns.page_of(contact)
        if request.method == "POST" and "confirmed" in request.POST:
            with transaction.atomic():
                opt_outs.record(contact, OptOut.Source.STAFF)
            self.log_change(request, contact, str(OptOut.Source.STAFF.label))
            return redirect(back)
        return self.page(
            request,
            "admin/records/ask.html",
            title=_("Stop campaigns"),
            subject=_("Only the person can undo this, by writing to ask."),
            original=contact,
            button=_("Stop campaigns"),
            carried=[("confirmed", "yes")],
            back=back,
        )

    @admin.display(description=_("name"), ordering="name")
    def known_as(self, contact: Contact) -> str:
        return contact.name or contact.display_name or str(_("No name yet"))

    @admin.display(description=_("Phone or id"), ordering="address")
    def reached_at(self, contact: Contact) -> str:
        address = phones.read(contact.address)
        # An API id can look like a phone.
        is_phone = any(each.key == address.key for each in contact.identities.all())
        return phones.display(address) if is_phone else contact.address

    @admin.display(description=_("verified for"))
    def verified_for(self, contact: Contact) -> str:
        return ", ".join(customer.name for customer in contact.customers.all())

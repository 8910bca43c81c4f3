"""Filling in the firm's own fields from the side panel."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from gatte.contacts import forms as custom_forms
from gatte.contacts.models import Contact
from gatte.contacts.services import custom_fields, editing
from gatte.tickets.models import CHANGE, Ticket
from gatte.tickets.services import tickets

CHANGE_CONTACT = "gatte.change_contact"


@pages.page(CHANGE_CONTACT)
def of_contact(request: StaffRequest, pk: int) -> HttpResponse:
    return _sheet(request, get_object_or_404(Contact, pk=pk))


@pages.page(CHANGE)
def of_ticket(request: StaffRequest, pk: int) -> HttpResponse:
    return _sheet(request, get_object_or_404(Ticket, pk=pk))


@pages.action(CHANGE_CONTACT)
def fill_contact(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    editing.edit(contact, {}, _changes(request, contact))
    return pages.done()


@pages.action(CHANGE)
@transaction.atomic
def fill_ticket(request: StaffRequest, pk: int) -> HttpResponse:
    ticket = get_object_or_404(Ticket, pk=pk)
    if changes := _changes(request, ticket):
        ticket.custom_fields = custom_fields.changed(ticket, changes)
        tickets.edit(ticket, ["custom_fields"], by=request.user)
    return pages.done()


def _form(record: Contact | Ticket, data: Any = None) -> forms.Form:
    form = forms.Form(data)
    form.fields.update(custom_forms.inputs(type(record), record, is_styled=False))
    return form


def _sheet(request: StaffRequest, record: Contact | Ticket) -> HttpResponse:
    action = reverse(f"gatte:{record._meta.model_name}-fill", args=[record.pk])
    context = {"form": _form(record), "subject": record, "action": action}
    return render(request, "gatte/desk/sheets/custom_fields.html", context)


def _changes(request: StaffRequest, record: Contact | Ticket) -> custom_fields.Changes:
    form = _form(record, request.POST)
    for name, errors in form.errors.items():
        raise Invalid(f"{form[name].label}: {errors[0]}", field=name)
    return custom_forms.changes(form)

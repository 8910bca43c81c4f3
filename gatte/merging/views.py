"""Merging in the console: choose the other contact, compare the two, and confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from balcao.core.console import columns, pages
from balcao.core.console.pages import StaffRequest
from balcao.core.db import searches
from balcao.core.errors import Refusal
from balcao.core.text.normalising import storable
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts, search
from gatte.merging.services import merges

CANDIDATES = 20
SEARCH_CHARACTERS = 100


class Pair(forms.Form):
    other = forms.ModelChoiceField(Contact.objects.all())


@pages.page(merges.PERMISSION)
def choose(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    term = storable(request.GET.get("q", "")).strip()[:SEARCH_CHARACTERS]
    context: dict[str, Any] = {"title": _("Merge contacts"), "contact": contact, "term": term}
    pair = Pair(request.GET)
    if pair.is_valid() and pair.cleaned_data["other"] != contact:
        context["other"] = other = pair.cleaned_data["other"]
        context["pair"] = [(each, contacts.addresses(each)) for each in (contact, other)]
    else:
        found = _candidates(contact, term).order_by("-pk")[:CANDIDATES]
        context["candidates"] = [(each, contacts.addresses(each)) for each in found]
    return pages.show(request, "gatte/merging/page.html", context)


@pages.action(merges.PERMISSION)
def confirm(request: StaffRequest, pk: int) -> HttpResponse:
    pair, contact = Pair(request.POST), Contact.objects.filter(pk=pk).first()
    if contact is None or not pair.is_valid():
        messages.error(request, _("One of these contacts is gone, or was already merged."))
        return redirect("admin:gatte_contact_changelist")
    other = pair.cleaned_data["other"]
    going, into = (
        (contact, other) if request.POST.get("into") == str(other.pk) else (other, contact)
    )
    try:
        merges.merge(going, into, request.user)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
        return redirect(columns.page_of(contact))
    messages.success(request, _("The two contacts are now one."))
    return redirect(columns.page_of(into))


def _candidates(contact: Contact, term: str) -> QuerySet[Contact]:
    """With no search, those who have the same name or e-mail."""
    if term:
        fields = ("name", "display_name", "address", "email", "company")
        matches = searches.every_word(Contact, term.split(), fields) | search.by_address(term, "pk")
    else:
        names = {contact.name, contact.display_name} - {""}
        tests = [searches.containing(name, "name", "display_name") for name in names]
        tests += [Q(email__iexact=contact.email)] if contact.email else []
        matches = searches.any_of(tests) or Q(pk=None)
    others = Contact.objects.exclude(pk=contact.pk).exclude(address__startswith=contacts.PLAYGROUND)
    return others.filter(searches.united(Contact, matches)).prefetch_related("identities")

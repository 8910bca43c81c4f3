"""The contact page's buttons for the LGPD: export, and erasure after a confirmation."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldBooleanWidget

from balcao.core.console import columns
from balcao.core.console.admin_base import user_of
from balcao.core.models import Attachment, Message
from gatte.contacts.models import Contact, Customer
from gatte.contacts.rules import taxpayer_ids
from gatte.conversations.models import Conversation
from gatte.desk.models import Escalation
from gatte.flows.models import FlowRun
from gatte.flows.services import runs
from gatte.privacy.services import privacy
from gatte.sales.models import Demo, Lead
from gatte.teams.admin import LabelledContactAdmin
from gatte.tickets.models import Comment, Ticket

COUNTED = (Conversation, Message, Attachment, Ticket, Comment, Escalation, Lead, Demo, FlowRun)
NAMESAKES_SHOWN = 10


class CustomerChoice(forms.ModelMultipleChoiceField[Customer]):
    def label_from_instance(self, obj: Customer) -> str:
        return f"{obj} · {taxpayer_ids.display(obj.document)}"


class Confirmation(forms.Form):
    customers = CustomerChoice(
        Customer.objects.none(),
        label=_("Is this person also one of these customers? Tick it to erase it too"),
        help_text=_(
            "Its services and certificates go, its name and CPF are taken out of other records, "
            "and an unfinished import that may list it is discarded."
        ),
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )
    understood = forms.BooleanField(
        label=_("I understand that this cannot be undone"), widget=UnfoldBooleanWidget
    )

    def __init__(self, data: Any, offered: QuerySet[Customer]) -> None:
        super().__init__(data)
        field: Any = self.fields["customers"]
        field.queryset = offered
        if not offered:
            del self.fields["customers"]


@admin.register(Contact)
class PrivacyAdmin(LabelledContactAdmin):
    panels = (
        "gatte/contacts/campaigns.html",
        "gatte/merging/panel.html",
        "gatte/privacy/buttons.html",
    )

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<str:object_id>/data/", self.export_data, "data"),
            self.route("<str:object_id>/erase/", self.erase, "erase"),
            *super().get_urls(),
        ]

    def export_data(self, request: HttpRequest, object_id: str) -> Any:
        contact = self._subject(request, object_id)
        if request.method != "POST":
            return self.page(
                request,
                "admin/records/ask.html",
                title=_("Export this contact's data?"),
                subject=_(
                    "A zip with their records and files. It includes the team's private notes, "
                    "so read it before you send it."
                ),
                original=contact,
                button=_("Download"),
                back=columns.page_of(contact),
            )
        archive = privacy.export(contact, user_of(request))
        return FileResponse(archive, as_attachment=True, filename=f"contact-{contact.pk}.zip")

    def erase(self, request: HttpRequest, object_id: str) -> HttpResponse:
        contact = self._subject(request, object_id)
        offered = privacy.as_customers(contact)
        form = Confirmation(request.POST if request.method == "POST" else None, offered)
        if form.is_valid():
            privacy.erase(contact, user_of(request), list(form.cleaned_data.get("customers", ())))
            self.message_user(request, _("The contact was erased."), messages.SUCCESS)
            return redirect(self.url("changelist"))
        held = privacy.holdings(contact)
        # A flow that was left keeps no answers.
        held[FlowRun] = [*runs.completed().filter(contact=contact)]
        return self.page(
            request,
            "gatte/privacy/erase.html",
            title=_("Erase this contact?"),
            subject=f"{contact} · {contact.address}",
            original=contact,
            counts=[
                (capfirst(model._meta.verbose_name_plural), len(held[model]))
                for model in COUNTED
                if held.get(model)
            ],
            namesakes=privacy.namesakes(contact).exclude(pk__in=offered)[:NAMESAKES_SHOWN],
            form=form,
            button=_("Erase for good"),
            variant="danger",
            back=columns.page_of(contact),
        )

    def _subject(self, request: HttpRequest, object_id: str) -> Contact:
        if not request.user.has_perm(privacy.PERMISSION):
            raise PermissionDenied
        contact: Contact = self.record_to_change(request, object_id)
        return contact

"""The pages that take a customer list from upload to result."""

from io import BytesIO
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.console import links, pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Refusal
from balcao.core.tables import sheets
from balcao.core.tables.values import EN_US, PT_BR
from gatte.contacts.models import Customer, CustomerImport
from gatte.contacts.rules.customer_lists import columns
from gatte.contacts.rules.customer_lists.columns import Role
from gatte.contacts.rules.customer_lists.planning import Fate
from gatte.contacts.services import imports
from gatte.contacts.services.imports import PERMISSION, Choices

TITLE = _("Import customers")
LABELS = {
    Role.NAME: _("Name"),
    Role.DOCUMENT: _("CNPJ or CPF"),
    Role.CPF: _("CPF, if in a column of its own"),
    Role.EMAIL: _("E-mail"),
    Role.SERVICES: _("Services"),
    Role.CERTIFICATE: _("Certificate"),
    Role.EXPIRY: _("Certificate's expiry"),
}
DATE_FORMATS = [("", _("Automatic")), (PT_BR, _("Day/month/year")), (EN_US, _("Month/day/year"))]


class UploadForm(forms.Form):
    file = forms.FileField(max_length=255)


class ChoicesForm(forms.Form):
    def __init__(self, job: CustomerImport, data: Any = None) -> None:
        chosen = {**(job.columns or {}), "sheet": job.sheet, "dates": job.date_convention}
        super().__init__(data, initial=chosen)
        self.job = job
        if len(job.sheets) > 1:
            self._offer("sheet", _("Sheet"), [(name, name) for name in job.sheets])
        headers = [("", _("Not in the file")), *((name, name) for name in job.headers)]
        for role, label in LABELS.items():
            self._offer(role.value, label, headers)
        self._offer("dates", _("Date format"), DATE_FORMATS)

    def choices(self) -> Choices:
        posted = pages.cleaned(self)
        columns = {role.value: posted[role] for role in Role if posted[role]}
        return Choices(posted.get("sheet") or self.job.sheet, columns, posted["dates"])

    def _offer(self, name: str, label: Any, choices: Any) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)


@pages.page(PERMISSION)
def begin(request: StaffRequest) -> HttpResponse:
    recent = CustomerImport.objects.filter(user=request.user).defer("preview").order_by("-pk")
    return pages.show(
        request, "gatte/contacts/imports/upload.html", {"title": TITLE, "recent": recent[:5]}
    )


@pages.page(PERMISSION)
def sample_sheet(request: StaffRequest) -> FileResponse:
    content = BytesIO()
    sheets.write_xlsx(content, columns.SAMPLE_HEADER, columns.sample_rows(timezone.localdate()))
    content.seek(0)
    return FileResponse(content, as_attachment=True, filename="clientes-modelo.xlsx")


@pages.action(PERMISSION)
def upload(request: StaffRequest) -> HttpResponse:
    try:
        job = imports.start(request.user, pages.cleaned(UploadForm({}, request.FILES))["file"])
    except Refusal as refusal:
        messages.error(request, refusal.reason)
        return redirect("gatte:import")
    return redirect("gatte:import-detail", job.pk)


@pages.page(PERMISSION)
def detail(request: StaffRequest, pk: int) -> HttpResponse:
    job = _own(request, pk)
    planned = job.preview.get("counts", {})
    counts = planned if job.state == job.State.PREVIEW else job.outcome
    context = {
        "title": TITLE,
        "job": job,
        "form": ChoicesForm(job),
        "counts": counts,
        "has_changes": planned.get(Fate.CREATED) or planned.get(Fate.UPDATED),
        "unlisted": job.total - planned.get(Fate.REFUSED, 0) - len(job.preview.get("lines", ())),
        "unused": [name for name in job.headers if name not in (job.columns or {}).values()],
        "customers_url": links.to_list(Customer),
    }
    return pages.show(request, "gatte/contacts/imports/page.html", context)


@pages.action(PERMISSION)
def answer(request: StaffRequest, pk: int) -> HttpResponse:
    job = _own(request, pk)
    try:
        choices = ChoicesForm(job, request.POST).choices()
        imports.answer(pk, choices, confirm="confirm" in request.POST)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
    return redirect("gatte:import-detail", pk)


@pages.action(PERMISSION)
def discard(request: StaffRequest, pk: int) -> HttpResponse:
    imports.discard(_own(request, pk))
    return redirect("gatte:import")


def _own(request: StaffRequest, pk: int) -> CustomerImport:
    return get_object_or_404(CustomerImport, pk=pk, user=request.user)

"""Choosing one of a channel's templates, filling it in, and sending it."""

from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Refusal
from balcao.core.records.services import uploads
from balcao.core.turns.services.messages import Draft
from gatte.channels.services import templates
from gatte.contacts.models import Contact
from gatte.desk.models import WORK
from gatte.desk.services import actions, outreach

# How the name of each variable's field begins.
VARIABLE = "variable-"


class TemplateForm(forms.Form):
    # Its name and its language, with a space between them.
    template = forms.CharField(max_length=600)
    id = forms.CharField(required=False, max_length=255)
    file = forms.FileField(required=False)


@pages.page(WORK)
def sheet(request: StaffRequest, pk: int) -> HttpResponse:
    """The list of templates or, once the query names one, its fields."""
    contact = get_object_or_404(Contact, pk=pk)
    name, _space, language = request.GET.get("template", "").partition(" ")
    context: dict[str, Any] = {"contact": contact, "id": uuid4().hex}
    try:
        channel = context["channel"] = outreach.channel_of(contact)
        if name:
            template = context["template"] = templates.find(channel, name, language)
            context["needed_file"] = template.file and templates.FILES[template.file]
        else:
            context["templates"] = templates.listed(channel)
    except Refusal as refusal:
        context["refusal"] = refusal.reason
    page = "template_fields" if name else "templates"
    return render(request, f"gatte/desk/sheets/{page}.html", context)


@pages.action(WORK)
def send(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    posted = pages.cleaned(TemplateForm(request.POST, request.FILES))
    name, _space, language = posted["template"].partition(" ")
    values = {
        field.removeprefix(VARIABLE): request.POST.get(field, "")
        for field in request.POST
        if field.startswith(VARIABLE)
    }
    files = [posted["file"]] if posted["file"] else []
    for file in files:
        uploads.check_size(file)
    draft = Draft("", request.user, posted["id"], files)
    draft = outreach.as_template(outreach.channel_of(contact), name, language, values, draft)
    actions.write(contact, request.user, draft)
    return pages.done()

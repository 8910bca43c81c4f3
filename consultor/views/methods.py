"""Uploading the firm's own methods, and searching them with the playbooks."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.text.normalising import storable
from consultor.models import Playbook
from consultor.services import library, methods

VIEW = "consultor.view_playbook"


class MethodForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)
    title = forms.CharField(max_length=160, required=False)


@pages.page(VIEW)
def listing(request: StaffRequest) -> HttpResponse:
    query = storable(request.GET.get("q", "")).strip()
    ids = dict(Playbook.objects.values_list("method", "pk"))
    found = library.playbooks(query) if query else []
    context = {
        "title": _("Methods"),
        "query": query,
        "found": [(passage, ids[passage.method]) for passage in found if passage.method in ids],
        "own": Playbook.objects.filter(method__startswith=methods.PREFIX),
    }
    return pages.show(request, "consultor/methods.html", context)


@pages.action("consultor.add_playbook", "consultor.change_playbook")
def upload(request: StaffRequest) -> HttpResponse:
    row, notes = methods.upload(**pages.cleaned(MethodForm(request.POST, request.FILES)))
    messages.success(request, _("“%(title)s” was added.") % {"title": row.title})
    for note in notes:
        messages.warning(request, note)
    return HttpResponseClientRedirect(reverse("consultor:methods"))

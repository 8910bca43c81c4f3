"""Asking for the firm's name and kind: on the home page at first, and on a page of its own."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from balcao.core.console import pages
from balcao.core.console.forms import report
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Refusal
from gatte.company import services as company
from gatte.company.models import Company
from gatte.flows.services import versions
from gatte.presets import services

TITLE = _("Kind of business")
CHOOSE = "gatte.change_company"
Kind = Company.Kind
# Each kind's icon, and what its bot does.
CARDS = {
    Kind.RESELLER: ("computer", _("Opens tickets, takes leads and books demos.")),
    Kind.CLINIC: ("stethoscope", _("Books, moves and cancels appointments on a calendar.")),
    Kind.SHOP: ("storefront", _("Takes orders, questions on deliveries, and returns.")),
    Kind.BLANK: ("draft", _("Answers questions and calls an agent. You add the rest.")),
}


class KindForm(forms.Form):
    name = forms.CharField(max_length=Company._meta.get_field("name").max_length)
    kind = forms.ChoiceField(choices=Kind.choices)

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def cards(self) -> list[tuple[object, ...]]:
        return [(kind.value, kind.label, *card) for kind, card in CARDS.items()]


def unfilled() -> KindForm:
    firm = company.current()
    name = firm.name if firm.kind or firm.name != Company().name else ""
    return KindForm(initial={"name": name, "kind": firm.kind or Kind.RESELLER.value})


@pages.page(CHOOSE)
def ask(request: StaffRequest) -> HttpResponse:
    return _show(request, unfilled())


@pages.action(CHOOSE, versions.PUBLISH)
def choose(request: StaffRequest) -> HttpResponse:
    form = KindForm(request.POST)
    if form.is_valid():
        try:
            services.choose(form.cleaned_data["name"], form.cleaned_data["kind"], request.user)
        except Refusal as refusal:
            report(form, refusal)
    if form.errors:
        return _show(request, form)
    told = format_html(
        '{} <a class="link" href="{}">{}</a> · <a class="link" href="{}">{}</a>',
        _("The bot now answers for %(name)s.") % form.cleaned_data,
        reverse("gatte:playground"),
        _("Talk to it"),
        reverse("admin:gatte_company_changelist"),
        _("Check your opening hours"),
    )
    messages.success(request, told)
    return redirect("admin:index")


def _show(request: StaffRequest, form: KindForm) -> HttpResponse:
    return pages.show(request, "gatte/presets/page.html", {"title": TITLE, "form": form})

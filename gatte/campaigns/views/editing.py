"""The form that writes a campaign. It is posted in place, so a refusal loses nothing."""

from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.api.fields import YEARS
from balcao.core.console import pages
from balcao.core.console.forms import LinesField
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid, Refusal
from gatte.campaigns.models import ADD, CHANGE, FASTEST, Campaign
from gatte.campaigns.services import audiences, campaigns, certificates, composing
from gatte.channels.models import Channel
from gatte.channels.services import connections, templates
from gatte.company import services as company
from gatte.desk.views.templating import VARIABLE
from gatte.flows.services import versions
from gatte.teams.models import Label

Kind = Campaign.Audience


class CampaignForm(forms.Form):
    name = forms.CharField(max_length=100)
    channel = forms.ModelChoiceField(Channel.objects.all())
    text = LinesField(required=False)
    flow = forms.CharField(required=False)
    starts_at = forms.DateTimeField(required=False)
    opening_hours_only = forms.BooleanField(required=False)
    pace = forms.IntegerField(min_value=1, max_value=FASTEST)

    def clean_starts_at(self) -> Any:
        moment = self.cleaned_data["starts_at"]
        if moment and moment.year not in YEARS:
            raise forms.ValidationError(self.fields["starts_at"].error_messages["invalid"])
        return moment


class AudienceForm(forms.Form):
    audience = forms.ChoiceField(choices=Kind.choices)
    label = forms.ModelChoiceField(Label.objects.all(), required=False)
    days = forms.IntegerField(required=False)
    phones = LinesField(required=False)
    file = forms.FileField(required=False)
    tab = forms.CharField(required=False)
    phone_column = forms.CharField(required=False)


@pages.page(ADD)
def new(request: StaffRequest) -> HttpResponse:
    first = next(iter(connections.writing_first()), None)
    usual = Kind.LABEL if Label.objects.exists() else Kind.SHEET
    return _form(request, Campaign(audience=usual, channel=first))


@pages.page(CHANGE)
def edit(request: StaffRequest, pk: int) -> HttpResponse:
    return _form(request, get_object_or_404(Campaign, pk=pk))


@pages.page(CHANGE)
def wording(request: StaffRequest) -> HttpResponse:
    """The part of the form that depends on the channel, and on the template."""
    asked = request.GET
    channel = connections.active(f"{Channel.PREFIX}{asked.get('channel')}")
    context = _wording(channel, asked.get("template", ""), asked.get("text", ""), {})
    return render(request, "gatte/campaigns/wording.html", context)


@pages.action(ADD)
def create(request: StaffRequest) -> HttpResponse:
    return _save(request, Campaign())


@pages.action(CHANGE)
def update(request: StaffRequest, pk: int) -> HttpResponse:
    return _save(request, get_object_or_404(Campaign, pk=pk))


def _form(request: StaffRequest, campaign: Campaign) -> HttpResponse:
    template = composing.template_of(campaign)
    chosen = f"{template.name} {template.language}" if template else ""
    channels = connections.writing_first()
    channel = campaign.channel if campaign.channel in channels else next(iter(channels), None)
    audience = audiences.described([campaign])[campaign.pk] if campaign.pk else {}
    context = {
        "title": campaign.name or _("New campaign"),
        "campaign": campaign,
        "channels": channels,
        "kinds": Kind.choices,
        "labels": Label.objects.annotate(people=Count("contacts")).order_by("name"),
        "phones": "\n".join(audience.get("contacts", ())),
        "flows": versions.current().flows.values(),
        "hours": company.hours().describe(),
        "fastest": FASTEST,
        "most_days": certificates.MOST_DAYS,
        "placeholders": [names[0] for names in composing.on_offer(Campaign())],
        "of_rule": [names[0] for names in certificates.NAMES],
        **_wording(channel, chosen, campaign.text, campaign.variables),
    }
    return pages.show(request, "gatte/campaigns/form.html", context)


def _wording(
    channel: Channel | None, chosen: str, text: str, variables: dict[str, str]
) -> dict[str, Any]:
    context: dict[str, Any] = {"channel": channel, "text": text}
    if channel is None or not channel.provider.has_window:
        return context
    try:
        listed = context["templates"] = templates.listed(channel)
    except Refusal as refusal:
        return {**context, "refusal": refusal.reason}
    for each in listed:
        if f"{each.name} {each.language}" == chosen:
            context["template"] = each
            context["variables"] = [(it, variables.get(it.key, "")) for it in each.variables]
            context["needed_file"] = each.file and templates.FILES[each.file]
    return context


def _save(request: StaffRequest, campaign: Campaign) -> HttpResponse:
    fields, posted = pages.cleaned(CampaignForm(request.POST)), request.POST
    name, _space, language = posted.get("template", "").partition(" ")
    variables = {
        field.removeprefix(VARIABLE): posted.get(field, "")
        for field in posted
        if field.startswith(VARIABLE)
    }
    changes = campaigns.Changes(
        fields,
        _audience(request, campaign),
        {"name": name, "language": language, "variables": variables} if name else {},
        request.FILES.get("attachment"),
        drops_attachment="drop" in posted,
    )
    saved = campaigns.save(campaign, changes)
    return HttpResponseClientRedirect(reverse("gatte:campaign", args=[saved.pk]))


def _audience(request: StaffRequest, campaign: Campaign) -> audiences.Chosen | None:
    if campaign.pk and "audience" not in request.POST:
        return None
    asked = pages.cleaned(AudienceForm(request.POST, request.FILES))
    match asked["audience"]:
        case Kind.LABEL:
            return audiences.of_label(asked["label"])
        case Kind.RULE:
            return audiences.of_rule(asked["days"])
        case Kind.CONTACTS:
            return audiences.of_list(asked["phones"].splitlines())
    if asked["file"]:
        return audiences.of_sheet(asked["file"], asked["tab"], asked["phone_column"])
    if campaign.audience != Kind.SHEET or asked["tab"] or asked["phone_column"]:
        raise Invalid(_("Choose the sheet's file."), field="file")
    return None

"""The list of campaigns, and one campaign's page: its preview, its counts and its buttons."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from balcao.core import failures
from balcao.core.console import links, pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Refusal
from balcao.core.records.admin import history
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from gatte.campaigns.models import CHANGE, DELETE, VIEW, Campaign, Recipient
from gatte.campaigns.services import campaigns, composing, outcomes, previews, running
from gatte.campaigns.services.outcomes import Outcome
from gatte.flows.services import versions

TITLE = _("Campaigns")
A_PAGE = 25
TESTS_SHOWN = 3
CHANGES_SHOWN = 10
# These are shown only when someone is behind them.
UNUSUAL = (Outcome.OPTED_OUT, Outcome.UNCONFIRMED, Outcome.LEFT_OUT)
# Under a number, where Portuguese needs the plural.
COUNTED = {
    Outcome.WAITING: pgettext_lazy("under a count of messages", "Waiting"),
    Outcome.SENT: pgettext_lazy("under a count of messages", "Sent"),
    Outcome.DELIVERED: pgettext_lazy("under a count of messages", "Delivered"),
    Outcome.READ: pgettext_lazy("under a count of messages", "Read"),
    Outcome.ANSWERED: pgettext_lazy("under a count of messages", "Answered"),
    Outcome.OPTED_OUT: pgettext_lazy("under a count of messages", "Opted out"),
    Outcome.SKIPPED: pgettext_lazy("under a count of messages", "Skipped"),
    Outcome.LEFT_OUT: _("Rows left out"),
}


class TestForm(forms.Form):
    contact = forms.CharField(max_length=255)


@pages.page(VIEW)
def listing(request: StaffRequest) -> HttpResponse:
    page = Paginator(Campaign.objects.order_by("-pk"), A_PAGE).get_page(request.GET.get("p"))
    counts = outcomes.counts([each.pk for each in page])
    context = {"title": TITLE, "page": page, "rows": [(each, counts[each.pk]) for each in page]}
    return pages.show(request, "gatte/campaigns/list.html", context)


@pages.page(VIEW)
def detail(request: StaffRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.select_related("channel", "label"), pk=pk)
    tests = outcomes.marked(campaign.recipients.filter(is_test=True)).order_by("-pk")[:TESTS_SHOWN]
    context = {
        "title": TITLE,
        "campaign": campaign,
        "tests": [(it, Outcome(vars(it)["outcome"]), outcomes.cause(it)) for it in tests],
    }
    if request.htmx.target == "tests":
        return pages.show(request, "gatte/campaigns/tests.html", context)
    changes = transitions.history(campaign).reverse()[:CHANGES_SHOWN]
    context |= {
        "moves": {
            it.name: it.custom["label"] for it in transitions.open_to(campaign, request.user)
        },
        "hindrance": running.hindrance(campaign),
        "template": composing.template_of(campaign),
        "flow": versions.current().flows.get(campaign.flow),
        "without_contact": [] if campaign.has_ended else previews.without_contact(campaign),
        "changes": [(each, history.word(each)) for each in changes],
        **(_preview(campaign) if campaign.state == Campaign.State.DRAFT else _progress(campaign)),
    }
    return pages.show(request, "gatte/campaigns/page.html", context)


@pages.action(CHANGE)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    campaigns.perform(campaign, Move(request.POST.get("name", ""), request.user))
    return HttpResponseClientRefresh()


@pages.action(CHANGE)
def test(request: StaffRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    running.send_test(campaign, pages.cleaned(TestForm(request.POST))["contact"])
    return redirect("gatte:campaign", pk)


@pages.action(DELETE)
def delete(request: StaffRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    if "confirm" not in request.POST:
        return pages.done()
    campaigns.delete(campaign)
    messages.success(request, _("%(source)s was deleted.") % {"source": campaign})
    return HttpResponseClientRedirect(reverse("gatte:campaigns"))


def _people(campaign: Campaign, outcome: Outcome) -> str:
    return links.to_list(Recipient, campaign__id__exact=str(campaign.pk), counted=outcome)


def _preview(campaign: Campaign) -> dict[str, Any]:
    try:
        preview = previews.of(campaign, campaigns.channel_of(campaign))
    except Refusal as refusal:
        return {"hindrance": refusal.reason}
    now, obstacle = timezone.now(), running.obstacle(campaign)
    return {
        "preview": preview,
        "takes": timeuntil(now + preview.duration, now) if preview.count >= campaign.pace else "",
        "hindrance": obstacle
        and _("%(obstacle)s Nothing goes until you start it.") % {"obstacle": obstacle},
        "skipped": [(each, failures.told(each.cause)) for each in preview.some_skipped],
        "left_out": previews.left_out([campaign.pk])[campaign.pk],
        "left_out_count": outcomes.counts([campaign.pk])[campaign.pk][Outcome.LEFT_OUT],
        "left_out_url": _people(campaign, Outcome.LEFT_OUT),
    }


def _progress(campaign: Campaign) -> dict[str, Any]:
    counts = outcomes.counts([campaign.pk])[campaign.pk]
    return {
        "counts": counts,
        "dealt_with": counts[outcomes.TOTAL] - counts[Outcome.WAITING],
        "figures": [
            (each, COUNTED.get(each, each.label), counts[each], _people(campaign, each))
            for each in Outcome
            if counts[each] or each not in UNUSUAL
        ],
    }

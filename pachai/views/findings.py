"""A consulting finding's conversations, and the card that a verdict becomes."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Forbidden
from balcao.core.records import referrals
from balcao.core.records.referrals import Finding, Link
from pachai.models import Verdict
from pachai.services import conversations, findings, products, verdicts
from pachai.views import access
from pachai.views.forms import CardForm, DiscussionForm


@dataclass(frozen=True)
class Sequel:
    """A verdict, with its card or else the board that could take one."""

    verdict: Verdict
    card: Link | None = None
    board: Link | None = None
    title: str = ""


def sequels(listed: Iterable[Verdict], user: User, *, may_write: bool) -> list[Sequel]:
    def sequel(verdict: Verdict) -> Sequel:
        if verdict.card:
            return Sequel(verdict, card=referrals.casebook().card(user, verdict.card))
        case = verdict.conversation.case
        if not (case and may_write) or hasattr(verdict, "superseded_by"):
            return Sequel(verdict)
        board = referrals.casebook().board(user, case)
        return Sequel(verdict, board=board, title=findings.card_title(verdict))

    return [sequel(verdict) for verdict in listed]


@pages.page(access.VIEW)
def show(request: StaffRequest, pk: int) -> HttpResponse:
    finding = _finding(request.user, pk)
    started = conversations.visible_to(request.user).filter(finding=pk).select_related("product")
    context = {
        "title": _("Discuss with Pachai"),
        "finding": finding,
        "conversations": started.order_by("-updated_at"),
        "products": products.writable_by(request.user).order_by("name"),
    }
    return pages.show(request, "pachai/finding.html", context)


@pages.action(access.START)
def discuss(request: StaffRequest, pk: int) -> HttpResponse:
    user, finding = request.user, _finding(request.user, pk)
    posted = pages.cleaned(DiscussionForm(request.POST, products.visible_to(user)))
    if not (posted["product"] or user.has_perm(access.CREATE)):
        raise Forbidden(_("You cannot create a product."))
    with transaction.atomic():
        product = posted["product"] or products.create(user, posted["name"])
        conversation = findings.discuss(finding, product, user)
    return HttpResponseClientRedirect(reverse("pachai:conversation", args=[conversation.pk]))


@pages.action(access.DECIDE)
def make_card(request: StaffRequest, pk: int) -> HttpResponse:
    verdict = get_object_or_404(verdicts.visible_to(request.user), pk=pk)
    findings.make_card(verdict, request.user, **pages.cleaned(CardForm(request.POST)))
    return HttpResponseClientRefresh()


def _finding(user: User, pk: int) -> Finding:
    finding = referrals.casebook().finding(user, pk)
    if finding is None:
        raise Http404
    return finding

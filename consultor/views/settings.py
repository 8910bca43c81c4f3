"""A session's settings: its company and sector, members, client's link and archiving."""

from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.accounts.services import roles
from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from consultor.models import Session
from consultor.services import content, details, sessions
from consultor.views import access, forms


def sectors(session: Session) -> dict[str, Any]:
    names = {adapter.sector: adapter.name for adapter in content.adapters()}
    return {
        "sectors": sorted(names.items(), key=lambda pair: pair[1]),
        "sector_name": names.get(session.sector, ""),
    }


def tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    shared = sessions.active_link(session)
    path = shared and reverse("client:overview", args=[shared.token])
    others = roles.holders(sessions.CONSULT).exclude(consulting_sessions=session)
    return {
        "members": session.members.order_by("username"),
        "candidates": others.order_by("username"),
        "client_url": path and request.build_absolute_uri(path),
        "firm": content.firm(),
    }


@pages.action(sessions.CONSULT)
def edit(request: StaffRequest, pk: UUID) -> HttpResponse:
    details.edit(access.session(request, pk), **forms.SessionForm(request.POST).changes())
    return pages.done()


@pages.action(sessions.CONSULT)
def archive(request: StaffRequest, pk: UUID) -> HttpResponse:
    session = access.session(request, pk)
    details.edit(session, is_active=not pages.cleaned(forms.SwitchForm(request.POST))["on"])
    return pages.done()


@pages.action(sessions.CONSULT)
def members(request: StaffRequest, pk: UUID) -> HttpResponse:
    session, posted = access.session(request, pk), pages.cleaned(forms.MemberForm(request.POST))
    user = get_object_or_404(User, pk=posted["user"], is_staff=True)
    (sessions.add_member if posted["on"] else sessions.remove_member)(session, user)
    if not sessions.visible_to(request.user).filter(pk=pk).exists():
        return HttpResponseClientRedirect(reverse("consultor:portfolio"))
    return pages.done()


@pages.action(sessions.CONSULT)
def link(request: StaffRequest, pk: UUID) -> HttpResponse:
    session = access.session(request, pk)
    if pages.cleaned(forms.SwitchForm(request.POST))["on"]:
        sessions.share(session)
    else:
        sessions.revoke_links(session)
    return pages.done()

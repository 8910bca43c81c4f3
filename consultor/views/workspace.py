"""One session's page."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from consultor.services import sessions


@pages.page("consultor.view_session")
def page(request: StaffRequest, pk: UUID) -> HttpResponse:
    session = get_object_or_404(sessions.visible_to(request.user), pk=pk)
    return pages.show(request, "console/page.html", {"title": str(session)})

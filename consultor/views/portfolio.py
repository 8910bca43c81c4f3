"""A consultant's sessions."""

from django.http import HttpResponse

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest


@pages.page("consultor.view_session")
def listing(request: StaffRequest) -> HttpResponse:
    return pages.show(request, "console/page.html", {})

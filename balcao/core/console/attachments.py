from uuid import UUID

from django.http import HttpResponseBase

from balcao.core import files
from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest


@pages.page()
def serve(request: StaffRequest, public_id: UUID) -> HttpResponseBase:
    return files.serve(request, request.user, public_id, inline=True)

from uuid import UUID

from django.http import HttpResponseBase

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.turns.services import files


@pages.page()
def serve(request: StaffRequest, public_id: UUID) -> HttpResponseBase:
    return files.serve(request, request.user, public_id, inline=True)

"""Setting, moving and cancelling a check-in, above the board."""

from uuid import UUID

from django.http import HttpResponse

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from consultor.services import checkins
from consultor.views import access, forms


@pages.action("consultor.add_checkin")
def add(request: StaffRequest, pk: UUID) -> HttpResponse:
    checkins.add(access.session(request, pk), **pages.cleaned(forms.CheckInForm(request.POST)))
    return pages.done()


@pages.action("consultor.change_checkin")
def move(request: StaffRequest, pk: int) -> HttpResponse:
    checkins.move(access.checkin(request, pk), **pages.cleaned(forms.CheckInForm(request.POST)))
    return pages.done()


@pages.action("consultor.delete_checkin")
def cancel(request: StaffRequest, pk: int) -> HttpResponse:
    checkin = access.checkin(request, pk)
    pages.cleaned(forms.ConfirmForm(request.POST))
    checkins.cancel(checkin)
    return pages.done()

"""A session that still owes its second factor is anonymous, so every guard refuses it."""

from collections.abc import Callable
from typing import Any, cast

import django_otp
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django_otp.plugins.otp_totp.models import TOTPDevice

from balcao.core.accounts.services import second_factor


class SecondFactorGate:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        user = request.user
        # Lazy, so that a page that needs no user reads no session.
        admitted = SimpleLazyObject(lambda: AnonymousUser() if _owes(request, user) else user)
        request.user = cast(User, admitted)
        return self._get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Guards send the anonymous to the login page. Whoever gave the password goes on."""
        match = request.resolver_match
        is_login_page = request.method == "GET" and match and match.view_name == "admin:login"
        if is_login_page and waiting(request):
            return redirect(reverse("console:second-step", query=request.GET))
        return None


def waiting(request: HttpRequest) -> User | None:
    """The user who gave their password, and has yet to give a code or to set an app up."""
    user = None if request.user.is_authenticated else auth.get_user(request)
    return user if isinstance(user, User) else None


def admit(request: HttpRequest, device: TOTPDevice) -> None:
    request.user = device.user
    # Whoever copied the cookie before the code was given gains nothing.
    request.session.cycle_key()
    django_otp.login(request, device)


def _owes(request: HttpRequest, user: User | AnonymousUser) -> bool:
    if not isinstance(user, User):
        return False
    if device := second_factor.authenticator(user):
        return bool(request.session.get(django_otp.DEVICE_ID_SESSION_KEY) != device.persistent_id)
    return bool(settings.SECOND_FACTOR_IS_REQUIRED)

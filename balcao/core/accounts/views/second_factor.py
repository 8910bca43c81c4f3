"""The step after the password, and the page where people look after their own second factor."""

from base64 import b32encode
from textwrap import wrap
from typing import Any

import segno
from django import forms
from django.conf import settings
from django.contrib import admin, auth, messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from unfold.widgets import UnfoldAdminPasswordWidget, UnfoldAdminTextInputWidget

from balcao.core.accounts.services import second_factor
from balcao.core.accounts.views import gate
from balcao.core.console import pages
from balcao.core.console.admin_base import user_of
from balcao.core.console.forms import report
from balcao.core.errors import Invalid, Refusal

# Each session has its own, or someone with the password could read the key that the owner scans.
CANDIDATE_KEY = "second_factor_candidate"
_TYPED_AS_IS = {"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"}
# Unfold hides the page until Alpine starts, and a browser gives no focus to what is hidden.
_FOCUSED = {"x-init": "$nextTick(() => $el.focus())"}


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        help_text=_("The six digits in your authenticator app, or a recovery code."),
        max_length=64,
        widget=UnfoldAdminTextInputWidget({**_TYPED_AS_IS, **_FOCUSED}),
    )


class SetUpForm(forms.Form):
    code = forms.CharField(
        label=_("The six digits that the app shows"),
        max_length=64,
        widget=UnfoldAdminTextInputWidget({**_TYPED_AS_IS, "inputmode": "numeric"}),
    )
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=UnfoldAdminPasswordWidget({"autocomplete": "current-password"}),
    )


@never_cache
def step(request: HttpRequest) -> HttpResponse:
    onward = request.GET.get(auth.REDIRECT_FIELD_NAME, "")
    if not (onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)):
        onward = reverse("admin:index")
    if "leave" in request.POST:
        auth.logout(request)
    if (user := gate.waiting(request)) is None:
        return redirect(onward) if request.user.is_authenticated else redirect_to_login(onward)
    if not second_factor.authenticator(user):
        return _set_up(request, user, onward, is_logging_in=True)
    form = CodeForm(_posted(request))
    if form.is_valid():
        try:
            gate.admit(request, second_factor.check(user, form.cleaned_data["code"]))
            return _enter(request, user, onward)
        except Refusal as refusal:
            report(form, refusal)
    return _show(request, "step", form=form, is_logging_in=True)


@admin.site.admin_view
def manage(request: HttpRequest) -> HttpResponse:
    user, here = user_of(request), reverse("console:second-factor")
    if not second_factor.authenticator(user):
        return _set_up(request, user, here, is_logging_in=False)
    form = CodeForm(_posted(request) if {"renew", "turn_off"} & request.POST.keys() else None)
    if form.is_valid():
        try:
            second_factor.check(user, form.cleaned_data["code"])
        except Refusal as refusal:
            report(form, refusal)
        else:
            if "renew" in request.POST:
                codes = second_factor.renew_recovery_codes(user)
                return _show(request, "codes", codes=codes, onward=here)
            second_factor.turn_off(user)
            messages.success(request, _("The second factor is off."))
            return redirect(here)
    return _show(request, "manage", form=form, left=second_factor.recovery_codes_left(user))


def _set_up(request: HttpRequest, user: User, onward: str, *, is_logging_in: bool) -> HttpResponse:
    device = second_factor.candidate(user, request.session.get(CANDIDATE_KEY))
    request.session[CANDIDATE_KEY] = device.key
    form = SetUpForm(_posted(request))
    if form.is_valid():
        try:
            # Or anyone at an open console could lock its owner out. Failures count as logins'.
            password = form.cleaned_data["password"]
            if not auth.authenticate(request, username=user.username, password=password):
                raise Invalid(_("This password is wrong."), field="password")
            codes = second_factor.turn_on(device, form.cleaned_data["code"])
        except Refusal as refusal:
            report(form, refusal)
        else:
            del request.session[CANDIDATE_KEY]
            gate.admit(request, device)
            # In the response itself: a flash message would put them in a cookie.
            return _show(request, "codes", codes=codes, onward=onward, is_logging_in=is_logging_in)
    return _show(
        request,
        "set_up",
        form=form,
        address=device.config_url,
        picture=segno.make(device.config_url).svg_data_uri(light="#fff", omitsize=True),
        key=" ".join(wrap(b32encode(device.bin_key).decode(), 4)),
        is_logging_in=is_logging_in,
    )


def _enter(request: HttpRequest, user: User, onward: str) -> HttpResponse:
    if second_factor.recovery_codes_left(user) <= second_factor.FEW_RECOVERY_CODES:
        advice = _("Your recovery codes are running out. Make new ones under Second factor.")
        messages.warning(request, advice)
    return redirect(onward)


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _show(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    shared = {"title": _("Second factor"), "is_required": settings.SECOND_FACTOR_IS_REQUIRED}
    return pages.show(request, f"console/second_factor/{name}.html", shared | context)

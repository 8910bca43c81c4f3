"""What every console view shares: the guard, the shell, and how an action answers."""

from collections.abc import Callable, Mapping
from functools import wraps
from http import HTTPStatus
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from balcao.core.errors import Conflict, Forbidden, Invalid, Refusal

STATUS = {Conflict: HTTPStatus.CONFLICT, Forbidden: HTTPStatus.FORBIDDEN}


class StaffRequest(HttpRequest):
    """A request that has passed the guard."""

    user: User
    htmx: HtmxDetails


View = Callable[..., HttpResponseBase]


def page(*permissions: str) -> Callable[[View], View]:
    """Guard a view that only reads: it needs a staff login and each permission."""
    return _guard(permissions, ["GET", "HEAD"])


def action(*permissions: str) -> Callable[[View], View]:
    """Guard a view that changes something. A Refusal that it raises is shown as a toast."""
    return _guard(permissions, ["POST"])


def show(request: HttpRequest, template: str, context: Mapping[str, Any]) -> HttpResponse:
    """Render a template that extends console/page.html."""
    return render(request, template, {**admin.site.each_context(request), **context})


def done() -> HttpResponse:
    """An action's answer. The page polls at once, and so shows what changed."""
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def cleaned(form: Form) -> dict[str, Any]:
    """A form's values, or Invalid with its first error."""
    for field, errors in form.errors.items():
        raise Invalid(str(errors[0]), field=field)
    return form.cleaned_data


def _guard(permissions: tuple[str, ...], methods: list[str]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        allowed = require_http_methods(methods)(view)

        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if not admin.site.has_permission(request):
                # htmx would follow a redirect, and take the login page for a success.
                if cast(StaffRequest, request).htmx:
                    return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
                return redirect_to_login(request.get_full_path())
            if not request.user.has_perms(permissions):
                raise PermissionDenied
            try:
                return allowed(request, **arguments)
            except Refusal as refusal:
                return HttpResponse(
                    refusal.reason,
                    content_type="text/plain; charset=utf-8",
                    status=STATUS.get(type(refusal), HTTPStatus.BAD_REQUEST),
                )

        return never_cache(guarded)

    return decorate

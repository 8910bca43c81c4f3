"""The answer for an address under /api/ that no route takes."""

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import is_valid_path, path, register_converter
from django.urls.converters import StringConverter
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from balcao.core.api import problems


class Anything(StringConverter):
    regex = r"[\s\S]*"


register_converter(Anything, "anything")


@csrf_exempt
def no_route(request: HttpRequest, rest: str) -> HttpResponse:
    match = is_valid_path(f"{request.path_info}/")
    if match and match.func is not no_route:
        # Unlike Django's own 301, a 308 keeps the method and the body.
        slashed = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(slashed, preserve_request=True)
    return problems.problem(404, _("There is no such route. /api/v1/docs/ lists them."))


# It comes after the routes of every app.
ROUTE = path("api/<anything:rest>", no_route, name="api-unknown")

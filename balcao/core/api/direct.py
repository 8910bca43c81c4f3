"""A program's request brings its own credential, so it skips the console's middleware."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import resolve

Handler = Callable[[HttpRequest], HttpResponseBase]


def middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        has_key = path.startswith("/api/v1/") and "HTTP_AUTHORIZATION" in request.META
        if not (has_key or path.startswith(("/hooks/", "/chat/"))):
            return get_response(request)
        match = resolve(path)
        # Only such a view needs nothing from the middleware that follows.
        if not getattr(match.func, "csrf_exempt", False):
            return get_response(request)
        request.resolver_match = match
        response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return respond

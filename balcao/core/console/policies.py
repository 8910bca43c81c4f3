"""The Content Security Policy of every response. None allows another origin or an inline script."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

HEADER = "Content-Security-Policy"

_OWN_ORIGIN = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
NO_SCRIPTS = f"{_OWN_ORIGIN}; script-src 'none'"
# Unfold, htmx and Swagger UI all write styles into the page.
OWN_SCRIPTS = f"{_OWN_ORIGIN}; style-src 'self' 'unsafe-inline'; script-src 'self'"
# Unfold ships the build of Alpine that compiles attributes, and its templates use statements and
# globals that Alpine's build for strict policies cannot read.
CONSOLE = f"{OWN_SCRIPTS} 'unsafe-eval'"
# A visitor's files are fetched with their token, and shown from memory.
WEB_CHAT = OWN_SCRIPTS.replace("data:", "data: blob:") + "; media-src blob:"
CONSOLE_PATHS = ("/admin/", "/console/")

Handler = Callable[[HttpRequest], HttpResponseBase]


def middleware(get_response: Handler) -> Handler:
    """A view that sets a stricter policy, as those of files do, keeps it."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_console = request.path_info.startswith(CONSOLE_PATHS)
        response.setdefault(HEADER, CONSOLE if is_console else OWN_SCRIPTS)
        return response

    return respond

import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.utils.http import parse_header_parameters

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "balcao.settings")
_django = get_wsgi_application()

from balcao.core.db import pool  # noqa: E402
from balcao.core.ops.embedded import setup  # noqa: E402

setup.preload()
pool.start()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django reads this header before any middleware runs, and a malformed one would be a 500.
    try:
        parse_header_parameters(environ.get("CONTENT_TYPE", ""))
    except (ValueError, LookupError):
        environ["CONTENT_TYPE"] = "invalid/content-type"
    response = _django(environ, start_response)
    if environ["REQUEST_METHOD"] != "HEAD":
        return response
    # Neither Django nor waitress drops the body, which the client would take for its next answer.
    response.close()
    return []

import os
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.utils.http import parse_header_parameters

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "balcao.settings")
_django = get_wsgi_application()

from balcao.core.db import pool  # noqa: E402
from balcao.core.ops.embedded import setup  # noqa: E402
from gatte.channels.web import idle  # noqa: E402

setup.preload()
pool.start()

PIECE_BYTES = 64 * 1024


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if headers := idle.headers_for(environ):
        start_response("204 No Content", headers)
        return []
    # Django reads as much as the length says, and granian gives a chunked body none.
    if environ.get("CONTENT_LENGTH") or not environ.get("wsgi.input_terminated"):
        return _answer(environ, start_response)
    with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
        while piece := environ["wsgi.input"].read(PIECE_BYTES):
            body.write(piece)
            if body.tell() > settings.MAX_BODY_BYTES:
                return _refuse(start_response, "413 Content Too Large", "The body is too large.")
        if _is_cut_short(body, environ.get("CONTENT_TYPE", "")):
            return _refuse(start_response, "400 Bad Request", "The multipart body has no end.")
        environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(body.tell())}
        body.seek(0)
        return _answer(environ, start_response)


def _is_cut_short(body: IO[bytes], content_type: str) -> bool:
    """granian does not tell of a client who hung up, and Django would drop the unfinished file."""
    if not body.tell() or not content_type.lower().startswith("multipart/"):
        return False
    body.seek(max(body.tell() - PIECE_BYTES, 0))
    last_line = body.read().rstrip().rpartition(b"\n")[2].decode("latin-1")
    return not (
        last_line.startswith("--") and last_line.endswith("--") and last_line[2:-2] in content_type
    )


def _refuse(start_response: StartResponse, status: str, cause: str) -> Iterable[bytes]:
    start_response(status, [("Content-Type", "text/plain")])
    return [cause.encode()]


def _answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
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

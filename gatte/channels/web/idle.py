"""Saying "nothing new" ahead of Django, whose request and middleware cost more than the answer."""

import re
from wsgiref.types import WSGIEnvironment

from django.db import Error

from balcao.core.db import pool
from gatte.channels.services import connections
from gatte.channels.web import origins, visitors
from gatte.channels.web.provider import Web

_POLL = re.compile(r"GET /chat/([\w-]+)/messages/\?after=([0-9]{1,9})")


def headers_for(environ: WSGIEnvironment) -> list[tuple[str, str]] | None:
    """Those of a 204, for a poll with no news. None leaves the request to the view."""
    line = f"{environ['REQUEST_METHOD']} {environ.get('PATH_INFO')}?{environ.get('QUERY_STRING')}"
    origin = environ.get("HTTP_ORIGIN", "")
    if not ((poll := _POLL.fullmatch(line)) and origin.isprintable()):
        return None
    try:
        channel = connections.at(poll[1])
        if channel is None:
            return None
        visitor = visitors.holding(channel, environ.get("HTTP_AUTHORIZATION", ""))
    except (Error, visitors.Unknown):
        return None
    finally:
        pool.give_back()
    if visitor.latest != int(poll[2]):
        return None
    if origin and not origins.allows(Web.of(channel.settings).allowed_origins, origin):
        return None
    return [("Access-Control-Allow-Origin", origin or "*"), ("Cache-Control", "no-store")]

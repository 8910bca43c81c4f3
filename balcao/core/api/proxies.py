"""Who is calling, when an HTTPS proxy stands in between."""

import ipaddress
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    if settings.PUBLIC_URL:
        # The proxy appends the address that it saw. The caller may have written the earlier ones.
        last = request.headers.get("X-Forwarded-For", "").rpartition(",")[2]
        with suppress(ValueError):
            return str(ipaddress.ip_address(last.strip().partition("%")[0]))
    return request.META.get("REMOTE_ADDR")

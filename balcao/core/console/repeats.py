"""Forms that answer with a secret. They cannot redirect, so a reload posts them again."""

import hashlib

from django.http import HttpRequest

from balcao.core.jobs.models import Milestone


class Repeated(Exception):
    """This very form has been acted on."""


def refuse(request: HttpRequest) -> None:
    """Call in the transaction that makes the change."""
    # Django masks the token anew for each page that it draws, so only a repeat has the same one.
    if "csrfmiddlewaretoken" not in request.POST:
        return
    posted = hashlib.sha256(f"{request.path}?{request.POST.urlencode()}".encode()).hexdigest()
    if not Milestone.objects.get_or_create(name=f"form:{posted}")[1]:
        raise Repeated

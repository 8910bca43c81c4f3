"""Whether this process can serve requests, and how the whole installation is doing."""

import tempfile
import time
from functools import lru_cache

from django.conf import settings
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from balcao.core.api import problems
from balcao.core.db.models import Edit
from balcao.core.ops.monitoring.metrics import exposition
from balcao.core.turns.models import Thread

ROOM_NEEDED = 256 * 1024
PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8"


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        # Reading a table also shows that the database has been migrated.
        Thread.objects.exists()
        _try_writing(int(time.monotonic()))
    except (DatabaseError, OSError):
        return problems.unavailable()
    return JsonResponse({"status": "ok"})


@lru_cache(maxsize=1)
def _try_writing(second: int) -> None:
    """A full disk can still be read. Anyone may ask, so a success stands for its second."""
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
        file.write(bytes(ROOM_NEEDED))
    with transaction.atomic():
        Edit.objects.create(table_name="", token=0)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """A token of its own, as an API key would also let the scraper read conversations."""
    token, given = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(given, f"Bearer {token}"):
        refusal = problems.problem(401, "Set BALCAO_METRICS_TOKEN, and send it as a bearer token.")
        refusal["WWW-Authenticate"] = "Bearer"
        return refusal
    try:
        return HttpResponse(exposition(), content_type=PROMETHEUS)
    except DatabaseError:
        return problems.unavailable()

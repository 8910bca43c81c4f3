"""Whether this process can serve requests."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from balcao.core.api import problems
from balcao.core.models import Thread


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        # Reading a table also shows that the database has been migrated.
        Thread.objects.exists()
    except DatabaseError:
        return problems.unavailable()
    return JsonResponse({"status": "ok"})

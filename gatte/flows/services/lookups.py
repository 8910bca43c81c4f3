"""Asking a firm's own system. No transaction may be open."""

import json
from typing import Any

from django.conf import settings

from balcao.core.delivery.services import outbound
from balcao.core.text.normalising import fold
from gatte.flows.models import Connection
from gatte.flows.rules.requests import Request


class Failed(Exception):
    """There is no answer that can be used."""


class NotFound(Failed):
    pass


def ask(name: str, request: Request, key: str) -> Any:
    connection = next((c for c in Connection.objects.all() if fold(c.name) == fold(name)), None)
    if connection is None:
        raise Failed(name)
    url = connection.base_url.rstrip("/") + request.target
    headers = {**connection.headers, "Idempotency-Key": key, "Content-Type": "application/json"}
    allowed = settings.WEBHOOK_ALLOWED_HOSTS
    try:
        if request.body is None:
            answer = outbound.get_guarded(url, headers, allowed_hosts=allowed)
        else:
            answer = outbound.post_guarded(url, request.body, headers, allowed_hosts=allowed)
        if answer.status // 100 == 2:
            return json.loads(answer.body)
    except Exception as error:
        raise Failed(name) from error
    raise NotFound(name) if answer.status == 404 else Failed(name)

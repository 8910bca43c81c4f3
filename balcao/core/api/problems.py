"""Every error as RFC 9457 problem details."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from http import HTTPStatus
from typing import Any, TypedDict

from django.core import exceptions as django
from django.db import OperationalError
from django.http import Http404, JsonResponse, UnreadablePostError
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.serializers import as_serializer_error

from balcao.core.api.parsers import TooLarge
from balcao.core.errors import Conflict, Forbidden, Refusal

logger = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
RETRY_SECONDS = 5
# A cause can quote the input, and a long list can fail item by item.
MAX_CAUSE_CHARACTERS = 300
MAX_FAULTS = 50
REFUSALS: dict[type[Refusal], tuple[int, str]] = {
    Forbidden: (403, "forbidden"),
    Conflict: (409, "conflict"),
    TooLarge: (413, "too_large"),
    Refusal: (400, "invalid"),
}


class Fault(TypedDict):
    field: str | None
    code: str
    detail: str


def problem(status: int, detail: str, faults: Sequence[Fault] = ()) -> JsonResponse:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": detail,
        "errors": faults,
    }
    return JsonResponse(body, status=status, content_type=MEDIA_TYPE)


def handle(error: Exception, context: Mapping[str, Any]) -> JsonResponse:
    match error:
        case Refusal():
            status, code = next(how for kind, how in REFUSALS.items() if isinstance(error, kind))
            fault = _fault(error.field, code, error.reason)
            return problem(status, _summary([fault]), [fault])
        case exceptions.ValidationError() | django.ValidationError():
            faults = list(_faults(as_serializer_error(error), ""))[:MAX_FAULTS]
            return problem(400, _summary(faults), faults)
        case exceptions.APIException():
            return _from_framework(error)
        case Http404():
            return problem(404, _("There is no such record."))
        case django.PermissionDenied():
            return _from_framework(exceptions.PermissionDenied())
        case django.RequestDataTooBig():
            return problem(413, _("The body is too large."))
        case django.SuspiciousOperation() | django.BadRequest() | UnreadablePostError():
            return problem(400, _("The request is malformed."))
    logger.error("%s failed", type(context["view"]).__name__, exc_info=error)
    if isinstance(error, OperationalError):
        return unavailable()
    return problem(500, _("Something failed on the server. Its log has the cause."))


def unavailable() -> JsonResponse:
    response = problem(503, _("The database is not answering. Try again shortly."))
    response["Retry-After"] = RETRY_SECONDS
    return response


def _from_framework(error: exceptions.APIException) -> JsonResponse:
    response = problem(error.status_code, str(error.detail)[:MAX_CAUSE_CHARACTERS])
    if challenge := getattr(error, "auth_header", None):
        response["WWW-Authenticate"] = challenge
    if seconds := getattr(error, "wait", None):
        response["Retry-After"] = seconds
    return response


def _faults(detail: Any, field: str) -> Iterator[Fault]:
    """Flatten nested errors, naming each field by its path, such as `services.0.name`."""
    if isinstance(detail, dict):
        for name, inner in detail.items():
            path = field if name == "non_field_errors" else f"{field}.{name}".lstrip(".")
            yield from _faults(inner, path)
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _faults(inner, field if isinstance(inner, str) else f"{field}.{index}")
    else:
        yield _fault(field, getattr(detail, "code", "") or "invalid", str(detail))


def _fault(field: str, code: str, cause: str) -> Fault:
    return Fault(field=field or None, code=code, detail=cause[:MAX_CAUSE_CHARACTERS])


def _summary(faults: Sequence[Fault]) -> str:
    return " ".join(
        f"{fault['field']}: {fault['detail']}" if fault["field"] else fault["detail"]
        for fault in faults
    )

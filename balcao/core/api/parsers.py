"""Reading bodies. What leaves a parser is bounded, and holds only text that can be stored."""

import json
import math
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework import exceptions, negotiation, parsers
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from balcao.core.errors import Refusal
from balcao.core.text.normalising import storable

MAX_DEPTH = 32
# Room for the other fields and the boundaries beside a file of the largest size.
MULTIPART_MARGIN_BYTES = 1024 * 1024
CHARSETS = {"utf-8", "utf8", "us-ascii", "ascii", "iso-8859-1", "latin-1", "latin1", "windows-1252"}

Context = Mapping[str, Any] | None


class TooLarge(Refusal):
    """The body is over a limit."""


class Negotiation(negotiation.DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        """Answer in JSON whatever is accepted. This runs first, so it also checks the charset."""
        # Django decodes the query string, too, with any codec that Content-Type names.
        if request.encoding and request.encoding.lower() not in CHARSETS:
            raise exceptions.UnsupportedMediaType("", _("Send the request in UTF-8."))
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class ObjectParser(parsers.JSONParser):
    """DRF applies Django's limit on a body's size only to subclasses of its own parsers."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Context = None
    ) -> dict[str, Any]:
        encoding = (parser_context or {}).get("encoding", "utf-8")
        try:
            body = json.loads(stream.read().decode(encoding).removeprefix("\ufeff"))
        except UnicodeError:
            raise exceptions.ParseError(_("The body is not valid UTF-8.")) from None
        except RecursionError:
            raise _too_deep() from None
        except json.JSONDecodeError as error:
            cause = _("The body is not valid JSON: see line %(line)s, column %(column)s.")
            where = {"line": error.lineno, "column": error.colno}
            raise exceptions.ParseError(cause % where) from None
        except ValueError:
            raise _out_of_range() from None
        if not isinstance(body, dict):
            raise exceptions.ParseError(_("The body must be a JSON object."))
        return dict(_clean(body, MAX_DEPTH))


class UploadParser(parsers.MultiPartParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Context = None
    ) -> Any:
        declared = int((parser_context or {})["request"].META["CONTENT_LENGTH"])
        _check_size(declared - MULTIPART_MARGIN_BYTES)
        try:
            parsed: Any = super().parse(stream, media_type, parser_context)
        except (LookupError, ValueError):
            # A part's headers can name a charset of their own.
            raise exceptions.ParseError(_("The multipart body is malformed.")) from None
        for _name, files in parsed.files.lists():
            _check_size(sum(file.size for file in files))
        return parsers.DataAndFiles(_clean_form(parsed.data), parsed.files)


class FormParser(parsers.FormParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Context = None
    ) -> Any:
        return _clean_form(super().parse(stream, media_type, parser_context))


def _clean(value: Any, levels: int) -> Any:
    if levels < 0:
        raise _too_deep()
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, dict):
        return {storable(key): _clean(item, levels - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_clean(item, levels - 1) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        raise _out_of_range()
    return value


def _clean_form(form: QueryDict) -> QueryDict:
    cleaned = QueryDict(mutable=True)
    for name, values in form.lists():
        cleaned.setlist(storable(name), [storable(value) for value in values])
    return cleaned


def _check_size(size: int) -> None:
    if size > settings.MAX_UPLOAD_BYTES:
        megabytes = settings.MAX_UPLOAD_BYTES // (1024 * 1024)
        raise TooLarge(_("An upload has at most %(size)s MB.") % {"size": megabytes}, field="file")


def _too_deep() -> exceptions.ParseError:
    return exceptions.ParseError(_("The body is nested too deeply."))


def _out_of_range() -> exceptions.ParseError:
    return exceptions.ParseError(_("The body holds a number that is out of range."))

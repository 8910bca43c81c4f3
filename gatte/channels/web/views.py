"""What a visitor's browser calls. No route reads a cookie, and none waits for news."""

import json
import re
from collections.abc import Callable, Mapping
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import path
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from balcao.core.api import problems, proxies
from balcao.core.console import policies
from balcao.core.errors import Invalid
from balcao.core.jobs.services import pacing
from balcao.core.models import Attachment
from balcao.core.text.normalising import storable
from balcao.core.turns.services import files
from gatte.channels.models import Channel
from gatte.channels.services import connections
from gatte.channels.web import limits, mailbox, origins, presenting, visitors
from gatte.channels.web.models import Visitor
from gatte.channels.web.provider import Web
from gatte.company import services as company
from gatte.conversations.rules.states import State

View = Callable[..., HttpResponseBase]

_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_POSITION = re.compile(r"[0-9]{1,9}")
_PREFLIGHT = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Max-Age": "86400",
}


def _route(*methods: str) -> Callable[[View], View]:
    """Gives the view its channel, keeps other sites out, and tells errors as the API does."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def respond(request: HttpRequest, chat: str, **named: Any) -> HttpResponseBase:
            is_allowed = True
            response: HttpResponseBase
            try:
                channel = _channel(chat)
                if channel and not (is_allowed := _comes_from_allowed_site(request, channel)):
                    response = problems.problem(403, "Este site não pode mostrar este chat.")
                elif request.method == "OPTIONS":
                    response = HttpResponse(status=HTTPStatus.NO_CONTENT, headers=_PREFLIGHT)
                elif channel is None:
                    response = problems.problem(404, "Este chat não está disponível.")
                elif request.method not in methods:
                    response = problems.problem(405, "Esta rota não aceita este método.")
                    response["Allow"] = ", ".join(methods)
                else:
                    response = view(request, channel, **named)
            except Exception as error:
                response = _told(error)
            response.setdefault("Cache-Control", "no-store")
            if is_allowed and (origin := request.META.get("HTTP_ORIGIN", "")).isprintable():
                response["Access-Control-Allow-Origin"] = origin or "*"
            return response

        return respond

    return decorate


@csrf_exempt
@require_safe
def page(request: HttpRequest, chat: str) -> HttpResponse:
    channel = _channel(chat)
    context = {"title": _title(channel) if channel else "", "chat": channel and chat}
    return HttpResponse(
        render_to_string("gatte/channels/web/page.html", context),
        status=HTTPStatus.OK if channel else HTTPStatus.NOT_FOUND,
        headers={policies.HEADER: policies.WEB_CHAT},
    )


@csrf_exempt
@require_safe
def script(request: HttpRequest, chat: str) -> HttpResponse:
    """The same for every chat: it finds its own by its address."""
    return HttpResponse(
        render_to_string("gatte/channels/web/loader.js"),
        "text/javascript; charset=utf-8",
        headers={"Cache-Control": "max-age=3600"},
    )


@_route("GET")
def look(request: HttpRequest, channel: Channel) -> HttpResponse:
    web = Web.of(channel.settings)
    return JsonResponse(
        {
            "title": _title(channel),
            "greeting": presenting.html(storable(web.greeting)),
            "colour": web.colour,
            "max_characters": settings.MAX_MESSAGE_CHARACTERS,
            "max_file_bytes": limits.largest_file(channel),
        }
    )


@_route("POST")
def admit(request: HttpRequest, channel: Channel) -> HttpResponse:
    limits.count_visitor(channel, proxies.client_address(request))
    return JsonResponse({"token": visitors.admit(channel)}, status=HTTPStatus.CREATED)


@_route("GET", "POST")
def messages(request: HttpRequest, channel: Channel) -> HttpResponse:
    visitor = _visitor(request, channel)
    if request.method == "POST":
        return _receive(request, channel, visitor)
    after = _position(request.GET, "after")
    if after == visitor.latest:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    lines = mailbox.page(visitor, after=after, before=_position(request.GET, "before"))
    shown = [presenting.line(each) for each in lines]
    return JsonResponse({"results": shown, "latest": visitor.latest, "read": visitor.read})


@_route("POST")
def receipts(request: HttpRequest, channel: Channel) -> HttpResponse:
    visitor, given = _visitor(request, channel), _body(request)
    delivered, read = (
        min(_position(given, name) or 0, visitor.latest) for name in ("delivered", "read")
    )
    if delivered > visitor.delivered or read > visitor.read:
        mailbox.acknowledge(visitor.pk, delivered=delivered, read=read)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@_route("GET")
def file(request: HttpRequest, channel: Channel, id: UUID) -> HttpResponseBase:
    own = _visitor(request, channel).lines.values("message")
    found = get_object_or_404(Attachment, public_id=id, message__in=own)
    return files.content_of(request, found, inline=False)


@_route("POST")
def leave(request: HttpRequest, channel: Channel) -> HttpResponse:
    visitors.leave(_visitor(request, channel))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _receive(request: HttpRequest, channel: Channel, visitor: Visitor) -> HttpResponse:
    said = _said(request)
    # A retry of what did arrive must not be told that it failed.
    if not visitors.has_said(visitor, said):
        limits.count_message(channel, visitor)
        for each in said.files:
            limits.count_file(channel, proxies.client_address(request), each.size or 0)
    with pacing.working(urgent=True), translation.override(settings.LANGUAGE_CODE):
        line = visitors.receive(channel, visitor, said)
    turn = line.message.turn
    answer = presenting.line(line) | {"bot_answers": bool(turn and turn.state != State.HUMAN)}
    return JsonResponse(answer, status=HTTPStatus.CREATED)


def _said(request: HttpRequest) -> visitors.Said:
    given = _body(request)
    own_id, text = given.get("id"), given.get("text", "")
    sent = [each for _name, several in request.FILES.lists() for each in several]
    if not (isinstance(own_id, str) and _ID.fullmatch(own_id)):
        raise Invalid("Informe de 1 a 64 letras, números, - ou _.", field="id")
    if not isinstance(text, str) or not ((text := storable(text).strip()) or sent):
        raise Invalid("Escreva uma mensagem ou envie um arquivo.")
    if len(text) > settings.MAX_MESSAGE_CHARACTERS:
        raise Invalid(f"A mensagem passa de {settings.MAX_MESSAGE_CHARACTERS} caracteres.")
    if len(sent) > 1:
        raise Invalid("Envie um arquivo por mensagem.")
    if sent and not sent[0].size:
        raise Invalid("O arquivo está vazio.")
    return visitors.Said(own_id, text, sent, _position(given, "answers"))


def _body(request: HttpRequest) -> Mapping[str, Any]:
    if request.content_type == "multipart/form-data":
        return request.POST
    try:
        given = json.loads(request.body)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise Invalid("Envie um objeto JSON, ou um formulário multipart.")
    return given


def _position(given: Mapping[str, Any], name: str) -> int | None:
    if (value := given.get(name)) is None:
        return None
    if not _POSITION.fullmatch(str(value)):
        raise Invalid("Informe a posição de uma mensagem.", field=name)
    return int(value)


def _channel(chat: str) -> Channel | None:
    channel = connections.at(chat)
    return channel if channel and not channel.is_remote else None


def _visitor(request: HttpRequest, channel: Channel) -> Visitor:
    return visitors.holding(channel, request.META.get("HTTP_AUTHORIZATION", ""))


def _comes_from_allowed_site(request: HttpRequest, channel: Channel) -> bool:
    """Browsers name the origin of every call from another site. The hosted page is our own."""
    origin = request.META.get("HTTP_ORIGIN")
    if origin is None or origins.allows(Web.of(channel.settings).allowed_origins, origin):
        return True
    return bool(origin == settings.PUBLIC_URL or origin.partition("://")[2] == request.get_host())


def _title(channel: Channel) -> str:
    return Web.of(channel.settings).title or company.current().name


def _told(error: Exception) -> HttpResponse:
    if isinstance(error, visitors.Unknown):
        response = problems.problem(401, error.reason)
        response["WWW-Authenticate"] = "Bearer"
    elif isinstance(error, limits.TooMany):
        response = problems.problem(429, error.reason)
        response["Retry-After"] = error.seconds
    elif isinstance(error, MultiPartParserError):
        response = problems.problem(400, "O envio chegou incompleto.")
    else:
        with translation.override(settings.LANGUAGE_CODE):
            response = problems.handle(error, {"view": _route})
    return response


app_name = "gatte-chat"
urlpatterns = [
    path("<slug:chat>/", page, name="page"),
    path("<slug:chat>/widget.js", script, name="script"),
    path("<slug:chat>/look/", look, name="look"),
    path("<slug:chat>/visitors/", admit, name="visitors"),
    path("<slug:chat>/messages/", messages, name="messages"),
    path("<slug:chat>/receipts/", receipts, name="receipts"),
    path("<slug:chat>/files/<uuid:id>/", file, name="file"),
    path("<slug:chat>/leave/", leave, name="leave"),
]

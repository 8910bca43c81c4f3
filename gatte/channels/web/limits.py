"""How much a web chat takes from strangers."""

import ipaddress
import math
from datetime import timedelta

from django.conf import settings
from django.db.models import Sum
from django.utils import timezone

from balcao.core.api import limits
from balcao.core.api.parsers import TooLarge
from balcao.core.errors import Forbidden, Refusal
from balcao.core.models import Attachment, Author
from gatte.channels.models import Channel
from gatte.channels.web.models import Line, Visitor
from gatte.channels.web.provider import Web

MEGABYTE = 1024 * 1024
# One subscriber has a whole network of IPv6 addresses.
IPV6_PREFIX = 64

spent = limits.allowance("web")


class TooMany(Refusal):
    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = math.ceil(seconds)


def largest_file(channel: Channel) -> int:
    return min(int(Web.of(channel.settings).max_file_mb) * MEGABYTE, settings.MAX_UPLOAD_BYTES)


def count_visitor(channel: Channel, address: str | None) -> None:
    reason = "Muitas conversas começaram agora nesta rede. Aguarde um minuto."
    limit = Web.of(channel.settings).visitors_per_minute
    _spend(f"visitors:{channel.path}:{_network(address)}", limit, reason)


def count_message(channel: Channel, visitor: Visitor) -> None:
    reason = "Foram muitas mensagens seguidas. Aguarde um minuto."
    _spend(f"messages:{visitor.address}", Web.of(channel.settings).messages_per_minute, reason)


def count_file(channel: Channel, address: str | None, size: int) -> None:
    if not (largest := largest_file(channel)):
        raise Forbidden("Este chat não recebe arquivos.")
    if size > largest:
        raise TooLarge(f"O arquivo passa do limite de {largest // MEGABYTE} MB.")
    web, reason = Web.of(channel.settings), "Foram muitos arquivos seguidos. Aguarde um minuto."
    _spend(f"files:{channel.path}:{_network(address)}", web.uploads_per_minute, reason)
    recent = Line.objects.filter(
        visitor__channel=channel,
        message__author=Author.CONTACT,
        message__turn__created_at__gt=timezone.now() - timedelta(days=1),
    )
    files = Attachment.objects.filter(message__in=recent.values("message"))
    taken = files.aggregate(total=Sum("size", default=0))["total"]
    if taken + size > int(web.upload_mb_per_day) * MEGABYTE:
        reason = "Não podemos receber mais arquivos hoje. Escreva o que você precisa."
        raise TooMany(reason, timedelta(hours=1).total_seconds())


def _spend(spender: str, limit: str, reason: str) -> None:
    if seconds := spent.spend(spender, int(limit)):
        raise TooMany(reason, seconds)


def _network(address: str | None) -> str:
    try:
        found = ipaddress.IPv6Address(address or "")
    except ValueError:
        return address or ""
    return str(found.ipv4_mapped or ipaddress.IPv6Network((int(found), IPV6_PREFIX), strict=False))

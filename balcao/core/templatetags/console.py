from datetime import datetime, timedelta

from django import template
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from balcao.core import failures
from balcao.core.console import links
from balcao.core.records.models import name_of
from balcao.core.turns.models import Attachment, Message
from balcao.core.turns.services import files
from balcao.core.turns.views import markup, traces, transcripts

register = template.Library()

register.filter("whatsapp", markup.whatsapp)
register.filter("failure", failures.told)
register.filter(failures.cause_alone)
person = register.filter("person", name_of)
register.filter("admin_url", links.to_record)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<span class="material-symbols-outlined" aria-hidden="true">{}</span>', name)


@register.simple_tag(takes_context=True)
def transcript_lines(
    context: template.Context, transcript: QuerySet[Message]
) -> list[transcripts.Line]:
    request = context.get("request")
    if request is None:
        return transcripts.latest(transcript)
    if at := transcripts.cursor(request, transcripts.AT):
        return transcripts.around(transcript, at)
    return transcripts.latest(transcript, transcripts.cursor(request, "before"))


register.filter(transcripts.first_id)
register.filter(traces.signature)


@register.filter
def explanation(message: Message) -> list[traces.Fact]:
    return traces.explain(message.thread.assistant, message.turn) if message.turn else []


@register.filter
def medium(attachment: Attachment) -> str:
    """Either "image" or "audio", or nothing for a file that can only be downloaded."""
    return files.viewable_type(attachment).partition("/")[0]


@register.filter
def age(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return _("just now")
    return timesince(moment, depth=1)

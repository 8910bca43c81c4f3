"""WhatsApp's formatting, as HTML."""

import re

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django_stubs_ext import StrOrPromise

TAGS = {"*": "strong", "_": "em", "~": "s"}

# A mark counts at the edge of a word only, so that 2*3*4 and ana_maria_lima stay as they are.
_SPAN = re.compile(
    "|".join(
        rf"(?<![\w/{mark}])[{mark}](?!\s)[^{mark}\n]+(?<!\s)[{mark}](?![\w{mark}])" for mark in TAGS
    )
)


def whatsapp(text: StrOrPromise) -> SafeString:
    # Escaping comes first, so the only tags in the result are those added here.
    return mark_safe(_format(escape(str(text))))


def _format(escaped: str) -> str:
    return _SPAN.sub(_element, escaped)


def _element(span: re.Match[str]) -> str:
    tag = TAGS[span[0][0]]
    return f"<{tag}>{_format(span[0][1:-1])}</{tag}>"

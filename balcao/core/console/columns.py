"""How values look in lists and on a record's page."""

from collections.abc import Callable, Mapping
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django_stubs_ext import StrOrPromise

Column = Callable[[Any], str]


class Colour(StrEnum):
    """The values are Unfold's names."""

    GREY = ""
    BLUE = "info"
    GREEN = "success"
    ORANGE = "warning"
    RED = "danger"


def badge(text: StrOrPromise, colour: Colour = Colour.GREY) -> SafeString:
    return render_to_string("unfold/helpers/label.html", {"text": text, "variant": colour.value})


def link(url: str, text: object) -> SafeString:
    return format_html('<a href="{}" class="text-link">{}</a>', url, text)


def page_of(record: Model) -> str:
    meta = record._meta
    return reverse(f"admin:{meta.app_label}_{meta.model_name}_change", args=[record.pk])


def short_time(moment: datetime) -> str:
    """Day first in English too, as in the records' own names: two orders would be misread."""
    return f"{timezone.localtime(moment):%d/%m/%Y %H:%M}"


def choice(field: str, title: StrOrPromise, colours: Mapping[Any, Colour]) -> Column:
    """A field with choices, as a badge."""

    def show(record: Model) -> str:
        label = getattr(record, f"get_{field}_display")()
        return badge(label, colours.get(getattr(record, field), Colour.GREY))

    return _column(show, field, title)


def when(field: str, title: StrOrPromise) -> Column:
    def show(record: Model) -> str:
        if (moment := getattr(record, field)) is None:
            return "-"
        return format_html('<span class="whitespace-nowrap">{}</span>', short_time(moment))

    return _column(show, field, title)


def excerpt(field: str, title: StrOrPromise, length: int = 60) -> Column:
    def show(record: Model) -> str:
        text = Truncator(getattr(record, field) or "").chars(length)
        return text and format_html('<span class="excerpt">{}</span>', text)

    return _column(show, field, title)


def _column(show: Column, field: str, title: StrOrPromise) -> Column:
    show.__name__ = field  # The admin makes the cell's CSS class from it.
    return admin.display(description=title, ordering=field)(show)

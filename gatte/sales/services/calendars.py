"""The firm's calendars, by name, and when each is open."""

from dataclasses import replace

from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from gatte.company import services as company
from gatte.company.rules.business_hours import BusinessHours, Period
from gatte.sales.models import Calendar


def named(name: str) -> Calendar | None:
    return Calendar.called(name)


def names() -> list[str]:
    return list(Calendar.objects.values_list("name", flat=True))


def hours(calendar: Calendar | None) -> BusinessHours:
    """Its own week, or else the company's. The company's holidays close it either way."""
    shifts = calendar.hours.all() if calendar else ()
    periods = tuple(Period(each.weekday, each.opens, each.closes) for each in shifts)
    return replace(company.hours(), periods=periods) if periods else company.hours()


def delete(calendar: Calendar) -> None:
    try:
        calendar.delete()
    except ProtectedError:
        raise Conflict(_("This calendar has bookings, so it cannot be deleted.")) from None

"""Dates and times written out in full, whatever the server's locale."""

from datetime import date, datetime, time

WEEKDAYS = (
    "segunda-feira",
    "terça-feira",
    "quarta-feira",
    "quinta-feira",
    "sexta-feira",
    "sábado",
    "domingo",
)
MONTHS = (
    "janeiro",
    "fevereiro",
    "março",
    "abril",
    "maio",
    "junho",
    "julho",
    "agosto",
    "setembro",
    "outubro",
    "novembro",
    "dezembro",
)


def spell(dt: datetime) -> str:
    """Such as "terça-feira, 5 de janeiro de 2027, às 14h", in the zone that `dt` carries."""
    return f"{spell_date(dt.date())}, {'à' if dt.hour < 2 else 'às'} {spell_time(dt.time())}"


def spell_date(day: date) -> str:
    number = "1º" if day.day == 1 else day.day
    return f"{WEEKDAYS[day.weekday()]}, {number} de {MONTHS[day.month - 1]} de {day.year}"


def spell_time(clock: time) -> str:
    return f"{clock.hour}h{clock.minute:02d}" if clock.minute else f"{clock.hour}h"

"""Dates and times in Brazilian Portuguese: reading what people type, and saying it back."""

from balcao.core.text.dates.reading import When, read, read_answer
from balcao.core.text.dates.spelling import MONTHS, WEEKDAYS, spell, spell_date, spell_time

__all__ = [
    "MONTHS",
    "WEEKDAYS",
    "When",
    "read",
    "read_answer",
    "spell",
    "spell_date",
    "spell_time",
]

"""Dates and times in Brazilian Portuguese: reading what people type, and saying it back."""

from gatte.company.rules.dates.reading import When, read, read_answer
from gatte.company.rules.dates.spelling import MONTHS, WEEKDAYS, spell, spell_date, spell_time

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

"""Due dates as a plan writes them."""

import re
from datetime import date, datetime, time, timedelta

from balcao.core.text.normalising import fold

_RELATIVE = re.compile(r"(?:\+|d ?\+|em |daqui a )? ?(\d{1,4}) ?([a-z]*)")
UNITS = {
    **dict.fromkeys(("d", "dia", "dias", "day", "days"), timedelta(days=1)),
    **dict.fromkeys(("w", "sem", "semana", "semanas", "week", "weeks"), timedelta(weeks=1)),
    **dict.fromkeys(("m", "mes", "meses", "month", "months"), timedelta(days=30)),
    **dict.fromkeys(("h", "hora", "horas", "hour", "hours"), timedelta(hours=1)),
    **dict.fromkeys(("min", "minuto", "minutos"), timedelta(minutes=1)),
}
_WORDS = {"hoje": "+0d", "amanha": "+1d"}
_BRAZILIAN = ("%d/%m/%Y %H:%M", "%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y")
YEARS = range(2000, 2101)
# When only the day of a check-in is given.
MORNING = time(9)


def moment(text: str, now: datetime) -> datetime:
    """Read "+7d", ISO or dd/mm/yyyy, in `now`'s zone. Raises ValueError for anything else."""
    typed = _WORDS.get(fold(text), fold(text))
    relative = _RELATIVE.fullmatch(typed)
    if relative and (unit := UNITS.get(relative[2] or ("d" if "+" in typed else ""))):
        found = now + int(relative[1]) * unit
    else:
        found = _absolute(text.strip(), now)
    if found.year not in YEARS:
        raise ValueError(text)
    return found.astimezone(now.tzinfo)


def names_an_hour(text: str) -> bool:
    relative = _RELATIVE.fullmatch(fold(text))
    return ":" in text or bool(relative and UNITS.get(relative[2], UNITS["d"]) < UNITS["d"])


def day(text: str, now: datetime) -> date:
    # Midnight in UTC names that day, not the evening before it in Brazil.
    return moment(re.sub(r"(?<=^\d{4}-\d\d-\d\d)T00:00.*", "", text.strip()), now).date()


def _absolute(text: str, now: datetime) -> datetime:
    for pattern in _BRAZILIAN:
        try:
            found = datetime.strptime(text, pattern).replace(tzinfo=now.tzinfo)
            break
        except ValueError:
            continue
    else:
        found = datetime.fromisoformat(text)
    if ":" not in text:
        found = datetime.combine(found.date(), MORNING)
    return found if found.tzinfo else found.replace(tzinfo=now.tzinfo)

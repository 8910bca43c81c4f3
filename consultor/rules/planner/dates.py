"""A day as people say it: "semana que vem", "na sexta", "dia 15/03"."""

import re
from datetime import date, timedelta

from balcao.core.text.normalising import fold

_COUNTS = {"um": 1, "uma": 1, "dois": 2, "duas": 2, "tres": 3, "quatro": 4, "dez": 10, "quinze": 15}
_DAYS_IN = {"dia": 1, "sem": 7, "mes": 30}
_WEEKDAYS = ("segunda", "terca", "quarta", "quinta", "sexta", "sabado", "domingo")
_FIXED = {"hoje": 0, "depois": 2, "amanha": 1, "semana": 7, "mes": 30}
WHEN = re.compile(
    r"(?:\b(?:para|pra|pro|at[ée]|em|n[oa]|daqui(?: a)?|prazo(?: de)?|dentro de|[oa]) )*\b(?:"
    r"(?:dia )?(?P<day>\d{1,2})/(?P<month>\d{1,2})(?:/(?P<year>\d{4}|\d\d))?|dia (?P<only>\d{1,2})"
    r"|(?<=[aemoi] )(?P<count>\d{1,3}|uma?|dois|duas|tr[eê]s|quatro|dez"
    r"|quinze) (?P<unit>dia|sem|m[eê]s)\w*"
    r"|(?:pr[óo]xim[oa] )?(?P<weekday>segunda|ter[çc]a|quarta|quinta|sexta|s[áa]bado|domingo)"
    r"(?:[- ]feira)?(?: que vem)?(?! (?:via|loja|etapa|fase))"
    r"|(?P<fixed>hoje|depois de amanh[ãa]|amanh[ãa]|(?:semana|m[eê]s) que vem)"
    r"|pr[óo]xim[oa] (?P<next>semana|m[eê]s))\b",
    re.IGNORECASE,
)


def day(match: re.Match[str], today: date) -> date | None:
    """None for a day that the calendar does not have."""
    if match["count"]:
        count = _COUNTS.get(fold(match["count"])) or int(match["count"])
        return today + timedelta(days=count * _DAYS_IN[fold(match["unit"])])
    if match["weekday"]:
        ahead = _WEEKDAYS.index(fold(match["weekday"])) - today.weekday()
        return today + timedelta(days=ahead % 7 or 7)
    if named := match["fixed"] or match["next"]:
        return today + timedelta(days=_FIXED[fold(named).split()[0]])
    coming = (today + timedelta(days=n) for n in range(366))
    if match["only"]:
        return next((each for each in coming if each.day == int(match["only"])), None)
    wanted = int(match["month"]), int(match["day"])
    if not match["year"]:
        return next((each for each in coming if (each.month, each.day) == wanted), None)
    try:
        return date(2000 + int(match["year"]) % 100, *wanted)
    except ValueError:
        return None

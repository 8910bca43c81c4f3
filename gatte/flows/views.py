"""The home page's panel of failing connections."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from balcao.core import failures
from balcao.core.console import links
from balcao.core.console.home import ROWS, Panel, Row
from gatte.flows.models import Connection


def failing(user: User) -> Panel | None:
    found = list(Connection.objects.filter(is_failing=True))
    rows = [Row(each.name, failures.told(each.last_error), links.to_record(each)) for each in found]
    title = _("Failing connections")
    return Panel(title, "cable", len(rows), rows[:ROWS], needs_attention=True) if rows else None

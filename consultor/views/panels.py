"""consultor's panels on the home page."""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from balcao.core.console.home import ROWS, Panel, Row
from consultor.views import portfolio


def active(user: User) -> Panel:
    found = portfolio.by_activity(user).filter(is_active=True)
    return Panel(
        _("Consulting sessions"),
        "work",
        found.count(),
        [Row(str(each), each.get_state_display(), _workspace(each.pk)) for each in found[:ROWS]],
        note=_("Start a session for a client in the portfolio."),
        url=reverse("consultor:portfolio"),
        link_text=_("Open the portfolio"),
    )


def late(user: User) -> Panel | None:
    found = portfolio.late_cards(user)
    rows = [
        Row(card.title, str(card.session), f"{_workspace(card.session_id)}?tab=board&late=on")
        for card in found[:ROWS]
    ]
    if not rows:
        return None
    return Panel(_("Late cards"), "schedule", found.count(), rows, needs_attention=True)


def _workspace(pk: object) -> str:
    return reverse("consultor:workspace", args=[pk])

"""pachai's panels on the home page."""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from balcao.core.console.home import ROWS, Panel, Row
from pachai.services import conversations, verdicts


def discussions(user: User) -> Panel:
    found = conversations.visible_to(user)
    rows = [
        Row(str(each), each.get_state_display(), reverse("pachai:conversation", args=[each.pk]))
        for each in found.order_by("-updated_at")[:ROWS]
    ]
    return Panel(
        _("Product conversations"),
        "psychology",
        found.count(),
        rows,
        note=_("Open a product, and think one of its problems through with Pachai."),
        url=reverse("pachai:products"),
        link_text=_("Open the products"),
    )


def decisions(user: User) -> Panel | None:
    found = verdicts.visible_to(user).filter(superseded_by=None)
    rows = [
        Row(
            verdict.decision or verdict.pain,
            str(verdict),
            f"{reverse('pachai:product', args=[verdict.product_id])}?q=%23{verdict.number}#log",
        )
        for verdict in found.select_related("product").order_by("-pk")[:ROWS]
    ]
    return Panel(_("Verdicts that stand"), "gavel", found.count(), rows) if rows else None

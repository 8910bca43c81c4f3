"""Everything that pachai adds to core."""

from django.utils.translation import gettext_lazy as _

from balcao.core.accounts.services.roles import Grant, Role, permissions
from balcao.core.console.home import Tile
from balcao.core.console.navigation import Page, Records, Section
from balcao.core.jobs.services.starters import Sample
from balcao.core.llm.models import Purposes
from pachai import demo
from pachai.engine.assistant import Pachai
from pachai.services import events, findings
from pachai.views import access, labels, panels

PAGES = (Page(_("Products"), "psychology", "pachai:products", access.VIEW),)
RECORDS = (
    Records("pachai.Product", "inventory_2"),
    Records("pachai.Conversation", "forum"),
    Records("pachai.Verdict", "gavel"),
)


PARTS = (
    Pachai(),
    findings.Discussions(),
    labels.GLOSSARY,
    Purposes(labels.PURPOSES),
    events.VERDICT_RECORDED,
    Sample("pachai", demo.load),
    Section(_("Product decisions"), 300, PAGES),
    Section(_("Product records"), 310, RECORDS, is_folded=True),
    Tile(panels.discussions, 300, access.VIEW),
    Tile(panels.decisions, 310, access.VIEW),
    Grant(Role.PRODUCT, permissions("pachai", "view add change", "product", "conversation")),
    Grant(Role.PRODUCT, ["pachai.view_verdict", "pachai.add_verdict", "pachai.view_membership"]),
)

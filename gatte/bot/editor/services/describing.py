"""A flow that Claude drafts from a supervisor's description."""

import json

from django.conf import settings
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from balcao.core.llm import claude, prompts
from gatte.bot.editor.rules import sketch
from gatte.bot.editor.rules.sketch import Sketch
from gatte.bot.editor.rules.tree import Part
from gatte.bot.editor.services.lists import Lists
from gatte.company import services as company


def flow_for(wanted: str, document: Part) -> tuple[Part, str]:
    """The flow, and what Claude says that it left out. No transaction may be open."""
    if not settings.ANTHROPIC_API_KEY:
        raise Invalid(_("Drafting a flow from a description needs a Claude key."))
    lists = Lists()
    data = {
        "wanted": wanted,
        **{name: getattr(lists, name) for name in ("teams", "connections", "calendars")},
        "flows": {name: flow.get("description", "") for name, flow in document["flows"].items()},
    }
    request = claude.Request(
        purpose="gatte.describe",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("gatte", "describe").format(company=company.current().name),
        content=json.dumps(data, ensure_ascii=False),
        max_tokens=settings.CLAUDE_DOCUMENT_TOKENS,
        seconds=settings.CLAUDE_DOCUMENT_SECONDS,
    )
    if (found := claude.extract(request, Sketch, _checked)) is None:
        raise Invalid(_("Claude gave no usable flow. Try again, or start from a blank one."))
    return sketch.flow_of(found), found.left_out


def _checked(found: Sketch) -> Sketch:
    sketch.flow_of(found)
    return found

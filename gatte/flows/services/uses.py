"""What the published bot refers to, and so cannot do without."""

from collections.abc import Iterator

from django.db.models import Model
from django.utils.translation import gettext as _

from balcao.core.text.normalising import fold
from gatte.contacts.models import CustomField
from gatte.flows.models import Connection, FlowFile
from gatte.flows.rules.definition import Book, Call, HandOver, OpenTicket, Say, Step
from gatte.flows.rules.program import Flow
from gatte.flows.services import fields, versions
from gatte.sales.models import Calendar
from gatte.teams.models import Team


def why_it_stays(record: Model) -> str:
    cause = _("The published bot uses it, in: %(places)s. Change the bot first.")
    return cause % {"places": ", ".join(found)} if (found := places(record)) else ""


def places(record: Model) -> list[str]:
    if isinstance(record, CustomField):
        return [
            flow.title
            for flow in versions.current().flows.values()
            if any(field == record for _ask, field in fields.filled(flow, record.record))
        ]
    if not isinstance(record, Calendar | Connection | FlowFile | Team):
        return []
    bot, name = versions.current(), fold(record.name)
    # A flow that is off must still be fit to publish.
    flows = [Flow(*each) for each in bot.definition.flows.items()]
    found = [
        flow.title
        for flow in flows
        if any(
            name == fold(each or "") for node in flow.nodes for each in _names(node.step, record)
        )
    ]
    if isinstance(record, Team) and name in [fold(each.team or "") for each in bot.menu]:
        found.append(_("Menu"))
    return found


def _names(step: Step, like: Model) -> Iterator[str | None]:
    """Of the records of one kind that a step uses."""
    match step, like:
        case Call() as call, Connection():
            yield call.call
        case Say() as say, FlowFile():
            yield say.file
        case Book() as book, Calendar():
            yield from book.calendars
        case (HandOver() | OpenTicket()) as sent, Team():
            yield sent.team

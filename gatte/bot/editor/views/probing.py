"""Making one look-up with sample answers, to learn the fields of its reply."""

from itertools import islice
from uuid import uuid4

from django.http import HttpResponse
from django.utils.translation import gettext as _

from balcao.core import failures
from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.text.normalising import shorten, storable
from gatte.bot.editor.rules import tree
from gatte.bot.editor.services import checks, drafts
from gatte.bot.editor.views import page
from gatte.bot.editor.views.scope import FIELDS_SEEN, look_up
from gatte.contacts.rules import taxpayer_ids
from gatte.flows.rules import replies, requests, values
from gatte.flows.rules.definition import Call
from gatte.flows.services import lookups

MOST_FIELDS = 60
MOST_LOOK_UPS = 20


@pages.action(page.EDIT)
def probe(request: StaffRequest) -> HttpResponse:
    place = request.POST.get("place", "")
    document = drafts.as_seen(request.user, request.POST.get("seen", "")).document
    step = dict(tree.steps_of(document, tree.flow_of(place))).get(place, {})
    errors = (each.place for each in checks.of(document).errors)
    if "call" not in step or any(f"{each}.".startswith(f"{place}.") for each in errors):
        raise Invalid(_("Fix this card's errors to try its look-up."))
    call = Call.model_validate({"save": "reply", **step})
    try:
        asked = requests.build(call, lambda path: _sample(request.POST.get(f"sample-{path}", "")))
        reply = lookups.ask(call.call, asked, str(uuid4()))
    except values.Missing:
        raise Invalid(_("Fill in a sample of each value.")) from None
    except lookups.Failed as failure:
        raise Invalid(failures.told(str(failure))) from None
    usable = (
        (name, value)
        for name, value in replies.fields(reply)
        if values.PATH.fullmatch(f"reply.{name}") and not isinstance(value, dict | list)
    )
    found = dict(islice(usable, MOST_FIELDS))
    # Only the names are kept: the values may be a real person's.
    seen = [*request.session.get(FIELDS_SEEN, {}).items(), (look_up(step), list(found))]
    request.session[FIELDS_SEEN] = dict(seen[-MOST_LOOK_UPS:])
    shown = [(name, shorten(values.of_plain(value).shown, 80)) for name, value in found.items()]
    return page.redrawn(request, open=place, probed={"fields": shown})


def _sample(typed: str) -> values.Value:
    """A CPF or CNPJ goes without its punctuation, as a customer's answer would."""
    text = storable(typed).strip()
    return values.of_plain(taxpayer_ids.read(text) or text)

"""The form of each card. Nothing in one is required, since a draft is stored as it is typed."""

from django.http import QueryDict

from gatte.bot.editor.rules import tree
from gatte.bot.editor.views.forms import conditions, menu, steps
from gatte.bot.editor.views.forms.base import CardForm
from gatte.bot.editor.views.scope import Scope

FORMS: dict[str, type[CardForm]] = {
    "option": menu.OptionForm,
    "flow": menu.FlowForm,
    "say": steps.SayForm,
    "ask": steps.AskForm,
    "if": conditions.IfForm,
    "call": steps.CallForm,
    "book": steps.BookForm,
    "verify": CardForm,
    "open_ticket": steps.TicketForm,
    "save_lead": CardForm,
    "label": steps.LabelForm,
    "hand_over": steps.HandOverForm,
    "offer": steps.OfferForm,
    "start": steps.StartForm,
}


def at(scope: Scope, place: str, posted: QueryDict | None = None) -> CardForm:
    """Raises Gone."""
    sort, part = tree.sort_of(place), tree.at(scope.document, place)
    return FORMS[tree.kind_of(part) if sort == "step" else sort](scope, place, posted)

"""The forms of the steps, but for the condition's."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gatte.bot.editor.rules import bodies, naming
from gatte.bot.editor.rules.tree import Part
from gatte.bot.editor.views import words
from gatte.bot.editor.views.forms.base import CardForm, Lines, Pick, Picks, Text, Tick, named
from gatte.flows.rules import stock, values
from gatte.flows.rules.definition import Type
from gatte.tickets.models import Ticket


class SayForm(CardForm):
    needed = ("say",)

    say = Text(_("Message"), rows=3, fills=True)
    file = Pick(_("File to send with it"), adds=("flowfile",))

    def prepare(self) -> None:
        self.list_in("file", named(self.scope.lists.files), gettext("No file"))

    def summary(self) -> str:
        return " · ".join(filter(None, (self.part["say"], self.part.get("file"))))


class AskForm(CardForm):
    needed = ("text",)
    usual = {"type": Type.TEXT.value}

    text = Text(_("Question"), rows=2, fills=True)
    label = Text(
        _("Name of the answer"),
        _("Staff see it beside the answer, and later steps use it."),
        example=_("Health plan"),
    )
    type = Pick(_("Kind of answer"), choices=((t.value, said) for t, said in words.TYPES.items()))
    options = Lines(_("Options"), _("One a line."), rows=3, when="choice")
    optional = Tick(_("The customer may skip it"))
    default = Text(_("Answer to use when it is skipped"), when="default")
    keep = Tick(_("Keep it on the contact, and do not ask again"), when="keepable")
    retry = Text(
        _("What to say after an answer that does not fit"),
        _("Optional. The bot has words of its own for each kind of answer."),
        rows=1,
        fills=True,
    )

    def written(self, typed: Part) -> Part:
        kind = typed["type"] = typed["type"] or Type.TEXT.value
        has_default = typed["optional"] and kind in (Type.TEXT, Type.CHOICE)
        return typed | {
            "ask": self._slot(typed["label"]),
            "options": typed["options"] if kind == Type.CHOICE else None,
            "default": typed["default"] if has_default else None,
            "keep": typed["keep"] and kind != Type.FILE,
        }

    def summary(self) -> str:
        return str(self.part["text"])

    def _slot(self, label: str) -> str:
        """It follows the label until it is published: stored answers go by that name."""
        slot, document = str(self.part["ask"]), self.scope.document
        published = (self.scope.original, stock.document())
        is_published = any(slot in naming.defined(each, self.flow_name) for each in published)
        is_shared = naming.defined(document, self.flow_name).count(slot) > 1
        if slot and (is_published or is_shared or label in ("", self.part.get("label"))):
            return slot
        new = naming.for_value(document, self.flow_name, label, naming.ANSWER, own=slot)
        naming.rename(document, self.flow_name, slot, new)
        return new


class CallForm(CardForm):
    needed = ("call",)
    usual = {"method": "GET"}

    call = Pick(_("System"), adds=("connection",))
    path = Text(
        _("Path to look up"),
        _("The end of the address, as the system's maker gives it."),
        fills=True,
        example="/pacientes/{cpf}",
    )
    method = Pick(
        _("Kind of request"),
        choices=(("GET", _("Only reads (GET)")), ("POST", _("Sends data (POST)"))),
    )
    body = Text(
        _("Data to send"),
        _("One field a line: its name, =, and its value."),
        rows=3,
        fills=True,
        when="post",
        example="cpf = {cpf}",
    )
    save = Text(_("Name of the reply"), _("Later steps use its fields by this name."))
    optional = Tick(
        _("Go on when nothing is found"),
        _("Add a condition after it. Otherwise the bot apologises and offers a person."),
    )

    def read(self) -> Part:
        return super().read() | {"body": bodies.lines_of(self.part.get("body") or {})}

    def prepare(self) -> None:
        self.list_in("call", named(self.scope.lists.connections), gettext("Choose…"))

    def written(self, typed: Part) -> Part:
        path, method = typed["path"], typed["method"] or "GET"
        is_same = typed["body"] == self.initial["body"]
        body = self.part.get("body") if is_same else bodies.body_of(typed["body"])
        lacks_slash = path and not path.startswith(("/", "?")) and "://" not in path
        return typed | {
            "path": f"/{path}" if lacks_slash else path,
            "method": method,
            "body": body if method == "POST" else None,
            "save": self._reply(typed["save"]),
        }

    def summary(self) -> str:
        asked = f"{self.part['call']} {self.part.get('path', '')}".strip()
        return f"{asked} → {{{self.part['save']}}}" if asked and "save" in self.part else asked

    def samples(self) -> dict[str, str]:
        """What must be typed to try it, by path."""
        paths = values.named([self.part.get("path"), self.part.get("body")])
        return {path: self.scope.label(self.flow_name, path) for path in paths}

    def _reply(self, typed: str) -> str:
        old, document = str(self.part.get("save", "")), self.scope.document
        if typed in ("", old):
            used = (path.partition(".")[0] for path in naming.used(document, self.flow_name))
            return old if typed or old in used else ""
        new = naming.for_value(document, self.flow_name, typed, naming.REPLY, own=old)
        if naming.defined(document, self.flow_name).count(old) == 1:
            naming.rename(document, self.flow_name, old, new)
        return new


class BookForm(CardForm):
    calendar = Picks(
        _("Calendars to book in"),
        _("With several, the customer picks one. With none, it books a demo."),
        adds=("calendar",),
    )
    text = Text(
        _("Question to pick among them"),
        _("Optional."),
        rows=1,
        fills=True,
        example=_("Who would you like to see?"),
    )

    def prepare(self) -> None:
        self.list_in("calendar", named(self.scope.lists.calendars))

    def written(self, typed: Part) -> Part:
        is_same = {*typed["calendar"]} == {*self.initial["calendar"]}
        return typed | ({"calendar": self.part.get("calendar")} if is_same else {})

    def summary(self) -> str:
        return self.shown("calendar") or gettext("In the demos' calendar")


class HandOverForm(CardForm):
    team = Pick(_("Team"), adds=("team",))

    def prepare(self) -> None:
        self.list_in("team", named(self.scope.lists.teams), gettext("Any agent"))

    def summary(self) -> str:
        return self.shown("team") or gettext("Any agent")


class TicketForm(HandOverForm):
    field_order = ("description", "priority", "team")

    description = Text(
        _("Description"), _("Optional. Left empty, it is made of the answers."), rows=2, fills=True
    )
    priority = Pick(
        _("Priority"), choices=(("", _("Let the bot decide")), *Ticket.Priority.choices)
    )

    def summary(self) -> str:
        return " · ".join(filter(None, map(self.shown, self.fields)))


class LabelForm(CardForm):
    needed = ("label",)

    label = Text(_("Label"), _("Pick one, or type a new one."))

    def prepare(self) -> None:
        self.suggest("label", self.scope.lists.labels)

    def summary(self) -> str:
        return str(self.part["label"])


class OfferForm(CardForm):
    needed = ("flow",)

    flow = Pick(_("Flow"))

    def prepare(self) -> None:
        titles = [(name, self.scope.title(name)) for name in self.scope.document["flows"]]
        self.list_in("flow", titles, gettext("Choose…"))

    def summary(self) -> str:
        return self.shown("flow")


class StartForm(OfferForm):
    text = Text(_("What to say first"), _("Optional."), rows=2, fills=True)

"""A menu option's form, and a flow's own."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from balcao.core.text.normalising import fold
from gatte.bot.editor.rules.tree import Part
from gatte.bot.editor.views import words
from gatte.bot.editor.views.forms.base import CardForm, Lines, Pick, Text, Tick

TARGETS = ("flow", "article", "team", "action")


class OptionForm(CardForm):
    needed = ("label",)

    label = Text(_("Text in the menu"), fills=True)
    target = Pick(_("Leads to"), adds=("article", "team"))

    def read(self) -> Part:
        targets = (f"{key}:{self.part[key]}" for key in TARGETS if self.part.get(key))
        return {"label": self.part["label"], "target": next(targets, "")}

    def prepare(self) -> None:
        lists, flows = self.scope.lists, self.scope.document["flows"]
        groups = (
            ("flow", gettext("Flow: %s"), {name: self.scope.title(name) for name in flows}),
            ("action", "%s", words.ACTIONS),
            ("team", gettext("Team: %s"), {name: name for name in lists.teams}),
            ("article", gettext("Article: %s"), lists.articles),
        )
        choices = [
            (f"{key}:{name}", wording % title)
            for key, wording, titles in groups
            for name, title in titles.items()
        ]
        # A target that is gone is worded like the others, and not as its key.
        key, _colon, name = self.initial["target"].partition(":")
        if fold(f"{key}:{name}") not in {fold(value) for value, _label in choices}:
            choices += [
                (f"{key}:{name}", wording % name) for kind, wording, _all in groups if kind == key
            ]
        self.list_in("target", choices, gettext("Choose…"))

    def written(self, typed: Part) -> Part:
        key, _colon, name = typed["target"].partition(":")
        value = int(name[:18]) if key == "article" and name.isdecimal() else name
        return {"label": typed["label"], **{t: value if t == key else None for t in TARGETS}}

    def summary(self) -> str:
        return self.shown("target")


class FlowForm(CardForm):
    usual = {"enabled": True}

    title = Text(_("Title"))
    description = Text(
        _("What the customer wants"),
        _("One sentence. With the examples, it tells the bot when to start this flow."),
        rows=2,
        example=_("The customer wants to book a check-up."),
    )
    examples = Lines(
        _("How customers ask for it"), _("One a line. Five or more, each in other words."), rows=4
    )
    offer = Text(
        _("Question before starting"),
        _("Optional. Asked when the bot is not sure that this is what they want."),
        rows=1,
        fills=True,
    )
    enabled = Tick(_("This flow is on"))

    def summary(self) -> str:
        return str(self.part.get("description") or "; ".join(self.part.get("examples", ())))

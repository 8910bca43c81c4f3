"""A condition's form."""

import re

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gatte.bot.editor.rules import tree
from gatte.bot.editor.rules.tree import Part
from gatte.bot.editor.views import words
from gatte.bot.editor.views.forms.base import CardForm, Pick, Text
from gatte.contacts.rules import custom_values
from gatte.flows.rules.checking import FIRM

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:\.\d{3})+")
_BOUNDS = ("more_than", "less_than")


class IfForm(CardForm):
    """A reply is picked as its name and a dot, and the field that follows is typed."""

    needed = ("if",)

    value = Pick(_("Value to check"))
    field = Text(
        _("Field of the reply"),
        _("Leave it empty to check whether the look-up found anything."),
        when="reply",
    )
    test = Pick(_("Comparison"), choices=words.TESTS.items())
    equals = Text(_("Compare with"), when="equals")
    more_than = Text(_("More than"), when="more_than between")
    less_than = Text(_("Less than"), when="less_than between")

    def read(self) -> Part:
        condition = self.part["if"]
        value, _dot, field = condition["value"].partition(".")
        is_reply = value in self.scope.replies(self.place)
        operands = {
            key: custom_values.written(condition[key])
            for key in ("equals", *_BOUNDS)
            if key in condition and not isinstance(condition[key], bool)
        }
        picked = {"value": f"{value}.", "field": field} if is_reply else condition
        return {**picked, "test": _test_of(condition), "equals": "", **operands}

    def prepare(self) -> None:
        replies = self.scope.replies(self.place)
        firm = str(words.VALUES[FIRM])
        choices = [
            *((f"{name}.", gettext("Reply of the look-up “%s”") % name) for name in replies),
            *(
                (path, label)
                for path, label in self.scope.values(self.place).items()
                if path.partition(".")[0] not in replies and label != firm
            ),
        ]
        self.list_in("value", choices, gettext("Choose…"))
        self.suggest("field", (each for fields in replies.values() for each in fields))
        passed = tree.before(self.scope.document, self.place)
        self.suggest("equals", (each for step in passed for each in step.get("options", ())))

    def written(self, typed: Part) -> Part:
        value, test = typed["value"], typed["test"]
        if value.endswith("."):
            value = f"{value}{typed['field'].strip('{}').removeprefix(value)}".rstrip(".")
        condition: Part = {"value": value}
        if test in ("yes", "no"):
            condition["equals"] = test == "yes"
        elif test in ("present", "absent"):
            condition["present"] = test == "present"
        elif test == "equals" and typed["equals"]:
            is_same = typed["equals"] == self.initial["equals"]
            condition["equals"] = self.part["if"]["equals"] if is_same else typed["equals"]
        for bound in _BOUNDS:
            if test in (bound, "between"):
                condition[bound] = _number(typed[bound])
        return {"if": condition}

    def summary(self) -> str:
        given = self.initial
        if not (path := self.part["if"]["value"]):
            return ""
        if given["test"] == "between":
            sides = (f"{words.TESTS[bound]} {given[bound]}" for bound in _BOUNDS)
            return f"{{{path}}} {', '.join(sides)}"
        operand = given.get(given["test"], "") if given["test"] in self.fields else ""
        return f"{{{path}}} {words.TESTS[given['test']]} {operand}".strip()


def _test_of(condition: Part) -> str:
    if isinstance(condition.get("equals"), bool):
        return "yes" if condition["equals"] else "no"
    if "present" in condition:
        return "present" if condition["present"] else "absent"
    bounds = [bound for bound in _BOUNDS if bound in condition]
    return "between" if len(bounds) > 1 else next(iter(bounds), "equals")


def _number(typed: str) -> int | float | str:
    """As Brazilians write it. What is no number stays as it was typed, for the review to refuse."""
    plain = typed.removeprefix("R$").strip()
    number = custom_values.number(plain.replace(".", "") if _THOUSANDS.fullmatch(plain) else plain)
    return typed if number is None else number

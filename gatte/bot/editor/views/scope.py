"""A document as its cards see it: what things are called, and what a step can name."""

from dataclasses import dataclass, field
from functools import cached_property

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from gatte.bot.editor.rules import naming, tree
from gatte.bot.editor.rules.tree import MENU, Part
from gatte.bot.editor.services.lists import Lists
from gatte.bot.editor.views import words
from gatte.flows.rules import checking
from gatte.flows.rules.values import PLACEHOLDER

# The key of `Scope.tried` in a login's session.
FIELDS_SEEN = "gatte.editor.fields"

_GIVEN_BY = {"open_ticket": "ticket.", "book": "booking.", "verify": "customer."}


@dataclass(frozen=True)
class Scope:
    document: Part
    lists: Lists = field(default_factory=Lists)
    # The version that the draft began from.
    original: Part = field(default_factory=lambda: {"flows": {}})
    # The fields that each look-up's reply had when it was tried, by `look_up`.
    tried: dict[str, list[str]] = field(default_factory=dict)

    def title(self, flow: str) -> str:
        labels = (each["label"] for each in self.document[MENU] if each.get("flow") == flow)
        own = self.document["flows"].get(flow, {}).get("title")
        return str(own or next(labels, "") or flow.replace("_", " ").capitalize())

    def name_of(self, place: str) -> str:
        """Of the menu or the flow that a place is in."""
        return self.title(flow) if (flow := tree.flow_of(place)) else gettext("Menu")

    def label(self, flow: str, path: str) -> str:
        known = self._answers.get((flow, path)) or words.VALUES.get(path)
        return str(known or path.replace(".", " › "))

    def spelt(self, flow: str, text: str) -> str:
        return PLACEHOLDER.sub(lambda found: f"[{self.label(flow, found[1])}]", text)

    def marked(self, flow: str, text: str) -> SafeString:
        """With each placeholder as the name of its value."""
        pieces = enumerate(PLACEHOLDER.split(text))
        shown = (
            format_html("<mark>{}</mark>", self.label(flow, each)) if at % 2 else each
            for at, each in pieces
        )
        return format_html_join("", "{}", ((each,) for each in shown))

    def replies(self, place: str) -> dict[str, list[str]]:
        """Those saved before a step, each with the fields that were seen in it or are in use."""
        calls = [step for step in tree.before(self.document, place) if step.get("save")]
        paths = naming.used(self.document, tree.flow_of(place)) if calls else ()
        used = [path.partition(".") for path in paths]
        found = {}
        for call in calls:
            named = (rest for first, _, rest in used if first == call["save"] and rest)
            found[call["save"]] = list(dict.fromkeys([*self.tried.get(look_up(call), ()), *named]))
        return found

    def values(self, place: str) -> dict[str, str]:
        """What a card can name, by path, with the flow's own first."""
        paths = [checking.FIRM]
        if (sort := tree.sort_of(place)) != "option":
            paths = [*checking.CONTACT, *paths]
        if sort == "step":
            passed = tree.before(self.document, place)
            given = tuple(_GIVEN_BY[s["do"]] for s in passed if s.get("do") in _GIVEN_BY)
            paths = [
                *(step["ask"] for step in passed if "ask" in step),
                *(f"{name}.{each}" for name, own in self.replies(place).items() for each in own),
                *(path for path in words.VALUES if path.startswith(given)),
                *paths,
            ]
        return {path: self.label(tree.flow_of(place), path) for path in paths}

    @cached_property
    def _answers(self) -> dict[tuple[str, str], str]:
        return {
            (flow, step["ask"]): step.get("label") or step["ask"]
            for flow in self.document["flows"]
            for _, step in tree.steps_of(self.document, flow)
            if "ask" in step
        }


def look_up(call: Part) -> str:
    """The same for steps that ask the same of a system, whatever their answers are called."""
    return f"{call['call']} {PLACEHOLDER.sub('', call.get('path', ''))}"

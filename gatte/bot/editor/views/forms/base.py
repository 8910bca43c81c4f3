"""What all cards' forms share."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from balcao.core.console import pages
from balcao.core.text.normalising import fold
from gatte.bot.editor.rules import tree
from gatte.bot.editor.rules.tree import Part
from gatte.bot.editor.views import words
from gatte.bot.editor.views.scope import Scope

Choices = list[tuple[Any, Any]]


class Text(forms.CharField):
    """`fills` lets it hold placeholders. `when` names the states of its form that show it."""

    def __init__(
        self,
        label: StrOrPromise,
        help_text: StrOrPromise = "",
        *,
        rows: int = 0,
        fills: bool = False,
        when: str = "",
        example: StrOrPromise = "",
    ) -> None:
        attrs = {"data-fills": fills, "placeholder": example or False, "autocomplete": "off"}
        widget = forms.Textarea({**attrs, "rows": rows}) if rows else forms.TextInput(attrs)
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)
        self.when, self.fills = when, fills
        self.suggestions: Iterable[str] = ()

    def to_python(self, value: Any) -> Any:
        # Browsers send each line break as two characters.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Lines(Text):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line for each in super().clean(value).splitlines() if (line := each.strip())]


class Tick(forms.BooleanField):
    def __init__(
        self, label: StrOrPromise, help_text: StrOrPromise = "", *, when: str = ""
    ) -> None:
        super().__init__(label=label, help_text=help_text, required=False)
        self.when = when


class Pick(forms.ChoiceField):
    """`adds` names the models whose records it lists. Whether the pick exists is for the review."""

    def __init__(
        self,
        label: StrOrPromise,
        help_text: StrOrPromise = "",
        *,
        choices: Iterable[tuple[Any, Any]] = (),
        adds: tuple[str, ...] = (),
    ) -> None:
        super().__init__(label=label, help_text=help_text, required=False, choices=list(choices))
        self.adds = adds

    def valid_value(self, value: Any) -> bool:
        return "\x00" not in value


class Picks(Pick, forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple


class CardForm(forms.Form):
    # The keys that are stored even when empty.
    needed: tuple[str, ...] = ()
    # What a key stands for when it is left out, unless that is nothing.
    usual: Part = {}

    def __init__(self, scope: Scope, place: str, posted: QueryDict | None = None) -> None:
        self.scope, self.place, self.flow_name = scope, place, tree.flow_of(place)
        self.part: Part = tree.at(scope.document, place)
        super().__init__(posted, initial=self.read(), label_suffix="")
        self.prepare()

    def read(self) -> Part:
        """The fields' values, from the part."""
        return self.usual | self.part

    def prepare(self) -> None:
        """Fill the lists."""

    def written(self, typed: Part) -> Part:
        """The part's keys, from the fields' values."""
        return typed

    def summary(self) -> str:
        """What the closed card says. It may hold placeholders."""
        return ""

    def apply(self) -> None:
        """Raises Invalid."""
        for key, value in self.written(dict(pages.cleaned(self))).items():
            is_usual = value == self.usual[key] if key in self.usual else _is_empty(value)
            if key in self.needed or not is_usual:
                self.part[key] = value
            elif self.part.get(key) != value or value is None:
                self.part.pop(key, None)

    def facts(self) -> Iterator[tuple[str, str]]:
        """Each field that says something, in words."""
        for name, field in self.fields.items():
            if not _is_empty(value := self.initial.get(name)) or self.usual.get(name) is True:
                yield str(field.label), self.shown(name, value)

    def shown(self, name: str, value: Any = None) -> str:
        value = self.initial.get(name, "") if value is None else value
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if isinstance(value, list):
            return "; ".join(value)
        choices: Any = getattr(self.fields[name], "choices", ())
        return str(dict(choices).get(value, value)) if value else ""

    def insertable(self) -> dict[str, str]:
        found = self.scope.values(self.place)
        return {path: label for path, label in found.items() if path not in words.TRUTHS}

    def list_in(self, name: str, choices: Choices, empty: str | None = None) -> None:
        """A pick that is no longer on the list stays picked, so that saving does not drop it."""
        listed = {value for value, _label in choices}
        folded = {fold(value): value for value in listed}
        given = _as_list(self.initial.get(name) or [])
        picked = [each if each in listed else folded.get(fold(each), each) for each in given]
        gone = named(each for each in picked if each not in listed)
        self.initial[name] = picked if isinstance(self.fields[name], Picks) else "".join(picked)
        field: Any = self.fields[name]
        field.choices = [*([] if empty is None else [("", empty)]), *gone, *choices]

    def suggest(self, name: str, suggestions: Iterable[str]) -> None:
        field: Any = self.fields[name]
        field.suggestions = list(dict.fromkeys(suggestions))
        field.widget.attrs["list"] = f"suggested-{name}"


def named(names: Iterable[str]) -> Choices:
    return [(name, name) for name in names]


def _as_list(given: str | list[str]) -> list[str]:
    return [given] if isinstance(given, str) else given


def _is_empty(value: object) -> bool:
    return value is None or value is False or value in ("", [], {})

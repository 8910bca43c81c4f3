"""What the consulting pages post."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from balcao.core.console import pages
from balcao.core.errors import Invalid
from consultor.models import Card, Evidence
from consultor.services import tracking

LARGEST_ID = 2**31 - 1
# An option of a card's measure: the answer's id, the figure's name and the line's names.
FIGURE = TypeAdapter(tuple[int, str, tuple[str, ...]])


class EditForm(forms.Form):
    """Posted with `was-<field>` beside each field: the value that the page showed."""

    def changes(self) -> dict[str, Any]:
        """Only what this person changed, so that a colleague's edit of another field stays."""
        return {
            name: value
            for name, value in pages.cleaned(self).items()
            if self.data.get(name) != self.data.get(f"was-{name}")
        }


class SessionForm(EditForm):
    company = forms.CharField(required=False, max_length=200)
    sector = forms.CharField(required=False)


class CardForm(EditForm):
    title = forms.CharField(required=False, max_length=200)
    description = forms.CharField(required=False, max_length=10_000)
    owner = forms.CharField(required=False, max_length=120)
    due = forms.DateField(required=False)

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")


class MeasuredCardForm(CardForm):
    figure = forms.CharField(required=False)
    target = forms.CharField(required=False, max_length=60)

    def changes(self) -> dict[str, Any]:
        changed = super().changes()
        values = {name: changed[name] for name in changed if name not in ("figure", "target")}
        return values if values == changed else {**values, "measure": self._choice()}

    def _choice(self) -> tracking.Choice | None:
        if not self.cleaned_data["figure"]:
            return None
        try:
            analysis, name, line = FIGURE.validate_json(self.cleaned_data["figure"])
        except ValidationError:
            raise Invalid(_("Choose the figure that is the baseline."), field="figure") from None
        return tracking.Choice(analysis, self.cleaned_data["target"], name, line)


class DropForm(forms.Form):
    state = forms.ChoiceField(choices=Card.State.choices)
    before = forms.IntegerField(required=False)
    after = forms.IntegerField(required=False)


class MoveForm(forms.Form):
    name = forms.CharField()


class SwitchForm(forms.Form):
    on = forms.TypedChoiceField(choices=[("yes", ""), ("no", "")], coerce="yes".__eq__)


class MemberForm(SwitchForm):
    user = forms.IntegerField(min_value=1, max_value=LARGEST_ID)


class ConfirmForm(forms.Form):
    confirm = forms.BooleanField()


class AskForm(forms.Form):
    what = forms.CharField()
    subject = forms.CharField(required=False, max_length=80)


class QuestionForm(forms.Form):
    question = forms.CharField(max_length=1000)


class NewItemForm(forms.Form):
    text = forms.CharField(max_length=10_000)
    kind = forms.ChoiceField(choices=Evidence.Kind.choices)
    subject = forms.CharField(required=False, max_length=120)


class ItemForm(EditForm):
    text = forms.CharField(required=False, max_length=10_000)
    kind = forms.ChoiceField(required=False, choices=Evidence.Kind.choices)
    subject = forms.CharField(required=False, max_length=120)
    label = forms.CharField(required=False, max_length=200)
    owner = forms.CharField(required=False, max_length=120)
    due = forms.DateField(required=False)
    about = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    position = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)

    def changes(self) -> dict[str, Any]:
        """An item cannot do without a kind, nor a step without a position."""
        given = super().changes().items()
        return {name: value for name, value in given if value or name not in ("kind", "position")}


class CheckInForm(forms.Form):
    at = forms.DateTimeField()
    topic = forms.CharField(required=False, max_length=200)


class TextForm(forms.Form):
    markdown = forms.CharField(required=False)
    base = forms.IntegerField()


class VersionForm(forms.Form):
    version = forms.IntegerField(min_value=1, max_value=LARGEST_ID)

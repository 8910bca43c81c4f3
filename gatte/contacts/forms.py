"""A firm's own fields in a form, for the records' pages and the inbox alike."""

from typing import Any

from django import forms
from django.db.models import Model
from django.utils.translation import gettext as _
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextInputWidget

from balcao.core.errors import Invalid
from gatte.contacts.models import CustomField
from gatte.contacts.rules import custom_values
from gatte.contacts.rules.custom_values import Value
from gatte.contacts.services import custom_fields
from gatte.contacts.services.custom_fields import Kind


class CustomInput(forms.Field):
    """It carries the value that its user saw, so that only what they change is saved."""

    def __init__(self, definition: CustomField, record: Any, *, is_styled: bool) -> None:
        self.definition = definition
        self.present = record.custom_fields.get(definition.key) if record else None
        super().__init__(
            label=definition.name,
            required=False,
            initial="" if self.present is None else custom_values.written(self.present),
            show_hidden_initial=True,
            widget=self._widget(is_styled),
        )

    def clean(self, value: Any) -> Value | None:
        try:
            return custom_fields.read(self.definition, value, self.present)
        except Invalid as refusal:
            raise forms.ValidationError(refusal.reason) from None

    def _widget(self, is_styled: bool) -> Any:
        kind = self.definition.kind
        choices = [(each, each) for each in custom_fields.offered(self.definition, self.present)]
        if kind == Kind.BOOLEAN:
            choices = [("True", _("Yes")), ("False", _("No"))]
        if kind in (Kind.CHOICE, Kind.BOOLEAN):
            select = UnfoldAdminSelectWidget if is_styled else forms.Select
            return select(choices=[("", "—"), *choices])
        # A box for numbers would send what it cannot read as a blank, and so clear the value.
        hints = {Kind.NUMBER: {"inputmode": "decimal"}, Kind.DATE: {"type": "date"}}
        return (UnfoldAdminTextInputWidget if is_styled else forms.TextInput)(hints.get(Kind(kind)))


def inputs(model: type[Model], record: Any, *, is_styled: bool = True) -> dict[str, forms.Field]:
    return {
        f"custom_{each.pk}": CustomInput(each, record, is_styled=is_styled)
        for each in custom_fields.of(model)
    }


def changes(form: forms.BaseForm) -> custom_fields.Changes:
    """Of a valid form."""
    return {
        field.definition.key: form.cleaned_data[name]
        for name, field in form.fields.items()
        if isinstance(field, CustomInput) and name in form.changed_data and name in form.data
    }

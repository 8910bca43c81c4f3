"""What every record's form needs."""

from typing import Any

from django import forms
from unfold.widgets import UnfoldAdminTextInputWidget

from balcao.core.errors import Refusal


class LinesField(forms.CharField):
    """Browsers send CRLF, which would count as an edit and reach the customer."""

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and text.replace("\r\n", "\n")


class MomentField(forms.DateTimeField):
    """The browser's own picker, read in the company's zone."""

    def __init__(self, **options: Any) -> None:
        options["widget"] = UnfoldAdminTextInputWidget({"type": "datetime-local"})
        super().__init__(**options)


def report(form: forms.BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.reason)


def watchful(form: type[Any], refusal: Refusal | None) -> type[Any]:
    """A form that counts as changed only what its user changed, and shows a service's refusal.

    Django compares a submission with the record as it is now, so a field that a colleague set
    meanwhile would be put back. Hidden inputs carry what the user saw instead.
    """

    class Watchful(form):  # type: ignore[misc]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            for name, field in self.fields.items():
                is_carried = not self.is_bound or self.add_initial_prefix(name) in self.data
                is_plain = name in {each.name for each in self.instance._meta.concrete_fields}
                is_watched = field.show_hidden_initial or (is_plain and name != "password")
                field.show_hidden_initial = is_carried and is_watched

        def full_clean(self) -> None:
            super().full_clean()
            if refusal is not None:
                report(self, refusal)

    return Watchful

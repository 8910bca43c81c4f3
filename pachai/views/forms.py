"""What the pages post."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from pachai.models import Membership, Product
from pachai.services import findings

NAME_CHARACTERS = 200
CONTEXT_CHARACTERS = 20_000
VERDICT_CHARACTERS = 4_000


class Text(forms.CharField):
    """Its errors name it, since a toast shows them away from the field."""

    def to_python(self, value: Any) -> str:
        # Browsers send each line break as two characters.
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except forms.ValidationError as error:
            raise forms.ValidationError(f"{self.label}: {error.messages[0]}") from error


class ProductForm(forms.Form):
    name = Text(label=_("Name"), max_length=NAME_CHARACTERS)
    context = Text(label=_("Context"), max_length=CONTEXT_CHARACTERS, required=False)


class DiscussionForm(forms.Form):
    name = Text(label=_("Name"), max_length=NAME_CHARACTERS, required=False)

    def __init__(self, data: Any, products: QuerySet[Product]) -> None:
        super().__init__(data)
        self.fields["product"] = forms.ModelChoiceField(products, required=False)

    def clean(self) -> None:
        if not (self.cleaned_data.get("product") or self.cleaned_data.get("name")):
            self.add_error("name", _("Choose a product, or name a new one."))


class CardForm(forms.Form):
    title = Text(label=_("Title"), max_length=findings.CARD_TITLE_LENGTH, required=False)
    owner = Text(label=_("Owner"), max_length=findings.OWNER_LENGTH, required=False)
    due = forms.DateField(required=False, validators=findings.DUE_LIMITS)


class MemberForm(forms.Form):
    user = forms.ModelChoiceField(User.objects.all())
    role = forms.ChoiceField(choices=[*Membership.Role.choices, ("none", "")])


class VerdictForm(forms.Form):
    pain = Text(label=_("Pain"), max_length=VERDICT_CHARACTERS)
    value = Text(label=_("Value"), max_length=VERDICT_CHARACTERS)
    decision = Text(label=_("Decision"), max_length=VERDICT_CHARACTERS, required=False)
    notes = Text(label=_("Notes"), max_length=VERDICT_CHARACTERS, required=False)
    confirmed = forms.BooleanField(
        error_messages={"required": _("Confirm that this is what you decided.")}
    )

    def __init__(self, data: Any, product: Product) -> None:
        super().__init__(data)
        self.fields["supersedes"] = forms.ModelChoiceField(product.verdicts.all(), required=False)

"""A channel's form, in the words of its provider. No stored secret reaches the page."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminPasswordToggleWidget, UnfoldAdminTextInputWidget

from gatte.channels.contract import Setting, kinds
from gatte.channels.models import Channel


class ChannelForm(forms.ModelForm[Channel]):
    kind: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.kind = self.kind
        provider = self.instance.provider
        for name, setting in provider.settings().items():
            if not setting.is_secret:
                self.initial[name] = getattr(provider, name)
            elif self.instance.pk:
                self.fields[name].required = False
                self.fields[name].widget.attrs["placeholder"] = _(
                    "Saved. Leave it blank to keep it."
                )

    @property
    def changed_settings(self) -> dict[str, str]:
        declared = kinds()[self.kind].settings()
        return {name: self.cleaned_data[name] for name in self.changed_data if name in declared}


def for_kind(kind: str) -> type[ChannelForm]:
    fields = {name: _field(setting) for name, setting in kinds()[kind].settings().items()}
    return type("ChannelForm", (ChannelForm,), {"kind": kind, **fields})


def _field(setting: Setting) -> forms.Field:
    widget = UnfoldAdminTextInputWidget()
    if setting.is_secret:
        # Without "new-password", a browser fills in the user's own login. What was just typed
        # comes back with an error, so that it need not be fetched again.
        attributes = {"autocomplete": "new-password"}
        widget = UnfoldAdminPasswordToggleWidget(attributes, render_value=True)
    return setting.form_field(
        label=capfirst(setting.label),
        help_text=setting.hint,
        widget=widget,
        show_hidden_initial=not setting.is_secret,
    )

"""A channel's form, in the words of its provider. No stored secret reaches the page."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminPasswordToggleWidget

from gatte.channels.models import Channel


@dataclass(frozen=True)
class Setting:
    label: StrOrPromise
    hint: StrOrPromise


CONNECTION: dict[str, dict[str, Setting]] = {
    Channel.Kind.META: {
        "number": Setting(
            _("Phone number ID"),
            _("In your Meta app, under WhatsApp → API Setup. It is not the phone number."),
        ),
        "access_token": Setting(
            _("Access token"), _("A system user's token. The one under API Setup soon expires.")
        ),
        "app_secret": Setting(_("App secret"), _("Under App settings → Basic.")),
        "verify_token": Setting(
            _("Verify token"), _("Make one up and keep it: Meta asks for it with the webhook URL.")
        ),
    },
    Channel.Kind.EVOLUTION: {
        "base_url": Setting(_("Server address"), _("Such as https://evolution.example.com")),
        "number": Setting(_("Instance"), _("Its name, as Evolution's manager shows it.")),
        "access_token": Setting(_("API key"), _("The instance's own key, or the server's.")),
        "app_secret": Setting(
            _("Webhook secret"),
            _("Make up a long one and keep it: Evolution must send it with each webhook."),
        ),
    },
}


class ChannelForm(forms.ModelForm[Channel]):
    # The admin sets it on the class that it makes for each request.
    kind: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.kind = self.kind
        for name, setting in CONNECTION[self.kind].items():
            if field := self.fields.get(name):
                field.label = capfirst(setting.label)
                field.help_text, field.required = setting.hint, True
                if name in Channel.SECRETS:
                    self._conceal(name, field)

    def clean(self) -> dict[str, Any]:
        for name in Channel.SECRETS:
            if self.cleaned_data.get(name) == "":
                self.cleaned_data[name] = getattr(self.instance, name)
        return self.cleaned_data

    def _conceal(self, name: str, field: forms.Field) -> None:
        # The initial value would travel in a hidden input.
        self.initial[name] = ""
        # Without "new-password", a browser fills in the user's own login.
        attributes = {"autocomplete": "new-password"}
        if self.instance.pk:
            field.required = False
            attributes["placeholder"] = str(_("Saved. Leave it blank to keep it."))
        # What was just typed comes back with an error, so that it need not be fetched again.
        field.widget = UnfoldAdminPasswordToggleWidget(attributes, render_value=True)

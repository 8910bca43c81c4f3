"""Reading what console/composer.html posts."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.records.services import uploads
from balcao.core.turns.services.messages import Draft


class ComposerForm(forms.Form):
    text = forms.CharField(required=False)
    id = forms.CharField(required=False, max_length=255)
    file = forms.FileField(required=False)

    def clean_text(self) -> str:
        # Browsers send each line break as two characters.
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > settings.MAX_MESSAGE_CHARACTERS:
            raise forms.ValidationError(
                _("A message can have at most %(limit)s characters.")
                % {"limit": settings.MAX_MESSAGE_CHARACTERS}
            )
        return text


def read(request: StaffRequest) -> Draft:
    """Raises Invalid."""
    posted = pages.cleaned(ComposerForm(request.POST, request.FILES))
    files = [posted["file"]] if posted["file"] else []
    for file in files:
        uploads.check_size(file)
    if not posted["text"] and not files:
        raise Invalid(_("The message is empty."), field="text")
    return Draft(posted["text"], request.user, posted["id"], files)

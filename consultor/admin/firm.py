"""The firm's name, colour and logo."""

from base64 import b64encode
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import validate_image_file_extension
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.widgets import (
    UnfoldAdminColorInputWidget,
    UnfoldAdminFileFieldWidget,
    UnfoldBooleanWidget,
)

from balcao.core import confined
from balcao.core.console import columns
from balcao.core.console.admin_base import NoAdding, NoDeleting, RecordAdmin
from balcao.core.tables.values import MEGABYTE, Unreadable
from consultor.models import Firm
from consultor.rules import logos


class LogoInput(UnfoldAdminFileFieldWidget):  # type: ignore[misc]
    def is_initial(self, value: Any) -> bool:
        """Stored files have no address, so the widget must not link to one."""
        return False


class FirmForm(forms.ModelForm[Firm]):
    # An ImageField would parse the upload in the server's own process.
    logo = forms.FileField(
        label=_("New logo"),
        required=False,
        widget=LogoInput(attrs={"accept": "image/*"}),
        validators=[validate_image_file_extension],
        help_text=_("PNG or JPEG."),
    )
    remove_logo = forms.BooleanField(
        label=_("Remove the logo"), required=False, widget=UnfoldBooleanWidget
    )

    class Meta:
        widgets = {"colour": UnfoldAdminColorInputWidget}
        help_texts = {"colour": _("For decks, exports and charts. Text on it stays legible.")}

    def clean_logo(self) -> Any:
        logo = self.cleaned_data["logo"]
        if isinstance(logo, UploadedFile) and not _is_usable(logo):
            raise forms.ValidationError(
                _("Send a whole PNG or JPEG of at most %(size)s MB and %(side)s pixels a side."),
                params={"size": logos.LARGEST_MB, "side": logos.LONGEST_SIDE_PIXELS},
            )
        return logo


def _is_usable(logo: "UploadedFile[bytes]") -> bool:
    if (logo.size or 0) > logos.LARGEST_MB * MEGABYTE:
        return False
    try:
        return confined.PICTURES.run(logos.is_usable, b"".join(logo.chunks()))
    except Unreadable:
        return False


@admin.register(Firm)
class FirmAdmin(NoAdding, NoDeleting, RecordAdmin):
    form = FirmForm
    fields = ("name", "colour", "current_logo", "logo", "remove_logo")
    readonly_fields = ("current_logo",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return redirect(columns.page_of(Firm.objects.get_or_create(pk=1)[0]))

    def save_model(self, request: HttpRequest, obj: Firm, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.cleaned_data["remove_logo"] and "logo" not in request.FILES:
            obj.logo.delete()

    @admin.display(description=_("logo"))
    def current_logo(self, firm: Firm) -> str:
        # A form that failed has already put its upload on `firm`.
        logo = Firm.objects.get(pk=firm.pk).logo
        try:
            with logo.open("rb") as file:
                content = file.read()
        except (OSError, ValueError):
            return str(_("None yet. Exports and the client's link show the one that you add."))
        kind = "png" if content.startswith(b"\x89PNG") else "jpeg"
        picture = '<img src="data:image/{};base64,{}" alt="{}" style="max-height: 6rem">'
        return format_html(picture, kind, b64encode(content).decode(), _("logo"))

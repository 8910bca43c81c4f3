from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gatte.channels.contract import Provider, Setting
from gatte.channels.web import origins


def _check_origins(listed: str) -> None:
    try:
        origins.read(listed)
    except origins.Unreadable as error:
        told = _("“%(entry)s” is not a site's address, such as example.com.br.")
        raise ValidationError(told, params={"entry": str(error)}) from None


def _limit(label: StrOrPromise, default: int, hint: StrOrPromise = "", least: int = 1) -> Setting:
    whole = (
        RegexValidator(r"\A[1-9][0-9]*\Z", _("Give a whole number above zero."))
        if least
        else RegexValidator(r"\A[0-9]+\Z", _("Give a whole number."))
    )
    return Setting(label, hint, longest=6, validators=[whole], default=str(default))


@dataclass(frozen=True)
class Web(Provider):
    label = _("Web chat")
    position = 3
    summary = _(
        "One line to paste into your site, and a page of its own. It works at once, with no "
        "account anywhere. Visitors write first."
    )
    instructions = _("Paste it before </body>, on each page that should show the chat.")

    title: str = Setting(
        _("title"), _("Left blank, it is the company's name."), longest=60, default=""
    ).field()
    greeting: str = Setting(
        _("greeting"),
        _("What a visitor reads before writing."),
        longest=500,
        default="Olá! Como podemos ajudar?",
    ).field()
    colour: str = Setting(
        _("colour"),
        _("Of the launcher, the heading and the visitor's messages."),
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Give a colour such as #0b7979."))],
        default="#0b7979",
    ).field()
    allowed_origins: str = Setting(
        _("allowed sites"),
        _("Separated by commas: example.com.br, *.example.com. Left blank, any site may show it."),
        longest=2000,
        validators=[_check_origins],
        default="",
    ).field()
    messages_per_minute: str = _limit(_("messages a minute, from one visitor"), 40).field()
    visitors_per_minute: str = _limit(_("new visitors a minute, from one IP address"), 30).field()
    uploads_per_minute: str = _limit(_("files a minute, from one IP address"), 10).field()
    max_file_mb: str = _limit(
        _("largest file, in MB"), 10, _("With 0, visitors cannot send files."), least=0
    ).field()
    upload_mb_per_day: str = _limit(_("MB of files in 24 hours, from all visitors"), 1000).field()

    @property
    def number(self) -> str:
        return self.title


PROVIDER = Web

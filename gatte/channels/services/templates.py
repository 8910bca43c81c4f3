"""A channel's approved templates. These call the provider, so no transaction may be open.

Whoever writes the draft that `fill` returns, as an agent or as the bot, sends the template.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.core.cache import cache
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from balcao.core import failures
from balcao.core.errors import Conflict, Invalid
from balcao.core.text.normalising import storable
from balcao.core.turns.services.messages import Draft
from gatte.channels.models import Channel
from gatte.channels.rules import contents
from gatte.channels.rules.templates import LIMITS, Filled, Place, Template
from gatte.channels.rules.values import Failure, Kind
from gatte.channels.services import connections, files

# Meta limits the calls that list them, and a campaign fills in one for each contact.
KEEP_SECONDS = 300
MOST_PAGES = 60
FILES = {
    Kind.IMAGE: gettext_lazy("This template needs a picture."),
    Kind.VIDEO: gettext_lazy("This template needs an MP4 video."),
    Kind.DOCUMENT: gettext_lazy("This template needs a document, such as a PDF."),
}


def listed(channel: Channel) -> list[Template]:
    """As the provider has them now, by name. Raises Conflict."""
    cursor = ""
    found: list[Template] = []
    try:
        for _page in range(MOST_PAGES):
            request = channel.provider.templates(cursor)
            if isinstance(request, Failure):
                raise connections.Failed(request)
            wire = channel.remote
            page, cursor = wire.listed(connections.call(wire, request))
            found += page
            if not cursor:
                break
    except connections.Failed as error:
        told = _("The templates could not be listed. %(cause)s")
        raise Conflict(told % {"cause": failures.told(str(error))}) from None
    found.sort(key=lambda each: (each.name, each.language))
    cache.set(_key(channel), found, KEEP_SECONDS)
    return found


def find(channel: Channel, name: str, language: str = "") -> Template:
    """With no language: the template's only one, or else the channel's."""

    def among(known: Sequence[Template]) -> list[Template]:
        return [each for each in known if each.name == name and language in ("", each.language)]

    found = among(cache.get(_key(channel), ())) or among(listed(channel))
    if len(found) > 1:
        found = [each for each in found if each.language == channel.provider.language] or found
    if not found:
        raise Invalid(
            _("The channel has no approved template “%(name)s”.")
            % {"name": f"{name} {language}".strip()},
            field="template",
        )
    if len(found) > 1:
        raise Invalid(
            _("Choose the template's language: %(languages)s.")
            % {"languages": ", ".join(each.language for each in found)},
            field="template",
        )
    return found[0]


def fill(channel: Channel, template: Template, given: Mapping[str, str], draft: Draft) -> Draft:
    """The draft, with the template and the text that it will show. `given` is by variable's key."""
    if template.unsupported:
        told = _("Balcão cannot fill in this template, which has a part of the kind “%(kind)s”.")
        raise Invalid(told % {"kind": template.unsupported}, field="template")
    filled = worded(channel, template, given, draft)
    _check_file(channel, template, draft)
    return filled


def worded(channel: Channel, template: Template, given: Mapping[str, str], draft: Draft) -> Draft:
    """As `fill`, for a template that was checked before and whose file is kept elsewhere."""
    values = _values(template, given)
    filled = Filled(
        name=template.name,
        language=template.language,
        values=tuple((each, values[each.key]) for each in template.variables),
        file=template.file,
        channel=channel.pk,
    )
    return replace(draft, text=template.shown(values)).carrying(filled.as_payload())


def _values(template: Template, given: Mapping[str, str]) -> dict[str, str]:
    values = {
        each.key: each.fitted(storable(given.get(each.key, ""))) for each in template.variables
    }
    if stray := sorted(given.keys() - values.keys()):
        told = _("The template does not have these variables: %(keys)s.")
        raise Invalid(told % {"keys": ", ".join(stray)}, field="template")
    if missing := [key for key, value in values.items() if not value]:
        told = _("Fill in these variables: %(keys)s.")
        raise Invalid(told % {"keys": ", ".join(missing)}, field="template")
    for place, limit in LIMITS.items():
        if (length := len(template.part(place, values))) > limit:
            told = (
                _("Filled in, the header has %(length)d characters. WhatsApp takes %(limit)d.")
                if place is Place.HEADER
                else _("Filled in, the text has %(length)d characters. WhatsApp takes %(limit)d.")
            )
            raise Invalid(told % {"length": length, "limit": limit}, field="template")
    return values


def _check_file(channel: Channel, template: Template, draft: Draft) -> None:
    kinds = [contents.sent_as(files.sent_type(channel, each), 0) for each in draft.files]
    if template.file and kinds != [template.file]:
        raise Invalid(FILES[template.file], field="file")
    if kinds and not template.file:
        raise Invalid(_("This template has no place for a file."), field="file")


def _key(channel: Channel) -> str:
    return f"templates:{channel.path}"

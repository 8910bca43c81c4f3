"""Importing and exporting the draft as YAML."""

from django.http import HttpResponse
from django.template.defaultfilters import filesizeformat
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.text.normalising import shorten, storable
from gatte.bot.editor.rules import blanks, files
from gatte.bot.editor.rules.files import Fault
from gatte.bot.editor.rules.tree import Part
from gatte.bot.editor.services import drafts
from gatte.bot.editor.views import history, page
from gatte.bot.editor.views.page import EDIT

MOST_PROBLEMS = 10
CAUSES = {
    Fault.TOO_LARGE: _("A file can have at most %(limit)s."),
    Fault.NOT_TEXT: _("This is not a text file. Send one that was exported from the editor."),
    Fault.SYNTAX: _("This is not valid YAML: “%(text)s”. Check its indentation and quotes."),
    Fault.SPACING: _("Replace this line's tabs and no-break spaces with plain spaces."),
    Fault.REPEATED: _("The key “%(text)s” is repeated."),
    Fault.TAG: _("Tags such as “%(text)s” are not read."),
    Fault.BRACES: _("Put in quotes a text that has braces or commas."),
    Fault.TOO_DEEP: _("Branches are nested too deeply."),
    Fault.UNFOLDS: _("With its aliases written out, the file is larger than %(limit)s."),
    Fault.NOT_A_BOT: _("This file has no “menu” and no “flows”."),
}


@pages.page(EDIT)
def export(request: StaffRequest) -> HttpResponse:
    """The draft, or the `version` with that id."""
    version = request.GET.get("version")
    document = history.document_of(version) if version else drafts.of(request.user).document
    headers = {"Content-Disposition": content_disposition_header(True, "bot.yaml")}
    return HttpResponse(files.dump(document), "application/yaml; charset=utf-8", headers=headers)


@pages.action(EDIT)
def load(request: StaffRequest) -> HttpResponse:
    if (file := request.FILES.get("file")) is None:
        raise Invalid(gettext("Choose a file."))
    drafts.replace(request.user, _document(file.read(files.MOST_BYTES + 1)))
    news = gettext("The file is now your draft. Nothing is published yet.")
    return page.redrawn(request, flow="", news=news)


def _document(data: bytes) -> Part:
    """A team or a connection that this installation lacks is no fault here: its card says so."""
    try:
        loaded = files.load(data)
        return blanks.tidied(loaded.document)
    except files.Unreadable as error:
        details = {
            "limit": filesizeformat(files.MOST_BYTES),
            "text": shorten(storable(error.excerpt), 80),
        }
        raise Invalid(_on_line(error.line, CAUSES[error.fault] % details)) from None
    except blanks.Misshapen as error:
        found = sorted(error.problems, key=lambda each: loaded.line_of(each.place))
        causes = (
            (each.place, each.worded(gettext(each.fault.value)).cause)
            for each in found[:MOST_PROBLEMS]
        )
        lines = (
            _on_line(loaded.line_of(place), f"{place.rpartition('.')[2]}: {cause}")
            for place, cause in causes
        )
        raise Invalid("\n".join(lines)) from None


def _on_line(line: int, cause: str) -> str:
    return gettext("Line %(line)s. %(cause)s") % {"line": line, "cause": cause} if line else cause

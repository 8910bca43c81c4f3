"""Where a citation leads: an item, beside the words or the rows that it came from."""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Conflict
from balcao.core.turns.views import live, transcripts
from consultor.models import Analysis, Evidence
from consultor.rules import restating
from consultor.services import results, upkeep
from consultor.views import access, findings
from consultor.views import results as analysis_pages

REGIONS = {name: f"consultor/evidence/{name}.html" for name in ("panel", "source")}


@pages.page(access.VIEW, "consultor.view_evidence")
def page(request: StaffRequest, pk: int) -> HttpResponse:
    """For a computed row, `figure` is the index of the one whose rows are shown."""
    if not Evidence.objects.filter(pk=pk).exists():
        gone = pages.show(request, "consultor/evidence/gone.html", {"title": _("Evidence")})
        gone.status_code = HTTPStatus.NOT_FOUND
        return gone
    row = access.evidence(request, pk)
    context = {
        "title": _("Evidence"),
        "session": row.session,
        "row": row,
        "line": findings.Line(row),
        **findings.choices(row.session),
        "is_alone": True,
    }
    if told := results.told(row):
        context |= {**_computed(request, told[0]), "later": told[1:]}
    elif source := row.minutes or row.message:
        context["passage"] = _passage(row.quote or row.text, source.said)
    return live.show(request, "consultor/evidence/page.html", context, regions=REGIONS)


def _passage(quote: str, text: str) -> tuple[str, str, str]:
    """What stands before the quotation, the quotation, and what follows it."""
    found = restating.find(quote, text)
    return (text[: found.start()], found[0], text[found.end() :]) if found else (text, "", "")


def _computed(request: StaffRequest, analysis: Analysis) -> dict[str, Any]:
    figures = results.figures(analysis.as_result)
    chosen = transcripts.cursor(request, "figure")
    if chosen is None:
        # A citation of the whole finding opens the figure that it leads with.
        places = enumerate(restating.find(each[2], analysis.headline) for each in figures)
        chosen = min(((at.start(), n) for n, at in places if at), default=(0, 0))[1]
    context: dict[str, Any] = {"analysis": analysis, "figures": figures, "chosen": chosen}
    if analysis.dataset is None:
        context["stated"] = upkeep.behind(analysis)
    elif not 0 <= chosen < len(figures):
        context["trouble"] = _("This analysis has no such figure.")
    # Finding the rows reads the file, which is too much for a poll.
    elif request.htmx.trigger != live.POLLER:
        try:
            context |= analysis_pages.rows_of(request, analysis, figures[chosen][0])
        except Conflict as refusal:
            context["trouble"] = refusal.reason
    return context

"""An analysis's pages: its result, and the source rows behind each part of it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.turns.views import live, transcripts
from consultor.models import Analysis
from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Label, Result, Unit
from consultor.services import analyses, results
from consultor.views import access, data, forms, mapping_form, pictures

VIEW = "consultor.view_analysis"
TABLE_PAGE, ROWS_PAGE, CHAT_LINES = 25, 50, 8
# What a title says of the bars that were left off the whole chart.
_CUT = re.compile(r" \(\d+ de [\d.]+\)$")


@pages.action("consultor.add_analysis")
def start(request: StaffRequest, pk: int) -> HttpResponse:
    """`replaces` names an analysis whose mapping this one corrects."""
    dataset, replaces = access.dataset(request, pk), request.POST.get("replaces", "")
    with transaction.atomic():
        asked = mapping_form.read(request.POST)
        analysis = analyses.start(dataset.session, request.user, asked, dataset)
        for other in dataset.analyses.methods().exclude(pk=analysis.pk).defer("result"):
            if str(other.pk) == replaces:
                analyses.remove(other)
    return HttpResponseClientRedirect(reverse("consultor:analysis", args=[analysis.pk]))


@pages.page(VIEW)
def page(request: StaffRequest, pk: int) -> HttpResponse:
    analysis = access.analysis(request, pk)
    asked = analysis.session.analyses.questions().filter(repeats=None, error="")
    context = {
        "title": _("Answer") if analysis.is_question else _("Analysis"),
        "session": analysis.session,
        "job": analysis,
        "analysis": analysis,
        "pairs": [] if analysis.is_question else mapping_form.pairs(analysis.as_request),
        "row": analysis.evidence,
        # A follow-up changes the session's last answer, so only that one's page invites it.
        "is_last_question": asked.values_list("pk", flat=True).last() == pk,
    }
    if analysis.state == Analysis.State.DONE:
        context |= _shown(request, analysis)
    regions = {name: f"consultor/data/{name}.html" for name in ("heading", "result", "workings")}
    return live.show(request, "consultor/data/analysis.html", context, regions=regions)


@pages.page(VIEW)
def rows(request: StaffRequest, pk: int) -> HttpResponse:
    analysis = access.analysis(request, pk)
    behind = rows_of(request, analysis, request.GET.get("key", ""))
    context = {"title": _("Analysis"), "analysis": analysis, **behind}
    return pages.show(request, "consultor/data/rows.html", context)


def rows_of(request: StaffRequest, analysis: Analysis, key: str) -> dict[str, Any]:
    number = max(transcripts.cursor(request, "page") or 1, 1)
    found = analyses.rows_behind(analysis, key, (number - 1) * ROWS_PAGE, ROWS_PAGE)
    return {
        "subject": results.openings(analysis.as_result)[key],
        "found": found,
        "page": Paginator(range(found.count), ROWS_PAGE).get_page(number),
    }


@pages.action("consultor.delete_analysis")
def remove(request: StaffRequest, pk: int) -> HttpResponse:
    analysis = access.analysis(request, pk)
    pages.cleaned(forms.ConfirmForm(request.POST))
    analyses.remove(analysis)
    workspace = reverse("consultor:workspace", args=[analysis.session_id])
    return HttpResponseClientRedirect(f"{workspace}?tab=data")


def in_chat(analysis: Analysis) -> dict[str, Any]:
    """An answer's first lines and bars."""
    result = analysis.as_result
    left_out = len(result.table[CHAT_LINES:])
    if (chart := result.chart) and chart.kind == "bar" and chart.points[CHAT_LINES:]:
        chart.points = chart.points[:CHAT_LINES]
        chart.title = _CUT.sub("", chart.title)
    return {
        **_drawn(analysis, result, range(len(result.table))[:CHAT_LINES]),
        "analysis": analysis,
        "left_out": left_out,
        "origin": results.origin(analysis),
    }


def _shown(request: StaffRequest, analysis: Analysis) -> dict[str, Any]:
    result = analysis.as_result
    page = Paginator(range(len(result.table)), TABLE_PAGE).get_page(request.GET.get("page"))
    return {
        **_drawn(analysis, result, page),
        "changes": [each for each in results.changes(analysis) if each.before != each.after],
        "page": page,
        "excluded": data.excluded_page(request, result.rows_excluded),
    }


def _drawn(analysis: Analysis, result: Result, lines: Iterable[int]) -> dict[str, Any]:
    rows = reverse("consultor:analysis-rows", args=[analysis.pk])
    names = result.column_labels or {
        name: Label(label=name, unit=Unit.TEXT) for row in result.table[:1] for name in row
    }
    if analysis.is_question and not (analysis.query["groups"] or analysis.query["grain"]):
        # Its one line would repeat the figures.
        lines = ()

    def link(key: str) -> str:
        return f"{rows}?key={quote(key, safe='')}" if analysis.dataset_id and key else ""

    def cells(number: int) -> Iterator[tuple[str, bool, str]]:
        row, key = result.table[number], result.row_keys[number] if result.row_keys else ""
        for place, (name, each) in enumerate(names.items()):
            is_number, value = each.unit is not Unit.TEXT, row.get(name)
            own = f"{key}:{name}" if analysis.is_question and is_number and value else ""
            text = wording.shown(value, each.unit) if value else "–"
            yield text, is_number, link(own if place else key)

    return {
        "result": result,
        "figures": [
            (link(name), label, value, result.not_defined.get(name))
            for name, label, value in results.figures(result)
        ],
        "chart": pictures.chart(result.chart, link) if result.chart and result.chart.points else "",
        "headers": [(each.label, each.unit is not Unit.TEXT) for each in names.values()],
        "lines": [list(cells(number)) for number in lines],
    }

"""An analysis's pages: its result, and the source rows behind each part of it."""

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
TABLE_PAGE, ROWS_PAGE = 25, 50


@pages.action("consultor.add_analysis")
def start(request: StaffRequest, pk: int) -> HttpResponse:
    """`replaces` names an analysis whose mapping this one corrects."""
    dataset, replaces = access.dataset(request, pk), request.POST.get("replaces", "")
    with transaction.atomic():
        asked = mapping_form.read(request.POST)
        analysis = analyses.start(dataset.session, request.user, asked, dataset)
        for other in dataset.analyses.exclude(pk=analysis.pk).defer("result"):
            if str(other.pk) == replaces:
                analyses.remove(other)
    return HttpResponseClientRedirect(reverse("consultor:analysis", args=[analysis.pk]))


@pages.page(VIEW)
def page(request: StaffRequest, pk: int) -> HttpResponse:
    analysis = access.analysis(request, pk)
    context = {
        "title": _("Analysis"),
        "session": analysis.session,
        "job": analysis,
        "analysis": analysis,
        "pairs": mapping_form.pairs(analysis.as_request),
        "row": analysis.evidence,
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


def _shown(request: StaffRequest, analysis: Analysis) -> dict[str, Any]:
    result = analysis.as_result
    page = Paginator(range(len(result.table)), TABLE_PAGE).get_page(request.GET.get("page"))
    names = result.column_labels or {
        name: Label(label=name, unit=Unit.TEXT) for row in result.table[:1] for name in row
    }
    return {
        "result": result,
        "figures": [(*each, result.not_defined.get(each[0])) for each in results.figures(result)],
        "chart": _chart(analysis, result),
        "changes": [each for each in results.changes(analysis) if each.before != each.after],
        "page": page,
        "headers": [(each.label, each.unit is not Unit.TEXT) for each in names.values()],
        "lines": [_line(result, names, number) for number in page],
        "excluded": data.excluded_page(request, result.rows_excluded),
    }


def _chart(analysis: Analysis, result: Result) -> str:
    rows = reverse("consultor:analysis-rows", args=[analysis.pk])

    def link(key: str) -> str:
        return f"{rows}?key={quote(key, safe='')}" if analysis.dataset else ""

    return pictures.chart(result.chart, link) if result.chart and result.chart.points else ""


def _line(result: Result, names: dict[str, Label], number: int) -> dict[str, Any]:
    row = result.table[number]
    cells = [
        (wording.shown(row[name], each.unit) if row.get(name) else "–", each.unit is not Unit.TEXT)
        for name, each in names.items()
    ]
    return {"key": result.row_keys[number] if result.row_keys else "", "cells": cells}

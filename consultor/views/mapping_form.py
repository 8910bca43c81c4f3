"""The form that chooses a method's columns, parameters and filters, and reading it back."""

from typing import Any

from django.http import QueryDict

from balcao.core.console.pages import StaffRequest
from balcao.core.text.normalising import storable
from balcao.core.turns.views import transcripts
from consultor.models import Dataset
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.analyses.spec import Holds, Request
from consultor.rules.previews import Proposal

COLUMN, PARAM = "column-", "param-"
LONGEST_ENTRY = 1000


def summary(proposal: Proposal) -> dict[str, Any]:
    request = proposal.as_request
    return {
        "method": METHODS[request.method],
        "is_remembered": proposal.is_remembered,
        "pairs": pairs(request),
        "filters": request.filters,
        "inputs": [
            *((COLUMN + role, header) for role, header in request.columns.items()),
            *((PARAM + name, value) for name, value in request.params.items()),
        ],
    }


def pairs(request: Request) -> list[tuple[str, str]]:
    """Each column and parameter under its label."""
    method = METHODS[request.method]
    roles = {role.name: role.label for role in method.roles}
    params = {param.name: param.label for param in method.params}
    return [
        *((roles.get(role, role), header) for role, header in request.columns.items()),
        *((params.get(name, name), value) for name, value in request.params.items()),
    ]


def for_page(request: StaffRequest, dataset: Dataset) -> dict[str, Any] | None:
    preview, name = dataset.as_preview, request.GET.get("method", "")
    model = dataset.analyses.methods().filter(pk=transcripts.cursor(request, "like") or 0).first()
    if model is None and name not in METHODS:
        return None
    known = model or preview.mapping(name)
    start = known.as_request if known else Request(name)
    method = METHODS[start.method]
    roles = {role.name: (role.label, role.is_required) for role in method.roles}
    if method.takes_stage_dates:
        # A column of dates can be a stage under its own name.
        dated = (c.header for c in preview.columns if c.kind == Holds.DATE)
        unused = [header for header in dated if header not in start.columns.values()]
        roles |= {each: (each, False) for each in (*start.columns, *unused) if each not in roles}
    return {
        "method": method,
        "replaces": model,
        "roles": [
            (COLUMN + role, label, is_required, start.columns.get(role, ""))
            for role, (label, is_required) in roles.items()
        ],
        "params": [(PARAM + p.name, p, start.params.get(p.name, "")) for p in method.params],
        "filters": "\n".join(start.filters),
    }


def read(posted: QueryDict) -> Request:
    given = {name: _clean(str(posted[name])) for name in posted}

    def under(prefix: str) -> dict[str, str]:
        named = ((storable(name), value) for name, value in given.items() if value)
        return {
            name.removeprefix(prefix): value for name, value in named if name.startswith(prefix)
        }

    lines = (line for text in posted.getlist("filters") for line in text.splitlines())
    filters = tuple(filter(None, map(_clean, lines)))
    return Request(given.get("method", ""), under(COLUMN), under(PARAM), filters)


def _clean(text: str) -> str:
    return storable(text).strip()[:LONGEST_ENTRY]

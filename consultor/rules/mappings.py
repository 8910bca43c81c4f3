"""Completing a request for an analysis, and carrying one over to the next file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from balcao.core.text import prose
from balcao.core.text.normalising import fold
from consultor.rules import digests
from consultor.rules.analyses import expressions, vocabulary, wording
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.analyses.spec import Holds, Needs, Request
from consultor.rules.previews import Proposal

SCENARIOS = "what_if"


def complete(request: Request, proposal: Proposal | None, *, afresh: bool = False) -> Request:
    """With no columns given, the proposed ones; with some, only the required that are missing.

    A request that says `afresh` which rows it wants takes none of the proposal's choices of rows.
    """
    if proposal is None:
        return request
    if afresh:
        params = {name: v for name, v in proposal.params.items() if name not in {"by", "grain"}}
        proposal = proposal.model_copy(update={"params": params, "filters": []})
    if not request.columns:
        params, filters = {**proposal.params, **request.params}, request.filters or proposal.filters
        return Request(request.method, proposal.as_request.columns, params, tuple(filters))
    required = {role.name for role in METHODS[request.method].roles if role.is_required}
    taken = {fold(header) for header in request.columns.values()}
    added = {
        role: header
        for role, header in proposal.columns.items()
        if role in required and role not in request.params and fold(header) not in taken
    }
    return replace(request, columns={**added, **request.columns})


def check(request: Request, *, has_table: bool) -> None:
    """Raise Needs for what is wrong whatever the file holds."""
    method = METHODS[request.method]
    roles, params = [role.name for role in method.roles], [each.name for each in method.params]
    unknown = [name for name in request.columns if fold(name) not in roles]
    if unknown and not method.takes_stage_dates:
        message = f"“{method.title}” não usa a coluna “{unknown[0]}”. Usa: {', '.join(roles)}."
        raise Needs(message, roles=unknown)
    if unknown := [name for name in request.params if fold(name) not in params]:
        known = f"Tem: {', '.join(params)}."
        raise Needs(f"“{method.title}” não tem o parâmetro “{unknown[0]}”. {known}", params=unknown)
    if not has_table and (method.needs_table or request.columns):
        wanted = [role for role in method.roles if role.is_required] or method.roles
        labels = prose.listing([role.label for role in wanted])
        raise Needs(f"“{method.title}” precisa de uma planilha com: {labels}.")


def check_columns(request: Request, headers: Sequence[str]) -> None:
    """Raise Needs for a required role with no column, and for a name that is no header."""
    method, known = METHODS[request.method], f"A planilha tem: {', '.join(headers)}."
    given = set(map(fold, request.columns))
    if missing := [role for role in method.roles if role.is_required and role.name not in given]:
        wanted = "; ".join(f"{role.label} ({role.name})" for role in missing)
        how = vocabulary.how_to_name(missing[0].name)
        raise Needs(f"Indique a coluna de {wanted}. {known}{how}", roles=[r.name for r in missing])
    for role, text in request.columns.items():
        try:
            expressions.parse(text, headers)
        except Needs as needs:
            raise Needs(str(needs), roles=[role]) from None


def series(request: Request) -> str:
    """What makes two analyses the same measure, taken at different times."""
    columns = sorted((role, fold(header)) for role, header in request.columns.items())
    scenario = sorted(request.params.items()) if request.method == SCENARIOS else []
    if by := request.params.get("by"):
        scenario += [("by", fold(by)), ("grain", request.params.get("grain", "month"))]
    scenario += [("side", "payable")] if fold(request.params.get("side", "")) == "payable" else []
    return digests.of_value((request.method, columns, sorted(map(fold, request.filters)), scenario))


def titled(request: Request, file: str) -> Request:
    """A file's name may be all that says whether its titles are to pay or to receive."""
    side = vocabulary.side([file]) if request.method == "aging" else ""
    if side == "payable" or (side and "side" in request.params):
        return replace(request, params={**request.params, "side": side})
    return request


def unscreened(request: Request) -> Request:
    """The request, with no status or direction minded that it does not name."""
    off = {"keep_status": "todas", "reverse": "não"}
    if "direction" not in request.columns:
        off["use_direction"] = "não"
    taken = {p.name: off[p.name] for p in METHODS[request.method].params if p.name in off}
    return replace(request, params={**request.params, **taken})


def remembered(
    earlier: Iterable[tuple[Request, Sequence[str]]], headers: Sequence[str], file: str
) -> list[Proposal]:
    """The earlier requests, each given with its file's headers, that a new file can repeat."""
    present, found = set(map(fold, headers)), dict[str, Proposal]()
    for request, former in earlier:
        if _headers_used(request, former) <= present:
            # Last month's date would age this month's titles as of last month.
            dated = {p.name for p in METHODS[request.method].params if p.holds is Holds.DATE}
            params = {name: v for name, v in request.params.items() if name not in dated}
            again = titled(replace(request, params=params), file)
            found.setdefault(series(again), Proposal.of(again, is_remembered=True))
    return list(found.values())


def origin(request: Request, file: str, rows: int) -> str:
    """The file, the mapping and the parameters, in a sentence."""
    method = METHODS[request.method]
    labels = {each.name: each.label for each in method.roles}
    labels |= {each.name: each.label for each in method.params}
    labels |= {"by": "separado por", "grain": "período"}
    given = (*request.columns.items(), *request.params.items())
    parts = [
        f"{labels.get(name, name).partition(',')[0].lower()} = {value}" for name, value in given
    ]
    parts += [f"só {each}" for each in request.filters]
    source = f"Arquivo {file}, linhas usadas: {wording.number(rows)}"
    return f"{'; '.join([source if file else 'Números informados pelo cliente', *parts])}."


def _headers_used(request: Request, headers: Sequence[str]) -> set[str]:
    known, used = set(map(fold, headers)), set()
    for text in map(
        fold, (*request.columns.values(), *request.filters, request.params.get("by", ""))
    ):
        used |= {text} if text in known else {header for header in known if header in text}
    return used

"""A query as a program posts it: loosely shaped JSON, and a message for what is wrong with it."""

from collections.abc import Mapping

from pydantic import ValidationError

from balcao.core.text.normalising import shorten, storable
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries.spec import Query

LONGEST_TEXT, MOST_ENTRIES, DEEPEST = 1000, 200, 6
_LISTS = frozenset({"measures", "groups", "filters", "having"})
_CAUSES = {
    "missing": "é obrigatório",
    "too_short": "não pode ficar vazio",
    "too_long": "tem itens demais",
    "extra_forbidden": "não é um campo de consulta",
}


def read(given: object) -> Query:
    """Raises Needs, whose `params` has the field at fault."""
    try:
        return Query.model_validate(_tidy(given, "query", 0))
    except ValidationError as error:
        problem = error.errors()[0]
        path = [shorten(storable(str(part)), 40) for part in problem["loc"]] or ["query"]
        cause = _CAUSES.get(problem["type"], "tem um valor que não serve")
        if expected := problem.get("ctx", {}).get("expected"):
            cause = f"precisa ser um destes: {expected.replace(' or ', ', ')}"
        raise Needs(f"“{'.'.join(path)}” {cause}.", params=path[:1]) from None


def _tidy(value: object, name: str, depth: int) -> object:
    """A null is a field left out, one entry is a list of one, and a value may be a number."""
    size = len(value) if isinstance(value, Mapping | list) else 0
    if depth > DEEPEST or size > MOST_ENTRIES or (isinstance(value, str) and value[LONGEST_TEXT:]):
        raise Needs(f"“{shorten(storable(name), 40)}” é grande demais.")
    if name == "filters" and isinstance(value, Mapping) and "column" not in value:
        # {"UF": "PR"}, as the methods take it.
        value = [{"column": column, "value": each} for column, each in value.items()]
    if name in _LISTS:
        return [_tidy(v, "", depth + 1) for v in (value if isinstance(value, list) else [value])]
    if isinstance(value, Mapping):
        return {k: _tidy(v, str(k), depth + 1) for k, v in value.items() if v is not None}
    if name == "value" and isinstance(value, int | float):
        # With a comma, 1.500 cannot be taken for fifteen hundred.
        return str(value).replace(".", ",")
    return storable(value) if isinstance(value, str) else value

"""A follow-up: telling one from a new question, and laying its parts over the last query."""

from typing import Any

from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps import timing
from consultor.rules.queries.reading.steps.state import Reading
from consultor.rules.queries.reading.vocabulary import words
from consultor.rules.queries.spec import Bound, Filter, Query

_LEANING = frozenset(
    {"e", "so", "somente", "apenas", "mas", "sem", "tirando", "tira", "exceto", "fora", "and"}
    | {"only", "desses", "dessas", "destes", "destas", "deles", "delas", "disso", "nesse", "nessa"}
)
_MAY_LEAN = frozenset({"agora", "em", "por", "now", "ordena", "ordene"})
_POINTING = frozenset({"isso", "disso", "desses", "dessas", "deles", "delas", "mesmo", "mesma"})
_CHAT = frozenset({"ok", "certo", "beleza", "legal", "otimo", "show", "blz", "ta", "entao", ","})
_SUBJECTS = (Is.MEASURE, Is.MONEY, Is.ROWS, Is.FLOW, Is.FORMULA, Is.COUNT, Is.HOW_MUCH)


def leans(text: str) -> bool:
    """Its first word says that it goes on from the last question."""
    return _opening(text) in _LEANING


def is_follow_up(reading: Reading) -> bool:
    """It leans on the last question, or lacks a subject of its own."""
    is_pointing = _says(reading, *_POINTING) and not reading.all(Is.PERIOD)
    # "Quanto representam?"
    is_pointing = is_pointing or [it.kind for it in reading.marks] == [Is.HOW_MUCH, Is.SHARE]
    if leans(reading.text) or is_pointing or reading.all(Is.CLEAR, Is.SPLIT):
        return True
    lines = [
        mark
        for mark in reading.all(Is.LABEL, Is.GRAIN, Is.WHO, Is.WHERE)
        if not reading.follows(mark, Is.BY) and not _leads_to_a_value(reading, mark)
    ]
    has_lines = any(mark.concepts or mark.fits or mark.kind is not Is.GRAIN for mark in lines)
    # "Qual o total por loja?" is whole, where "qual o total?" is of the last answer.
    is_whole = all(reading.all(kind) for kind in (Is.WHICH, Is.SUM, Is.BY))
    has_subject = is_whole or bool(reading.all(*_SUBJECTS))
    if _opening(reading.text) in _MAY_LEAN:
        return not (has_subject and (has_lines or reading.all(Is.WHICH) or len(reading.marks) > 2))
    # "Taxa de faltas" and "faltas por mês" have a value as their subject.
    is_totalled = reading.all(Is.RATE, Is.SHARE, Is.SUM, Is.MEAN, Is.MORE) and reading.all(Is.VALUE)
    is_grouped = (
        reading.all(Is.BY) and reading.marks[0].kind is Is.VALUE and not reading.marks[0].lead
    )
    return not (has_subject or has_lines or is_totalled or is_grouped)


def _leads_to_a_value(reading: Reading, mark: Mark) -> bool:
    """As in "loja Centro". The "tutores de gato" are lines, with a value of another column."""
    value = reading.after(mark, Is.IDLE)
    return value is not None and value.kind is Is.VALUE and mark.column in (None, value.column)


def over(new: Query, base: Query, reading: Reading) -> Query:
    if _is_of_absences(base):
        raise reading.doubt("Para seguir de uma lista de ausentes, preciso da pergunta inteira.")
    is_the_same = new.measures == base.measures
    measures = (*base.measures, *new.measures) if _says(reading, "tambem") else new.measures
    parts = {
        "measures": tuple(dict.fromkeys(measures)),
        "filters": tuple(dict.fromkeys((*_kept_filters(new, base, reading), *new.filters))),
        "date": new.date or base.date,
        "share": new.share or (base.share and is_the_same),
        **_periods(new, base, reading),
        **_lines(new, base, reading),
    }
    order = parts["order"]
    if order and (
        order.measure >= len(measures)
        or (order.by in {"change", "relative"} and not parts["versus"])
    ):
        parts["order"] = None
    return Query.model_validate(parts)


def _is_of_absences(query: Query) -> bool:
    return bool(query.measures[0].filters) and Bound(operator="=", value="0") in query.having


def _opening(text: str) -> str:
    return next((plain for plain in words.plains(text) if plain not in _CHAT), "")


def _says(reading: Reading, *plains: str) -> bool:
    return not set(plains).isdisjoint(words.plains(reading.text))


def _kept_filters(new: Query, base: Query, reading: Reading) -> list[Filter]:
    named = {it.column.header for it in reading.all(Is.LABEL, Is.VALUE) if it.column}
    if reading.all(Is.CLEAR):
        is_of_all = not named and not reading.all(Is.GRAIN, Is.DATE, Is.PERIOD)
        return [] if is_of_all else [each for each in base.filters if each.column not in named]
    if reading.all(Is.INCLUDING):
        included = [each for mark in reading.all(Is.VALUE) for each in mark.filters]
        back = {(each.column, each.value) for each in included}
        kept = [each for each in base.filters if (each.column, each.value) not in back]
        listed = {each.column for each in kept if each.operator == "="}
        return kept + [each for each in included if each.column in listed]
    if _says(reading, "tambem"):
        return list(base.filters)
    replaced = {each.column for each in new.filters if each.operator != "!="}
    # After the Ana's sales, "e por vendedor?" asks for everyone's.
    replaced |= {header for header in new.groups if len(_picked(base, header)) == 1}
    return [each for each in base.filters if each.column not in replaced]


def _picked(query: Query, header: str) -> list[Filter]:
    return [each for each in query.filters if each.column == header and each.operator == "="]


def _periods(new: Query, base: Query, reading: Reading) -> dict[str, Any]:
    if reading.all(Is.CLEAR) and not reading.all(Is.LABEL, Is.VALUE):
        return {"period": None, "versus": None}
    if not new.period:
        return {"period": base.period, "versus": base.versus}
    is_of_change = base.versus and base.order and base.order.by != "measure"
    versus = new.versus or (timing.previous(new.period) if is_of_change else None)
    return {"period": new.period, "versus": versus}


def _lines(new: Query, base: Query, reading: Reading) -> dict[str, Any]:
    """New lines replace the old, unless they are said to split them."""
    has_new = bool(new.groups or new.grain)
    is_compared = any(len(_picked(base, header)) > 1 for header in base.groups)
    is_split = reading.all(Is.SPLIT) or _says(reading, "tambem") or (is_compared and not new.groups)
    is_overall = [(it.kind, it.lead[-1:]) for it in reading.marks] in (
        [(Is.SUM, ("no",))],
        [(Is.SUM, ("o",))],
    )
    keeps_lines = (is_split or not has_new) and not is_overall
    groups = tuple(dict.fromkeys((*(base.groups if keeps_lines else ()), *new.groups)))
    grain = new.grain or (base.grain if keeps_lines else None)
    if not (groups or grain):
        return {"order": None}
    # "E os produtos?" ranks them as the customers were.
    is_swapped = has_new and not is_split and not reading.all(Is.BY)
    keeps_order = is_swapped or not has_new
    # "E a Ana?" asks for her line, wherever it ranks.
    is_picked = any(_picked(new, header) for header in base.groups)
    is_whole = is_picked or reading.all(Is.CLEAR) or _says(reading, "todos", "todas")
    keeps_cut = keeps_order and not is_whole
    return {
        "groups": groups,
        "grain": grain,
        "having": new.having
        or (base.having if keeps_cut and new.measures == base.measures else ()),
        "order": new.order or (base.order if keeps_order else None),
        "limit": new.limit or (base.limit if keeps_cut else None),
        "limit_each": new.limit_each or (base.limit_each and keeps_cut and not has_new),
        "project": new.project or (0 if has_new else base.project),
    }

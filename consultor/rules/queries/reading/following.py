"""A follow-up: telling one from a new question, and laying its parts over the last query."""

from consultor.rules.queries.reading import timing, words
from consultor.rules.queries.reading.marks import Is
from consultor.rules.queries.reading.state import Reading
from consultor.rules.queries.spec import Query

_OPENINGS = frozenset(
    {"e", "so", "somente", "apenas", "mas", "sem", "tirando", "tira", "exceto", "fora", "and"}
    | {"only", "desses", "dessas", "destes", "destas", "deles", "delas", "disso", "nesse", "nessa"}
)
_POINTING = frozenset({"isso", "disso", "desses", "dessas", "deles", "delas", "mesmo", "mesma"})
_SUBJECTS = (Is.MEASURE, Is.MONEY, Is.ROWS, Is.FLOW, Is.FORMULA, Is.COUNT, Is.HOW_MUCH)
_ASKING = (Is.WHICH, Is.WHO, Is.WHERE, Is.WHEN)
_CHAT = frozenset({"ok", "certo", "beleza", "legal", "otimo", "show", "blz", "ta", "entao", ","})


def is_follow_up(reading: Reading) -> bool:
    """It leans on the last question, or lacks a subject of its own."""
    said = [word.plain for word in words.split(reading.text)]
    opening = next((plain for plain in said if plain not in _CHAT), "")
    subjects, asking = reading.all(*_SUBJECTS), reading.all(*_ASKING)
    if opening in _OPENINGS or reading.all(Is.CLEAR, Is.SPLIT):
        return True
    if not _POINTING.isdisjoint(said) and not reading.all(Is.PERIOD):
        return True
    labels = [it for it in reading.all(Is.LABEL, Is.GRAIN) if not reading.follows(it, Is.BY)]
    labels = [
        it for it in labels if not reading.precedes(it, Is.VALUE) and it.concepts | {*it.fits}
    ]
    if opening in {"agora", "em", "por", "now", "ordena", "ordene"}:
        return not (subjects and (asking or labels or len(reading.marks) > 2))
    is_of_rows = reading.all(Is.RATE, Is.SHARE, Is.SUM, Is.MEAN, Is.MORE) and reading.all(Is.VALUE)
    is_named = any(it.kind is Is.VALUE and it.is_plural for it in reading.marks[:1]) and bool(
        reading.all(Is.BY)
    )
    return not (subjects or labels or is_of_rows or is_named or reading.all(Is.WHO, Is.WHERE))


def over(new: Query, base: Query, reading: Reading) -> Query:
    is_cleared = bool(reading.all(Is.CLEAR))
    named = {it.column.header for it in reading.all(Is.LABEL, Is.VALUE) if it.column}
    if is_cleared and not named and not reading.all(Is.GRAIN, Is.DATE):
        kept = []
    else:
        replaced = {each.column for each in new.filters if each.operator != "!="}
        replaced |= named if is_cleared or reading.all(Is.INCLUDING) else set()
        replaced |= {
            f.column
            for it in reading.all(Is.VALUE)
            for f in it.filters
            if reading.all(Is.INCLUDING)
        }
        # "E por vendedor?" asks for all of them.
        replaced |= {
            it
            for it in new.groups
            if sum(f.column == it and f.operator == "=" for f in base.filters) == 1
        }
        is_added = "tambem" in words.plains(reading.text)
        kept = [
            each
            for each in base.filters
            if each.column not in replaced or (is_added and each.operator == "=")
        ]
        if reading.all(Is.INCLUDING):
            included = [f for it in reading.all(Is.VALUE) for f in it.filters]
            others = [
                f
                for f in base.filters
                if f.column in replaced and f.value not in {i.value for i in included}
            ]
            kept += others + (included if any(f.operator == "=" for f in others) else [])
    has_lines = bool(new.groups or new.grain)
    is_added = bool(reading.all(Is.SPLIT)) or "tambem" in words.plains(reading.text)
    is_added = is_added or bool(
        has_lines and new.grain and not new.groups and base.groups and _is_compared(base)
    )
    keeps_lines = (not has_lines or is_added) and not _is_overall(reading)
    groups = tuple(dict.fromkeys((*(base.groups if keeps_lines else ()), *new.groups)))
    grain = new.grain or (base.grain if keeps_lines else None)
    # "E a Ana?" asks for her line, wherever it ranks.
    is_picked = any(f.column in base.groups and f.operator != "!=" for f in new.filters)
    keeps_cut = keeps_lines and not has_lines and not is_picked and not is_cleared
    keeps_cut = keeps_cut and not {"todos", "todas"} & set(words.plains(reading.text))
    has_period = bool(new.period) or (is_cleared and (not named))
    same_measures = new.measures == base.measures
    measures = new.measures
    if not same_measures and "tambem" in words.plains(reading.text):
        measures = tuple(dict.fromkeys((*base.measures, *new.measures)))
    versus = new.versus if has_period else base.versus
    if new.period and base.versus and not new.versus and base.order and base.order.by != "measure":
        versus = timing.previous(new.period)
    order = new.order or (base.order if keeps_lines and not has_lines else None)
    if order and (
        order.measure >= len(measures) or (order.by in {"change", "relative"} and not versus)
    ):
        order = None
    is_the_same_rank = (
        has_lines and not is_added and base.limit and bool(new.groups) == bool(base.groups)
    )
    if is_the_same_rank and not new.order and not reading.all(Is.BY):
        order, keeps_cut = base.order, True
    lines = bool(groups or grain)
    return Query(
        measures=measures,
        groups=groups,
        date=new.date or base.date,
        grain=grain,
        period=new.period if has_period else base.period,
        versus=versus,
        filters=tuple(dict.fromkeys((*kept, *new.filters))),
        having=new.having or (base.having if keeps_cut and same_measures else ()),
        order=order if lines else None,
        limit=(new.limit or (base.limit if keeps_cut else None)) if lines else None,
        limit_each=new.limit_each or (base.limit_each and keeps_cut),
        share=new.share or (base.share and same_measures),
        join=base.join,
        project=new.project or (base.project if keeps_lines and not has_lines else 0),
    )


def _is_compared(query: Query) -> bool:
    return sum(each.column in query.groups and each.operator == "=" for each in query.filters) > 1


def _is_overall(reading: Reading) -> bool:
    """ "E no total?" drops the lines."""
    return [mark.kind for mark in reading.marks] == [Is.SUM] and reading.marks[0].lead[-1:] in {
        ("no",),
        ("o",),
    }

"""Statements that every message runs, compiled once.

Django takes several times longer to build a small query than the database takes to answer it.
No result is kept here: each call reaches the database. Anything rarer uses the ORM as usual.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, transaction
from django.db.models import Count, Expression, Field, Max, Model, QuerySet, Value
from django.db.models.base import ModelState
from django.db.models.query import get_related_populators
from django.db.models.sql import UpdateQuery

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Record = TypeVar("Record", bound=Model)


class _Slot(Expression):
    """Stands for an argument while a query is compiled."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [_Argument(self.position)]


@dataclass(frozen=True)
class _Argument:
    position: int


class _Statement:
    def __init__(self, query: Any) -> None:
        self.compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = self.compiler.as_sql()
        if self.compiler.connection.vendor == "sqlite":
            self._spell_out_texts()

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        params = [
            _adapt(arguments[each.position], database) if isinstance(each, _Argument) else each
            for each in self._params
        ]
        with database.cursor() as cursor:
            cursor.execute(self._sql, params)
            return cursor.fetchall() if cursor.description else []

    def _spell_out_texts(self) -> None:
        """SQLite plans a statement again at each run if a partial index depends on a parameter."""
        quote = self.compiler.connection.schema_editor().quote_value
        marks = [
            quote(each).replace("%", "%%") if isinstance(each, str) else "%s"
            for each in self._params
        ]
        self._sql = self._sql.replace("%%", "%%%%") % tuple(marks)
        self._params = [each for each in self._params if not isinstance(each, str)]


class Query(Generic[Arguments, Row]):
    """Decorates a function that returns a queryset of records, or of `values_list` tuples.

    The function runs once, so it must not branch on its arguments or read the clock. It only
    compares fields with them. They go by position, and are plain values: no record, and no None.
    """

    def __init__(self, build: Callable[Arguments, QuerySet[Any, Row]]) -> None:
        self._build = build

    def all(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> list[Row]:
        statement, convert = self._compiled
        if self._queryset.query.select_for_update and transaction.get_autocommit():
            raise transaction.TransactionManagementError("A lock needs a transaction.")
        return convert(statement.run(arguments))

    def first(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> Row | None:
        """It adds no order or limit: a query that can match many rows sets its own."""
        return next(iter(self.all(*arguments, **_)), None)

    def get(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> Row:
        """For a query on a unique key."""
        found = self.first(*arguments, **_)
        if found is None:
            raise self._queryset.model.DoesNotExist
        return found

    @cached_property
    def _queryset(self) -> QuerySet[Any, Row]:
        return _with_slots(self._build)

    @cached_property
    def _compiled(self) -> tuple[_Statement, Callable[[list[Any]], list[Any]]]:
        query = self._queryset.query.chain()
        statement = _Statement(query)
        compiler = statement.compiler
        columns = [column for column, _sql, _alias in compiler.select]
        converters = compiler.get_converters(columns)
        make = tuple if query.selected else _record_maker(compiler)
        return statement, lambda rows: list(map(make, compiler.apply_converters(rows, converters)))


class Update(Generic[Arguments]):
    """Makes the same changes to whichever rows a function like `Query`'s selects."""

    def __init__(self, build: Callable[Arguments, QuerySet[Any]], **changes: Any) -> None:
        self._build, self._changes = build, changes

    def run(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> None:
        with transaction.mark_for_rollback_on_error():
            self._statement.run(arguments)

    @cached_property
    def _statement(self) -> _Statement:
        query = cast(UpdateQuery, _with_slots(self._build).query.chain(UpdateQuery))
        query.add_update_values(self._changes)
        return _Statement(query)


def stamp(build: Callable[[], QuerySet[Any]]) -> Callable[[], tuple[int, datetime | None]]:
    """A reader of some rows' count and latest `updated_at`. Any edit changes one of the two."""
    # Grouping by a constant aggregates the whole table, and leaves a queryset to prepare.
    query = Query(
        lambda: (
            build()
            .order_by()
            .values(whole=Value(1))
            .annotate(count=Count("*"), updated=Max("updated_at"))
            .values_list("count", "updated")
        )
    )
    return query.get


def insert(record: Record) -> Record:
    """Store a new record. Like `bulk_create`, this calls no `save` and sends no signal."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(record))
    params = [each.get_db_prep_save(each.pre_save(record, True), database) for each in fields]
    with transaction.mark_for_rollback_on_error(), database.cursor() as cursor:
        cursor.execute(sql, params)
        if record._meta.auto_field:
            record.pk = cursor.fetchone()[0] if cursor.description else cursor.lastrowid
    record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS
    return record


def save(record: Model, *names: str) -> None:
    """Store one or more fields of a record. It too skips `save` and signals."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _saving(type(record), names)
    params = [each.get_db_prep_save(each.pre_save(record, False), database) for each in fields]
    with transaction.mark_for_rollback_on_error(), database.cursor() as cursor:
        cursor.execute(sql, params)
        if not cursor.rowcount:
            raise DatabaseError(f"{record._meta.label} {record.pk} is no longer stored.")


def _with_slots(build: Callable[..., QuerySet[Any, Row]]) -> QuerySet[Any, Row]:
    return build(*map(_Slot, range(len(signature(build).parameters))))


def _adapt(value: Any, database: Any) -> Any:
    if type(value) in (int, str):
        return value
    if value is None:
        raise TypeError("A prepared query cannot take None, which SQL finds equal to nothing.")
    return Value(value).output_field.get_db_prep_value(value, database)


def _record_maker(compiler: Any) -> Callable[[Any], Any]:
    model, positions = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[position][0].target.attname for position in positions]
    # The type stubs describe a later Django, where this takes one more argument.
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def make(row: Any) -> Any:
        # As unpickling does it: `__init__` would set each field through its descriptor.
        record = model.__new__(model)
        vars(record).update(zip(names, row[positions[0] :], strict=False), _state=ModelState())
        record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS
        for populator in related:
            populator.populate(row, record)
        return record

    return make


@cache
def _insertion(model: Any) -> tuple[str, list[Any]]:
    options = model._meta
    fields = [each for each in options.concrete_fields if each is not options.auto_field]
    columns, slots = ", ".join(_columns(fields)), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_quoted(options.db_table)} ({columns}) VALUES ({slots})"
    if options.auto_field and connections[DEFAULT_DB_ALIAS].vendor != "sqlite":
        sql += f" RETURNING {_quoted(options.pk.column)}"
    return sql, fields


@cache
def _saving(model: Any, names: tuple[str, ...]) -> tuple[str, list[Any]]:
    options = model._meta
    fields = [options.get_field(name) for name in names]
    changes = ", ".join(f"{column} = %s" for column in _columns(fields))
    sql = (
        f"UPDATE {_quoted(options.db_table)} SET {changes} WHERE {_quoted(options.pk.column)} = %s"
    )
    return sql, [*fields, options.pk]


def _columns(fields: Iterable[Any]) -> list[str]:
    return [_quoted(each.column) for each in fields]


def _quoted(name: str) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name)

"""The tables as a set of migrations left them, which may be older than this release's."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from balcao.core.turns.models import Thread, Turn

# An app's label, and a migration's name.
Key = tuple[str, str]


def applied() -> list[Key]:
    return sorted(MigrationLoader(connection).applied_migrations)


def pending() -> list[Key]:
    loader = MigrationLoader(connection)
    return sorted(loader.graph.nodes.keys() - loader.applied_migrations.keys())


def unknown(migrations: Collection[Key]) -> list[Key]:
    """Those that only a newer release has."""
    return sorted(set(migrations) - _loader().graph.nodes.keys())


def models_at(migrations: Collection[Key]) -> dict[str, type[Model]]:
    """The models that have a table, by its name."""
    state = _loader().project_state(list(migrations))
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def strangers() -> list[str]:
    """The tables that `rebuilt` would drop, though another program made them."""
    present, migrations = set(_named_as_ours()), applied()
    newer = unknown(migrations)
    if newer and {Thread._meta.db_table, Turn._meta.db_table} <= present:
        return []
    ours = models_at(set(migrations) - set(newer))
    return sorted(present - {*ours, MigrationRecorder.Migration._meta.db_table})


@contextmanager
def rebuilt(migrations: Collection[Key], models: Collection[type[Model]]) -> Iterator[None]:
    """Empty tables at these migrations, for the block to fill. Any error brings the old back.

    No `post_migrate` is sent, so content types and permissions arrive with the backup's own ids.
    """
    # SQLite alters tables only with its foreign keys off, which no transaction can change.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        # PostgreSQL will not alter a table whose deferred checks are still to run.
        executor = MigrationExecutor(connection, lambda *step: connection.check_constraints())
        executor.migrate(_latest(migrations))
        tables = [model._meta.db_table for model in models]
        # A migration may have written rows, which the backup holds too.
        _execute(connection.ops.sql_flush(no_style(), tables, reset_sequences=True))
        yield
        connection.check_constraints()
        _execute(connection.ops.sequence_reset_sql(no_style(), list(models)))


def _loader() -> MigrationLoader:
    return MigrationLoader(None, replace_migrations=False)


def _latest(migrations: Collection[Key]) -> list[Key]:
    """Those that none of the others depends on."""
    nodes = _loader().graph.node_map
    return sorted(set(migrations) - {up.key for key in migrations for up in nodes[key].parents})


def _drop_tables() -> None:
    drop = connection.SchemaEditorClass.sql_delete_table
    _execute([drop % {"table": connection.ops.quote_name(table)} for table in _named_as_ours()])


def _named_as_ours() -> list[str]:
    """By prefix, which finds a newer release's tables too."""
    prefixes = ("django_", *(f"{config.label}_" for config in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)

"""Getting a data folder ready, from whichever command reaches it first."""

import logging
import os
import subprocess
import sys
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from balcao.core.inference import encoders
from balcao.core.jobs.services import starters
from balcao.core.turns.services import assistants

logger = logging.getLogger(__name__)


def prepare_database() -> None:
    """Migrate, and load the starter content. Commands that start together take turns."""
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise CommandError(f"Cannot open the database. Check DATABASE_URL.\n{error}") from error
        if connection.vendor == "sqlite" and not connection.introspection.table_names():
            _create_tables()
        call_command("migrate", interactive=False, verbosity=0)
        starters.load_starters()


def load_demos() -> None:
    """Sample conversations go to the local engines: they cost nothing and always end alike."""
    key, settings.ANTHROPIC_API_KEY = settings.ANTHROPIC_API_KEY, ""
    try:
        starters.load_demos()
    finally:
        settings.ANTHROPIC_API_KEY = key


def load_engines() -> None:
    encoders.warm_up()
    for assistant in assistants.registered():
        assistant.warm_up()


def preload() -> None:
    """For a server: load the models if they are there, and go on serving even if that fails."""
    try:
        encoders.warm_up()
        if encoders.tag():
            load_engines()
            connections.close_all()
    except Exception:
        logger.exception("The models could not be loaded")


def child(*arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """One of our commands, in a silent process of its own."""
    return subprocess.Popen(
        [sys.executable, "-m", "django", *arguments],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **options,
    )


def _create_tables() -> None:
    """An empty database has nothing to migrate, and replaying the history takes five seconds."""
    recorder, history = MigrationRecorder(connection), MigrationLoader(None).graph.nodes
    with connection.schema_editor() as editor:
        editor.create_model(recorder.Migration)
        for model in apps.get_models():
            if model._meta.managed and not model._meta.proxy:
                editor.create_model(model)
        recorder.migration_qs.bulk_create(recorder.Migration(app=a, name=n) for a, n in history)

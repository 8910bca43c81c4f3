"""Getting a data folder ready, from whichever command reaches it first."""

import os
import subprocess
import sys

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock

from balcao.core import assistants
from balcao.core.services import content


def prepare_database() -> None:
    """Migrate, and load the starter content. Commands that start together take turns."""
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise CommandError(f"Cannot open the database. Check DATABASE_URL.\n{error}") from error
        call_command("migrate", interactive=False, verbosity=0)
        content.load_starters()


def load_demos() -> None:
    """Sample conversations go to the local engines: they cost nothing and always end alike."""
    key, settings.ANTHROPIC_API_KEY = settings.ANTHROPIC_API_KEY, ""
    try:
        content.load_demos()
    finally:
        settings.ANTHROPIC_API_KEY = key


def warm_up() -> None:
    """Load the assistants' models. A child does the first training, and takes its memory away."""
    if not any(settings.CLASSIFIER_CACHE.glob("*.npz")):
        # If the child fails, the same work is tried below, where its error shows.
        subprocess.run(
            [sys.executable, "-m", "django", "train"],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            check=False,
        )
    for assistant in assistants.registered():
        assistant.warm_up()

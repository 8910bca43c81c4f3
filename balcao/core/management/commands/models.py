import os
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import translation

from balcao.core.inference import fetching
from balcao.core.inference.causes import Unusable
from balcao.core.ops.embedded import setup


class Command(BaseCommand):
    help = "Download and prepare the local models for meaning and speech. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--end-with-input", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, end_with_input: bool, **options: Any) -> None:
        if not settings.USE_MODELS:
            raise CommandError("BALCAO_MODELS is off. Set it to on to use the models.")
        if end_with_input:
            threading.Thread(target=_end_with_input, daemon=True).start()
        try:
            fetching.prepare_all(setup.load_engines, self._say)
        except Unusable as failure:
            with translation.override("en"):
                raise CommandError(str(failure)) from failure
        except KeyboardInterrupt:
            raise CommandError("Stopped before the models were ready.", returncode=130) from None
        self._say(f"The models are ready, in {settings.MODELS_DIR}")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _end_with_input() -> None:
    """`up` holds the pipe's other end, which the system closes however `up` ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)

import io
import queue
import sys
import threading
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from balcao.core.ops.embedded import setup
from balcao.core.turns.models import Author, Message, Turn
from balcao.core.turns.services import assistants, intake, turns
from balcao.core.turns.services.messages import Draft

POLL_SECONDS = 0.25
PROMPT = "> "


class Command(BaseCommand):
    help = "Talk to an assistant in the terminal. No server needs to be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("assistant", choices=[each.name for each in assistants.registered()])
        parser.add_argument(
            "--as",
            dest="party",
            default="terminal",
            help="who is talking: a phone number or any id (default: %(default)s)",
        )

    def handle(self, *args: Any, assistant: str, party: str, **options: Any) -> None:
        if not party.strip():
            raise CommandError("--as needs a phone number or an id.")
        with suppress(KeyboardInterrupt):
            setup.prepare_database()
            setup.load_engines()
            self._assistant = assistant
            self._thread_id = assistants.named(assistant).thread_for(party)
            self._said = Message.objects.filter(thread_id=self._thread_id).order_by("pk")
            # What agents wrote after the last turn may never have been read.
            last = self._said.filter(turn__isnull=False).last()
            self._shown = last.pk if last else 0
            self._converse()

    def _converse(self) -> None:
        if sys.stdin.isatty():
            self.stdout.write("Write a message and press Enter. Ctrl-D leaves.")
        lines = _typed_lines()
        self._show_replies()
        self._prompt()
        while True:
            try:
                line = lines.get(timeout=POLL_SECONDS)
            except queue.Empty:
                if self._show_replies():
                    self._prompt()
                continue
            if line is None:
                return
            self._send(line.strip())
            self._show_replies()
            self._prompt()

    def _send(self, text: str) -> None:
        if len(text) > settings.MAX_MESSAGE_CHARACTERS:
            self.stderr.write(f"Not sent: over {settings.MAX_MESSAGE_CHARACTERS} characters.")
        elif text:
            turn = intake.post(self._thread_id, Draft(text))
            turns.take(self._thread_id)
            # A running server's worker may hold the thread, and answer first.
            while Turn.objects.filter(pk=turn.pk, status=Turn.Status.PENDING).exists():
                time.sleep(POLL_SECONDS)
                turns.take(self._thread_id)

    def _show_replies(self) -> bool:
        new = self._said.filter(pk__gt=self._shown, author__in=(Author.BOT, Author.AGENT))
        replies = list(new.select_related("user"))
        for message in replies:
            agent = message.user
            speaker = (agent.get_full_name() or agent.username) if agent else self._assistant
            self.stdout.write(f"{speaker}: {message.text}\n\n")
            self._shown = message.pk
        self.stdout.flush()
        return bool(replies)

    def _prompt(self) -> None:
        if sys.stdin.isatty():
            self.stdout.write(PROMPT, ending="")
            self.stdout.flush()


def _typed_lines() -> "queue.SimpleQueue[str | None]":
    """Lines of input, then None. A thread reads them, so that replies show in the meantime."""
    lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    # Unbuffered, because Python cannot exit while a thread holds the lock of `sys.stdin`.
    source = io.FileIO(sys.stdin.fileno(), closefd=False)

    def read() -> None:
        for line in source:
            lines.put(line.decode(sys.stdin.encoding, "replace"))
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    return lines

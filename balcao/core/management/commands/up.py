import errno
import gc
import json
import os
import signal
import socket
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from balcao.core import registry
from balcao.core.accounts.services import accounts
from balcao.core.accounts.services.roles import Role
from balcao.core.db import pool
from balcao.core.jobs.services import starters, sweeps
from balcao.core.ops.embedded import lock, setup, web
from balcao.core.ops.embedded.fetcher import Fetcher
from balcao.core.ops.embedded.workers import Workers

# How long a stop waits for requests, then for tasks. What is left runs at the next start.
REQUEST_GRACE_SECONDS = 5
TASK_GRACE_SECONDS = 15
# Python's 700 would start a collection several times in each request.
COLLECT_AFTER_OBJECTS = 10_000
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
FIRST_MESSAGE = {"contact": "+55 11 91234-5678", "text": "oi"}


class Command(BaseCommand):
    help = "Migrate, then run the web server, the workers and beat in this process."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument(
            "--port", type=int, default=8000, help="default: %(default)s; 0 takes a free one"
        )
        parser.add_argument(
            "--demo", action="store_true", help="load sample work, and print a login for each role"
        )

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        with lock.data_folder():
            # Fails before the slow steps, yet leaves no caller hanging while they run.
            _listen(host, port).close()
            if not settings.ALLOWED_HOSTS_ARE_SET:
                settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *web.names_for(host)]
            try:
                self._prepare(demo=demo)
            except KeyboardInterrupt:
                raise CommandError("Stopped before it was ready.", returncode=130) from None
            listener = _listen(host, port)
            self._run(listener, web.url(host, listener.getsockname()[1]), demo=demo)

    def _prepare(self, *, demo: bool) -> None:
        self._say(f"Starting Balcão, with its data in {settings.DATA_DIR}")
        setup.prepare_database()
        setup.load_engines()
        if demo:
            setup.load_demos()
        # With an outside broker, a lease may belong to a worker that is still running.
        if settings.EMBEDDED_BROKER:
            for step in registry.of(sweeps.Restart):
                step.run()

    def _run(self, listener: socket.socket, url: str, *, demo: bool) -> None:
        server, workers = web.Web(listener), Workers()
        stopping = _stop_request()
        public = settings.PUBLIC_URL or url
        # Printing is part of the step, so a start that dies before it prints does it again.
        starters.once("first-run", lambda: self._welcome(public))
        if demo:
            self._show_demo_logins()
        # What is loaded by now stays, and each full collection would stop all threads to walk it.
        gc.freeze()
        gc.set_threshold(COLLECT_AFTER_OBJECTS)
        pool.start()
        workers.start()
        sweeps.run()
        connections.close_all()
        fetcher = Fetcher(self._say)
        engine = "Claude" if settings.ANTHROPIC_API_KEY else "local (no ANTHROPIC_API_KEY)"
        self._say(
            f"  Console:  {public}/admin/",
            f"  API docs: {public}/api/v1/docs/",
            f"  Engine:   {engine}",
            f"  Models:   {fetcher.summary}",
            f"Balcão is running at {url} (Ctrl-C stops it)",
        )
        fetcher.start()
        while not stopping.is_set() and workers.are_alive:
            server.serve(0.25)

        server.stop(REQUEST_GRACE_SECONDS)
        if not workers.stop(TASK_GRACE_SECONDS):
            self._say("Stopped. Unfinished work resumes at the next start.")
            # An ordinary exit would wait for the threads of those tasks.
            os._exit(0 if stopping.is_set() else 1)
        if not stopping.is_set():
            raise CommandError("A worker stopped, so Balcão did too. The log above says why.")
        self._say("Stopped.")

    def _welcome(self, url: str) -> None:
        admin = accounts.ensure_admin()
        password, key = accounts.reset_password(admin), accounts.issue_key(admin)
        self._say(
            "",
            "First run. Keep the password and the key: they are shown only now.",
            f"  User:     {admin.username}",
            f"  Password: {password}",
            f"  API key:  {key}",
            "",
            "Send the first message:",
            f"curl -s {url}/api/v1/gatte/messages/ -H 'Authorization: Bearer {key}'"
            " -H 'Content-Type: application/json' -H 'Prefer: wait=10'"
            f" -d '{json.dumps(FIRST_MESSAGE)}'",
            "",
        )

    def _show_demo_logins(self) -> None:
        self._say("Demo logins, with new passwords at each start:")
        for role in Role:
            user = accounts.ensure_demo(role)
            if user.is_staff:
                self._say(f"  {user.username:<16} password {accounts.reset_password(user)}")
            else:
                self._say(f"  {user.username:<16} key      {accounts.issue_key(user)}")
        self._say("")

    def _say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines) + "\n")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return web.listen(host, port)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Choose another with --port, or `make run PORT=8001`."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None


def _stop_request() -> threading.Event:
    """Set by the first Ctrl-C or SIGTERM. A second Ctrl-C ends the process at once."""
    stopping = threading.Event()

    def stop(*_: object) -> None:
        stopping.set()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    return stopping

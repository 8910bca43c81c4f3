"""Servers on loopback that a test starts, and may therefore break."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.running import PATIENCE, eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    """It keeps nothing."""

    def __init__(self, folder):
        self._folder, self._port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def __enter__(self):
        if not shutil.which("redis-server"):
            pytest.skip("needs redis-server on the PATH")
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        self._process = subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
        )
        eventually(lambda: is_open(self._port))

    def kill(self):
        self._process.kill()
        self._process.wait()

    def freeze(self):
        """It goes on accepting connections, and answers none."""
        self._process.send_signal(signal.SIGSTOP)

    def flush(self):
        with socket.create_connection(("127.0.0.1", self._port), PATIENCE) as link:
            link.sendall(b"FLUSHALL\r\n")
            assert link.recv(5) == b"+OK\r\n"


class Postgres:
    # PostgreSQL refuses to run as root.
    _user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
        newest = max(installed, key=lambda path: float(path.parts[-3]), default=None)
        if newest is None:
            pytest.skip("needs PostgreSQL's server in /usr/lib/postgresql")
        self._programs, self._port = newest.parent, free_port()
        self.url = f"postgres://balcao@127.0.0.1:{self._port}/postgres"
        # Not under pytest's folder, which only its owner may enter.
        self._folder = Path(tempfile.mkdtemp(prefix="balcao-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "balcao", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N")
        self.start()
        return self

    def __exit__(self, *error):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self._folder)

    def start(self):
        # Only a power cut needs fsync: what a dead process wrote is still with the system.
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -c fsync=off"
        self._run("pg_ctl", "start", "-l", "log", "-t", str(PATIENCE), "-o", options)

    def stop(self, mode):
        """`fast` ends every session. `immediate` is a crash, and the next start recovers."""
        self._run("pg_ctl", "stop", "-t", str(PATIENCE), "-m", mode)

    def rows(self, query):
        with psycopg.connect(self.url) as connection:
            return connection.execute(query).fetchall()

    def _run(self, program, *arguments):
        subprocess.run(
            [self._programs / program, "-D", "data", *arguments],
            cwd=self._folder,
            user=self._user,
            stdout=subprocess.DEVNULL,
            check=True,
        )


class Services:
    """granian, workers and beat, as docs/operating.md starts them. They end with the product."""

    def __init__(self, product, port, workers=("worker",)):
        self._product, self._processes = product, {}
        self.log = product.folder / "services.log"
        product.url = f"http://127.0.0.1:{port}"
        self._commands = {
            "web": f"granian --interface wsgi --port {port} --blocking-threads 28 "
            "balcao.wsgi:application",
            "beat": "celery -A balcao beat",
            **{name: f"celery -A balcao worker -n {name}@%h" for name in workers},
        }
        self.start(*self._commands)

    def start(self, *names):
        for name in names:
            command = self._commands[name].split()
            self._processes[name] = self._product.spawn("-m", *command, log=self.log)

    def kill(self, *names):
        """`kill -9`, with their children."""
        for name in names:
            process = self._processes[name]
            assert process.poll() is None, f"{name} ended by itself:\n{self.log.read_text()}"
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

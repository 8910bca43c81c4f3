"""The real product, started as a user starts it, in a folder and on a port of its own."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psycopg

ROOT = Path(__file__).resolve().parent.parent
CLASSIFIER_CACHE = ROOT / ".pytest_cache" / "classifier"
# Generous, as it is only ever waited out when a test is about to fail.
PATIENCE = 300
_NOT_INHERITED = ("ANTHROPIC_", "BALCAO_", "CELERY_", "DATABASE_URL", "DJANGO_")


def eventually(look, *, seconds=PATIENCE):
    """The first truthy value that `look` returns."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s"
        time.sleep(0.03)
    return found


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Message
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Product:
    """`with Product() as product:` runs `manage.py up` with these arguments and variables.

    It uses a PostgreSQL database of its own when TEST_DATABASE_URL is set. With
    `running=False` only the folder and database are made, for `manage` or a later `start`.
    The models are off: a test that has the `real_models` fixture may pass `BALCAO_MODELS="on"`.
    """

    python, script = Path(sys.executable), ROOT / "manage.py"

    def __init__(self, *arguments, running=True, **environment):
        self.arguments = arguments
        self.url = self.password = self.key = self.curl = self.process = None
        self._running, self._given = running, environment
        self._port = 0
        self._cleanup = contextlib.ExitStack()

    def __enter__(self):
        with self._cleanup as cleanup:
            self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="balcao-")))
            self.data = self.folder / "data"
            self.data.mkdir()
            CLASSIFIER_CACHE.mkdir(parents=True, exist_ok=True)
            (self.data / "cache").symlink_to(CLASSIFIER_CACHE)
            self.environment = {
                **{k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)},
                "BALCAO_DATA_DIR": str(self.data),
                "DATABASE_URL": cleanup.enter_context(_database()),
                "BALCAO_MODELS": "off",
                # Not a URL, so that a channel with no stand-in calls nobody.
                "BALCAO_META_URL": "nowhere",
                "PYTHONPATH": str(ROOT),
                **{name: str(value) for name, value in self._given.items()},
            }
            if self._running:
                self.start()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    # The processes

    def start(self):
        """Run `up`, on the same port as before if there was one, and wait until it is ready."""
        self._log = self.folder / f"up-{uuid.uuid4().hex}.log"
        self.process = self.spawn(
            self.script, "up", "--port", self._port, *self.arguments, log=self._log
        )
        self.url = eventually(self._announced_url)
        self._port = urlsplit(self.url).port
        self.password = self._printed(r"Password: +(\S+)") or self.password
        self.key = self._printed(r"API key: +(\S+)") or self.key
        self.curl = self._printed(r"(curl .*)") or self.curl

    def kill(self):
        """`kill -9`."""
        self.process.kill()
        self.process.wait()

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and return its exit code."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def restart(self):
        self.kill()
        self.start()

    def spawn(self, *arguments, log, typing=False):
        """Start Python in the product's environment. It is killed when the block ends."""
        with log.open("ab") as output:
            process = subprocess.Popen(
                [self.python, *map(str, arguments)],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.PIPE if typing else subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self._cleanup.callback(_end, process)
        return process

    def manage(self, *arguments, typed="", check=True):
        """Run a command to its end, and return the CompletedProcess."""
        done = subprocess.run(
            [self.python, self.script, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            input=typed,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def new_key(self, user, *roles):
        return self._secret("apikey", user, roles)

    def new_login(self, user, *roles):
        """The user's password."""
        return self._secret("user", user, roles)

    @property
    def output(self):
        """What the latest `up` has printed and logged."""
        return self._log.read_text()

    # HTTP

    def request(self, method, path, body=None, *, key=None, headers=None):
        """A path with no leading slash is under /api/v1/. The key is the admin's by default."""
        sent = {"Authorization": f"Bearer {key or self.key}", "Content-Type": "application/json"}
        with contextlib.closing(HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)) as web:
            web.request(
                method,
                path if path.startswith("/") else f"/api/v1/{path}",
                body if body is None or isinstance(body, bytes) else json.dumps(body),
                sent | (headers or {}),
            )
            response = web.getresponse()
            return Answer(response.status, response.headers, response.read().decode())

    def get(self, path, *, key=None, **query):
        return self.request("GET", f"{path}?{urlencode(query)}" if query else path, key=key)

    def post(self, path, body, *, key=None, wait=0):
        headers = {"Prefer": f"wait={wait}"} if wait else {}
        return self.request("POST", path, body, key=key, headers=headers)

    def send(self, contact, text, *, wait=0, **fields):
        return self.post("gatte/messages/", {"contact": contact, "text": text, **fields}, wait=wait)

    def say(self, contact, *texts):
        """Send a customer's messages one by one, and return the last finished turn."""
        for text in texts:
            answer = self.send(contact, text, wait=30)
            assert answer.status == 200, answer.text
        return answer.json

    def finished(self, turn):
        """Wait for a turn to finish, and return it."""

        def look():
            found = self.get(f"turns/{turn['id']}/").json
            return found["status"] != "pending" and found

        return eventually(look)

    def transcript(self, contact):
        said = []
        while page := self.get(
            "gatte/messages/", contact=contact, **({"after": said[-1]["id"]} if said else {})
        ).json["results"]:
            said += page
        return said

    def _secret(self, command, user, roles):
        granted = ("--role", *roles) if roles else ()
        return self.manage(command, user, *granted).stdout.splitlines()[-1]

    def _announced_url(self):
        assert self.process.poll() is None, self.output
        return self._printed(r"is running at (\S+) ")

    def _printed(self, pattern):
        found = re.search(pattern, self.output)
        return found and found[1]


def _end(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextlib.contextmanager
def _database():
    server = os.environ.get("TEST_DATABASE_URL")
    if not server:
        yield ""
        return
    name = f"balcao_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")

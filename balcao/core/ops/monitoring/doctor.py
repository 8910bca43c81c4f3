"""The checks behind `doctor`. Each fault says what to do about it."""

import shutil
import tempfile
from collections.abc import Iterator

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.message import sanitize_address
from django.db import DatabaseError, connection
from django.utils import translation

from balcao import logs
from balcao.core import registry
from balcao.core.db import encryption
from balcao.core.delivery.models import OutboxEntry
from balcao.core.delivery.services import mail
from balcao.core.inference import store
from balcao.core.jobs.services import broker
from balcao.core.llm import claude, health
from balcao.core.llm.models import ClaudeCall
from balcao.core.ops.backups import schema
from balcao.core.ops.embedded import lock
from balcao.core.ops.monitoring import backlog, findings, pulse
from balcao.core.ops.monitoring.findings import Check, Finding, Level, Probe, fault, note, ok

MEGABYTE = 1024 * 1024
MIN_FREE_BYTES = 500 * MEGABYTE
LATE_SECONDS = 120
WORKER_REPLY_SECONDS = 3


def examine() -> Iterator[tuple[str, Finding]]:
    """Each finding with its subject, as soon as it is known."""
    database = list(_run({"Database": _database}))
    yield from database
    yield from _run(
        {
            "Data folder": _data_folder,
            "Workers": _workers,
            "E-mail": _mail,
            "Models": _models,
            "Claude": _claude,
        }
    )
    on_rows: dict[str, Probe] = {"Backlog": _backlog, "Deliveries": _deliveries, "Budget": _budget}
    on_rows["Secrets"] = _secrets
    on_rows |= {check.subject: check.run for check in registry.of(Check)} | findings.checks
    if all(finding.level is Level.OK for _, finding in database):
        yield from _run(on_rows)
    else:
        yield ", ".join(on_rows), note("not checked, as the database is not ready.")


def _run(checks: dict[str, Probe]) -> Iterator[tuple[str, Finding]]:
    for subject, check in checks.items():
        try:
            with translation.override("en"):
                found = list(check())
        except Exception as error:
            found = [fault(f"the check itself failed: {_cause(error)}")]
        yield from ((subject, finding) for finding in found)


def _cause(error: Exception) -> str:
    return logs.without_secrets(" ".join(str(error).split()) or type(error).__name__)


def _database() -> Iterator[Finding]:
    try:
        applied = schema.applied()
    except DatabaseError as error:
        yield fault(f"cannot be read. Check DATABASE_URL. {_cause(error)}")
        return
    version = ".".join(map(str, connection.get_database_version()))
    yield ok(f"{connection.display_name} {version} answers.")
    if schema.unknown(applied):
        yield fault("a newer release migrated it. Upgrade, or restore a backup.")
    elif pending := schema.pending():
        yield fault(f"migrations to apply: {len(pending)}. Run `up` or `prepare`.")
    else:
        yield ok(f"all {len(applied)} migrations are applied.")


def _data_folder() -> Iterator[Finding]:
    for folder in (settings.DATA_DIR, settings.MEDIA_ROOT):
        if not folder.exists():
            continue
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            yield fault(f"cannot write in {folder}: {error.strerror}.")
            return
        if (free := shutil.disk_usage(folder).free) < MIN_FREE_BYTES:
            yield fault(f"{folder} has only {free // MEGABYTE} MB free. Make room.")
            return
    free = shutil.disk_usage(settings.DATA_DIR).free
    yield ok(f"{settings.DATA_DIR} is writable, with {free // MEGABYTE:,} MB free.")


def _workers() -> Iterator[Finding]:
    is_up = lock.is_held()
    if settings.EMBEDDED_BROKER and not is_up:
        yield note(
            "Balcão is not running. `up` starts it; separate servers need CELERY_BROKER_URL."
        )
        return
    if not settings.EMBEDDED_BROKER:
        try:
            with broker.app.connection_for_write() as link:
                link.ensure_connection(max_retries=0)
        except Exception as error:
            yield fault(f"the broker does not answer. Check CELERY_BROKER_URL. {_cause(error)}")
            return
        yield ok("the broker answers.")
    # `up` ends when any of its workers does.
    yield ok("they run inside `up`.") if is_up else _queues()
    age = pulse.age()
    if age is None or age > max(LATE_SECONDS, 3 * settings.SWEEP_SECONDS):
        yield fault("no sweep has run lately. Start beat, and a worker for `sweeps`.")
    else:
        yield ok(f"the last sweep ran {age:.0f} s ago.")


def _queues() -> Finding:
    replies = broker.app.control.inspect(timeout=WORKER_REPLY_SECONDS).active_queues() or {}
    served = {queue["name"] for queues in replies.values() for queue in queues}
    if idle := [queue for queue in broker.Queue if queue not in served]:
        return fault(
            f"no worker serves {', '.join(idle)}. Start `celery -A balcao worker -Q NAME`."
        )
    return ok("every queue has a worker.")


def _mail() -> Iterator[Finding]:
    if not mail.is_configured():
        yield note("not set up, so none is sent. Set EMAIL_URL.")
        return
    try:
        sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
    except ValueError:
        yield fault("BALCAO_EMAIL_FROM is not one address. Put a name with a comma in quotes.")
    try:
        with get_connection():
            pass
    except OSError as error:
        yield fault(f"cannot open the mail server. Check EMAIL_URL. {_cause(error)}")
    else:
        yield ok("the mail server accepts the connection. Nothing was sent.")


def _models() -> Iterator[Finding]:
    """Never a fault, since the product answers without them."""
    status = store.status()
    is_whole = status.mode is store.Mode.READY and status.speech_ready
    yield (ok if is_whole else note)(status.description)


def _claude() -> Iterator[Finding]:
    if not settings.ANTHROPIC_API_KEY:
        yield note("no ANTHROPIC_API_KEY, so the local engines answer.")
        return
    for model in health.models():
        call = claude.probe(model)
        if call.outcome == ClaudeCall.Outcome.OK:
            yield ok(f"{model} answered in {call.milliseconds} ms.")
        else:
            outcome, advice = call.get_outcome_display(), health.ADVICE.get(call.outcome, "")
            yield fault(f"{model}: {outcome.lower()}. {advice} {call.error}".strip())


def _budget() -> Iterator[Finding]:
    if settings.ANTHROPIC_API_KEY:
        used, budget = claude.tokens_today(), settings.CLAUDE_DAILY_TOKENS
        said = f"{used:,} of today's {budget:,} Claude tokens are used."
        yield (
            ok(said) if used < budget else note(f"{said} The local engines answer until midnight.")
        )


def _backlog() -> Iterator[Finding]:
    lines = backlog.turns().values()
    waiting, seconds = sum(line.length for line in lines), max(line.seconds for line in lines)
    if seconds > LATE_SECONDS:
        yield fault(f"pending turns: {waiting}, the oldest for {seconds:.0f} s. Check the workers.")
    else:
        yield ok(f"pending turns: {waiting}.")


def _secrets() -> Iterator[Finding]:
    if sealed := encryption.unreadable():
        names = ", ".join(f"the {row._meta.verbose_name} {row}" for row in sealed)
        yield fault(f"cannot read those of {names}. {encryption.UNREADABLE}")
    else:
        yield ok("all can be decrypted.")


def _deliveries() -> Iterator[Finding]:
    waiting = sum(line.length for line in backlog.deliveries().values())
    if failed := OutboxEntry.objects.filter(status=OutboxEntry.Status.FAILED).count():
        yield fault(f"{failed} failed, {waiting} pending. See Deliveries in the console.")
    else:
        yield ok(f"none failed, {waiting} pending.")

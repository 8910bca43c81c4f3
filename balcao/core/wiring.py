"""Everything that core's own features add to the registry."""

from django.utils.translation import gettext_lazy as _

from balcao.core import tasks  # noqa: F401  # registers them with Celery
from balcao.core.accounts.services.roles import Grant, Role, permissions
from balcao.core.api import keys
from balcao.core.console.home import Tile
from balcao.core.console.navigation import Records, Section
from balcao.core.db import snapshots
from balcao.core.delivery.models import WebhookEndpoint
from balcao.core.delivery.services import mail, outbox, upkeep, webhooks
from balcao.core.delivery.services.outbox import Sender
from balcao.core.jobs.services import jobs
from balcao.core.jobs.services.sweeps import Restart, Sweep
from balcao.core.models import Collection
from balcao.core.ops import panels
from balcao.core.ops.monitoring import pulse
from balcao.core.retrieval import index
from balcao.core.turns.services import threads, transcription, turns, unfinished

SYSTEM = (
    Records("auth.User", "person"),
    Records("knox.AuthToken", "key"),
    Records("core.WebhookEndpoint", "webhook"),
    Records("core.OutboxEntry", "outbox"),
    Records("core.Turn", "sync_alt"),
    Records("core.TransitionLog", "history"),
    Records("core.ClaudeCall", "neurology"),
)
SUPERVISORS_MAY = (
    "core.view_claudecall",
    *permissions("core", "view change", "outboxentry"),
    *permissions("core", "view add change delete", "webhookendpoint"),
)

PARTS = (
    Section(_("System"), 900, SYSTEM, is_folded=True),
    Grant(Role.SUPERVISOR, SUPERVISORS_MAY),
    *panels.STEPS,
    Tile(panels.engine, 900),
    Tile(panels.reading, 905),
    Tile(panels.failing_destinations, 908, "core.view_outboxentry"),
    Tile(panels.failed_deliveries, 910, "core.view_outboxentry"),
    Tile(panels.missing_key, 915, "core.view_outboxentry"),
    Tile(panels.missing_mail, 920, "core.view_outboxentry"),
    Sender(mail.DESTINATION, mail.send),
    Sender(WebhookEndpoint.PREFIX, webhooks.send),
    mail.KIND,
    webhooks.KIND,
    *map(Sweep, (pulse.record, turns.sweep, outbox.sweep, jobs.sweep, index.fill_vectors)),
    *map(Sweep, (snapshots.sweep, unfinished.sweep)),
    *map(Restart, (threads.clear_leases, jobs.clear_leases, outbox.clear_leases)),
    snapshots.Watched([*keys.MODELS, Collection, WebhookEndpoint]),
    Sweep(upkeep.wait_for_key),
    Sweep(upkeep.prune),
    transcription.HANDLER,
)

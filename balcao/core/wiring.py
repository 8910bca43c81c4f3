"""Everything that core's own features add to the registry."""

from django.utils.translation import gettext_lazy as _

from balcao.core import tasks  # noqa: F401  # registers them with Celery
from balcao.core.console import system
from balcao.core.console.home import Tile
from balcao.core.console.navigation import Records, Section
from balcao.core.models import Message, WebhookEndpoint
from balcao.core.monitoring import pulse
from balcao.core.retrieval import index
from balcao.core.searches import Index
from balcao.core.services import jobs, mail, outbox, transcription, turns, webhooks
from balcao.core.services.outbox import Sender
from balcao.core.services.roles import Grant, Role, permissions
from balcao.core.services.sweeps import Sweep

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
    *system.STEPS,
    Tile(system.engine, 900),
    Tile(system.reading, 905),
    Tile(system.failed_deliveries, 910, "core.view_outboxentry"),
    Tile(system.missing_mail, 920, "core.view_outboxentry"),
    Sender(mail.DESTINATION, mail.send),
    Sender(WebhookEndpoint.PREFIX, webhooks.send),
    *map(Sweep, (pulse.record, turns.sweep, outbox.sweep, jobs.sweep, index.fill_vectors)),
    transcription.HANDLER,
    Index(Message, ["text", "transcript"]),
)

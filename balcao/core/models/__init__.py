from balcao.core.models.audit import ClaudeCall, Milestone, TransitionLog
from balcao.core.models.jobs import Job
from balcao.core.models.log import Attachment, Author, Message, Thread, Turn
from balcao.core.models.outbox import DeliveryAttempt, OutboxEntry
from balcao.core.models.webhooks import WebhookEndpoint

__all__ = [
    "Attachment",
    "Author",
    "ClaudeCall",
    "DeliveryAttempt",
    "Job",
    "Message",
    "Milestone",
    "OutboxEntry",
    "Thread",
    "TransitionLog",
    "Turn",
    "WebhookEndpoint",
]

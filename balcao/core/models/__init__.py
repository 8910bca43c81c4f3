from balcao.core.models.audit import ClaudeCall, Milestone, TransitionLog
from balcao.core.models.jobs import Job
from balcao.core.models.log import Attachment, Author, Message, Thread, Turn, VoiceNote
from balcao.core.models.outbox import DeliveryAttempt, OutboxEntry
from balcao.core.models.passages import Collection, Passage
from balcao.core.models.webhooks import WebhookEndpoint

__all__ = [
    "Attachment",
    "Author",
    "ClaudeCall",
    "Collection",
    "DeliveryAttempt",
    "Job",
    "Message",
    "Milestone",
    "OutboxEntry",
    "Passage",
    "Thread",
    "TransitionLog",
    "Turn",
    "VoiceNote",
    "WebhookEndpoint",
]

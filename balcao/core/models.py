"""Django finds core's models here. Each is defined in its feature."""

from balcao.core.db.models import Edit
from balcao.core.delivery.models import DeliveryAttempt, OutboxEntry, WebhookEndpoint
from balcao.core.jobs.models import Job, Milestone
from balcao.core.llm.models import ClaudeCall
from balcao.core.records.models import TransitionLog
from balcao.core.retrieval.models import Collection, Passage
from balcao.core.turns.models import Attachment, Author, Message, Thread, Turn, VoiceNote

__all__ = [
    "Attachment",
    "Author",
    "ClaudeCall",
    "Collection",
    "DeliveryAttempt",
    "Edit",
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

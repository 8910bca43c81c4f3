from balcao.core.delivery.models import DeliveryAttempt, OutboxEntry, WebhookEndpoint
from balcao.core.jobs.models import Job
from balcao.core.records.models import ClaudeCall, Milestone, TransitionLog
from balcao.core.retrieval.models import Collection, Passage
from balcao.core.turns.models import Attachment, Author, Message, Thread, Turn, VoiceNote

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

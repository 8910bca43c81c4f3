from balcao.core.models.audit import ClaudeCall, Milestone, TransitionLog
from balcao.core.models.log import Attachment, Author, Message, Thread, Turn
from balcao.core.models.outbox import OutboxEntry

__all__ = [
    "Attachment",
    "Author",
    "ClaudeCall",
    "Message",
    "Milestone",
    "OutboxEntry",
    "Thread",
    "TransitionLog",
    "Turn",
]

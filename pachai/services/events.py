"""What other systems are told about products."""

from django.utils.translation import gettext_lazy as _

from balcao.core.delivery.services import webhooks
from pachai.models import Verdict

VERDICT_RECORDED = webhooks.Event("verdict.recorded", _("Verdict recorded"), members_only=True)


def verdict_recorded(verdict: Verdict) -> None:
    fields = ("id", "number", "pain", "value", "decision", "notes")
    payload = {
        **{field: getattr(verdict, field) for field in fields},
        "product": verdict.product_id,
        "conversation": str(verdict.conversation_id),
        "supersedes": verdict.supersedes_id,
    }
    webhooks.publish(VERDICT_RECORDED.name, payload, verdict.conversation.thread_id)

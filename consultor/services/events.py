"""What other systems are told about consulting sessions."""

from django.utils.translation import gettext_lazy as _

from balcao.core.delivery.services import webhooks
from consultor.models import Deliverable, Version

DELIVERABLE_CREATED = webhooks.Event(
    "deliverable.created", _("Deliverable created"), members_only=True
)


def deliverable_created(deliverable: Deliverable, version: Version) -> None:
    payload = {
        "id": deliverable.pk,
        "session": str(deliverable.session_id),
        "type": deliverable.type,
        "title": deliverable.title,
        "markdown": version.markdown,
    }
    webhooks.publish(DELIVERABLE_CREATED.name, payload, deliverable.session.thread_id)

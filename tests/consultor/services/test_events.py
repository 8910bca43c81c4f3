from balcao.core.jobs.services import jobs
from consultor.models import Deliverable
from consultor.rules.kinds import Kind, Order
from consultor.services import deliverables
from tests.consultor.samples import furnish


def test_a_deliverable_is_told_once_when_first_written(admin_user, webhook_receiver):
    webhook_receiver.subscribe("deliverable.created")
    session = furnish(admin_user).session
    asked, _ = deliverables.request(session, Order(kind=Kind.MEMO, title="Memorando"), admin_user)
    assert webhook_receiver.received() == []
    for _ in range(2):
        Deliverable.objects.filter(pk=asked.pk).update(due_at=asked.due_at)
        jobs.run(asked)
    [body] = webhook_receiver.received()
    asked.refresh_from_db()
    assert (body["data"]["id"], body["data"]["markdown"]) == (asked.pk, asked.current.markdown)

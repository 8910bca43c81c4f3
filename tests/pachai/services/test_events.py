from pachai.services import conversations, products, verdicts


def test_a_verdict_sent_twice_is_told_once(admin_user, webhook_receiver):
    webhook_receiver.subscribe("verdict.recorded")
    conversation = conversations.create(products.create(admin_user, "Agenda"), admin_user)
    for _ in range(2):
        verdicts.record(conversation, admin_user, pain="Faltas", value="Agenda cheia")
    [body] = webhook_receiver.received()
    assert (body["data"]["number"], body["data"]["pain"]) == (1, "Faltas")

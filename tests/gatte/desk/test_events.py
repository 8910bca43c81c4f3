from balcao.core.turns.services.messages import Draft
from gatte.conversations import services as conversations
from gatte.desk.services import escalations


def test_an_escalation_and_its_replies_are_told_but_never_a_note(chat, agent, webhook_receiver):
    webhook_receiver.subscribe("escalation.opened", "message.created")
    reply = chat.say("quero falar com um atendente")
    webhook_receiver.received()
    escalations.reply(chat.escalation, agent, Draft("cliente difícil"), private=True)
    escalations.reply(chat.escalation, agent, Draft("Bom dia!"))
    told = [(body["type"], body["data"].get("text")) for body in webhook_receiver.received()]
    assert told == [
        ("escalation.opened", None),
        ("message.created", reply),
        ("message.created", "Bom dia!"),
    ]


def test_a_reply_that_nobody_listens_to_costs_one_query(chat, django_assert_num_queries):
    chat.say("oi")
    asked, answered = chat.turn.messages.order_by("pk")
    with django_assert_num_queries(1):
        conversations.message_written(asked)
        conversations.message_written(answered)

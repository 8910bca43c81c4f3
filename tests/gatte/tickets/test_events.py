from balcao.core.records.services.transitions import Move
from gatte.models import Ticket
from gatte.tickets.services import tickets
from tests.gatte.chatting import TICKET


def test_a_tickets_changes_arrive_in_order(chat, agent, webhook_receiver):
    webhook_receiver.subscribe("ticket.changed")
    chat.say(*TICKET)
    ticket = tickets.perform(Ticket.objects.get(), Move("start", agent))
    tickets.perform(ticket, Move("ask_customer", agent, "Qual é a versão?"))
    chat.say("é a versão 12 do sistema")
    states = [body["data"]["state"] for body in webhook_receiver.received()]
    assert states == ["open", "in_progress", "waiting_customer", "in_progress"]


def test_the_protocol_is_mailed_and_again_to_a_corrected_address(chat, smtp_server):
    chat.say(*TICKET, "errei o email, é marina@pao.com.br")
    first, second = smtp_server.received()
    assert (first["To"], second["To"]) == (TICKET[2], "marina@pao.com.br")
    assert Ticket.objects.get().protocol in second["Subject"]


def test_an_alert_has_the_customers_words_only_in_its_body(supervisor, agent, smtp_server):
    for user in (supervisor, agent):
        user.email = f"{user.username}@example.com"
        user.save()
    said = "parou\nBcc: x@example.com <script> {protocol} {{ x }}"
    tickets.create(Ticket(name="Marina", description=said, priority="critical"))
    [alert] = smtp_server.received()
    assert alert["To"] == supervisor.email
    assert said in alert.get_content().replace("\r\n", "\n")
    assert not any("Marina" in value or "parou" in value for value in alert.values())

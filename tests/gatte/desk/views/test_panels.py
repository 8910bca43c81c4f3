from gatte.desk.views import panels
from gatte.models import Ticket
from gatte.sales import views as sales_panels
from tests.gatte.chatting import LEAD


def test_an_agents_tickets_are_theirs_or_nobodys_with_the_most_urgent_first(agent, other_agent):
    Ticket.objects.create(description="low", priority="low", assignee=agent)
    Ticket.objects.create(description="critical", priority="critical")
    Ticket.objects.create(description="theirs", assignee=other_agent)
    Ticket.objects.create(description="over", state="resolved")
    assert [row.text for row in panels.tickets(agent).rows] == ["critical", "low"]


def test_what_a_customer_asks_for_shows_on_the_home_page(chat, agent):
    chat.say(*LEAD, "quero agendar uma demonstração", "amanhã às 14h", "sim", "quero um atendente")
    for panel in (panels.waiting, sales_panels.leads, sales_panels.demos):
        assert ["Carlos Lima" in row.text for row in panel(agent).rows] == [True]
    assert panels.claimed(agent).figure == 0

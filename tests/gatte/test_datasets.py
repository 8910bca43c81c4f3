import pytest

from balcao.core.accounts.services.roles import Role
from balcao.core.errors import Invalid
from balcao.core.records.services import datasets
from gatte.models import Lead, Ticket
from tests.gatte.chatting import LEAD, TICKET


def test_tickets_and_leads_are_offered_without_anything_that_names_a_person(chat, agent):
    chat.say(*TICKET, *LEAD[:1], *LEAD[2:4], "sim")
    ticket, lead = Ticket.objects.get(), Lead.objects.get()
    private = [ticket.name, ticket.email, ticket.protocol, ticket.description, lead.company]
    assert [source.key for source in datasets.offered(agent)] == ["gatte.tickets", "gatte.leads"]
    for source in datasets.offered(agent):
        (row,) = source.rows()
        assert len(row) == len(source.headers)
        assert not [each for each in [*private, ticket.contact.address] if each in str(row)]


def test_a_consultant_without_a_desk_role_is_offered_neither(make_user):
    user = make_user("carla", Role.CONSULTANT)
    assert datasets.offered(user) == []
    with pytest.raises(Invalid):
        datasets.named(user, "gatte.tickets")

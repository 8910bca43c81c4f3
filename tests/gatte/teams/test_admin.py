from gatte.models import Agent, Label, Team, Ticket
from tests.gatte.teams.staffing import team


def test_a_supervisor_sets_a_team_up_with_no_code(sonia, agent):
    hours = {"hours-TOTAL_FORMS": 1, "hours-0-weekday": 5}
    hours |= {"hours-0-opens": "09:00", "hours-0-closes": "13:00"}
    sonia.add(Team, name="Balcão", members=[agent.pk], takes=["sales"], keywords="frete", **hours)
    made = Team.objects.get()
    assert (list(made.members.all()), made.takes, made.hours.count()) == ([agent], ["sales"], 1)
    sonia.open(made).submit(routing="least_busy")
    assert Team.objects.get(routing="least_busy").takes == ["sales"]
    sonia.open(sonia.list(Agent).rows[0]).submit(chat_limit=3)
    assert Agent.objects.get(user=agent).chat_limit == 3
    assert "already in use" in sonia.add(Team, name="balcao").text
    assert "Balcão already takes" in sonia.add(Team, name="Outra", takes=["sales"]).text


def test_a_ticket_is_labelled_sent_and_found_in_the_back_office(ana, ticket, other_agent):
    workshop, label = team("Oficina", other_agent), Label.objects.create(name="garantia")
    ana.open(ticket).submit(team=workshop.pk, labels=[label.pk])
    [found] = ana.list(Ticket, team__id__exact=workshop.pk, labels__id__exact=label.pk).rows
    assert found.assignee == other_agent


def test_saving_a_ticket_changes_only_the_labels_that_its_user_changed(ana, ticket):
    old, added, theirs = (Label.objects.create(name=name) for name in "abc")
    ticket.labels.add(old)
    page = ana.open(ticket)
    ticket.labels.add(theirs)
    page.submit(labels=[added.pk])
    assert list(ticket.labels.all()) == [added, theirs]

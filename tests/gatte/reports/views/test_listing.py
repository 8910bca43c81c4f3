"""Teams and labels on the reports page, and the lists that its figures open."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.conversations import services as conversations
from gatte.desk.services import actions, escalations
from gatte.models import Escalation, Label, Team, TeamHours, Ticket
from gatte.reports.views import listing
from gatte.tickets.services import slas, tickets
from tests.core.console.browsing import Visitor
from tests.gatte.chatting import NOW, TICKET, Chat
from tests.gatte.reports.views.test_page import PERSON, cards, customer, figures, table

REPORTS, COUNTED = reverse("gatte:reports"), reverse("gatte:reports-counted")


@pytest.fixture
def clinic(db, time_machine, agent, other_agent):
    """Recepção has two escalations and a ticket, Convênios one of each, and nobody the rest."""

    def wait(minutes):
        time_machine.shift(timedelta(minutes=minutes))

    time_machine.move_to(NOW, tick=False)
    chats = [customer(number) for number in range(4)]
    for chat in (*chats, Chat("playground-1-0")):
        chat.say(PERSON)
    first, second, third, _waiting = (chat.escalation for chat in chats)
    for number, said in enumerate((TICKET, ["oi"], ["xablau"], ["oi"]), 4):
        customer(number).say(*said)
    actions.take_over(customer(7).contact, agent)
    lost, late = (
        tickets.create(Ticket(description="Guia", priority=p)) for p in ("low", "critical")
    )

    front, plans = (Team.objects.create(name=name) for name in ("Recepção", "<b>Convênios</b>"))
    urgent, exam, _unused = (Label.objects.create(name=n) for n in ("urgente", "exame", "vip"))
    for record, team, labels in (
        (first, front, [urgent, exam]),
        (second, front, [urgent]),
        (third, plans, []),
        (lost, front, [exam]),
        (late, plans, [urgent]),
    ):
        type(record).objects.filter(pk=record.pk).update(team=team)
        record.labels.set(labels)

    for chat, user, grade in ((chats[0], agent, "5"), (chats[1], other_agent, "2")):
        wait(10)
        escalations.reply(chat.escalation, user, Draft("Olá"))
        escalations.perform(chat.escalation, Move("close", user))
        chat.say(grade)
    wait(40)
    tickets.perform(tickets.perform(lost, Move("start", agent)), Move("resolve", agent))
    wait(24 * 60)
    slas.sweep(Ticket)
    slas.sweep(Escalation)
    conversations.sweep()
    customer(8).say("oi")
    return {"team": front.pk, "label": urgent.pk}


@pytest.fixture
def boss(supervisor):
    return Visitor(supervisor)


def figure_links(page):
    found = re.findall(rf'href="({COUNTED}[^"]*)">(\d+)</a>', page.text)
    return {unescape(address): int(figure) for address, figure in found}


def test_each_team_and_label_has_its_figures(clinic, boss):
    page = boss.get(REPORTS)
    found = cards(page.response)
    assert table(found["teams"]) == {
        "<b>Convênios</b>": ["1", "1", "2", "0", "0", None, None, None],
        "Recepção": ["2", "1", "1", "2", "1", "15 min", "1 h", "3.5"],
        "No team": ["2", "1", "1", "0", "0", None, None, None],
    }
    assert table(found["labels"]) == {
        "exame": ["1", "1", "0", "1", "1", "10 min", "1 h", "5.0"],
        "urgente": ["2", "1", "2", "2", "0", "15 min", None, "3.5"],
    }
    assert "<b>Conv" not in page.text


def test_a_team_with_its_own_hours_is_timed_by_them(clinic, boss):
    TeamHours.objects.create(team_id=clinic["team"], weekday=0, opens="10:05", closes="02:00")
    times = table(cards(boss.get(REPORTS).response)["teams"])["Recepção"][5:7]
    assert times == ["10 min", "55 min"]


def test_a_team_and_a_label_narrow_the_reports_that_have_them(clinic, boss):
    found = cards(boss.get(REPORTS, team=clinic["team"]).response)
    assert figures(found["volume"]) == {"Escalations": "2", "Tickets": "1"}
    assert table(found["agents"]) == {"ana": ["1", "1", "5.0"], "bruno": ["1", "0", "2.0"]}
    assert table(found["labels"])["urgente"][:2] == ["2", "0"]
    assert not found.keys() & {"teams", "solved", "funnel", "intents", "claude"}
    both = cards(boss.get(REPORTS, **clinic).response)
    assert figures(both["volume"]) == {"Escalations": "2", "Tickets": "0"}
    assert "no longer exists" in boss.get(REPORTS, team="999").text


def test_every_linked_figure_opens_as_many_records_and_each_opens(clinic, boss):
    links = figure_links(boss.get(REPORTS))
    assert len(links) > 40
    narrowed = figure_links(boss.get(REPORTS, **clinic))
    records = set()
    for address, figure in (links | narrowed).items():
        opened = {line.url for line in boss.client.get(address).context["lines"]}
        assert len(opened) == figure, address
        records |= opened
    # Nine conversations, five escalations and three tickets. None is the playground's.
    assert len(records) == 17
    for kind in (r"conversation", r"inbox/\d", r"inbox/tickets"):
        address = next(each for each in records if re.search(kind, each))
        assert boss.client.get(address).status_code == 200


def test_a_long_list_is_paged_and_says_what_it_holds(clinic, boss, monkeypatch):
    monkeypatch.setattr(listing, "PER_PAGE", 2)
    asked = {"of": "opened", "label": clinic["label"]}
    first, second = boss.get(COUNTED, **asked), boss.get(COUNTED, **asked, page=2)
    assert first.response.context["criteria"] == ["urgente"]
    assert "Escalations and tickets opened: 3" in first.text
    lines = first.response.context["lines"] + second.response.context["lines"]
    assert len({line.url for line in lines}) == 3


@pytest.mark.parametrize("asked", [{"team": "x"}, {"day": "\0"}, {"agent": "9" * 30}])
def test_a_query_that_picks_nothing_lists_nothing(ticket, boss, asked):
    assert "Nothing matches" in boss.get(COUNTED, of="opened", **asked).text


def test_the_figures_alone_do_not_give_the_names(make_user):
    user = make_user("auditor")
    user.user_permissions.add(Permission.objects.get(codename="view_reports"))
    client = Visitor(user).client
    assert [client.get(path).status_code for path in (REPORTS, COUNTED)] == [200, 403]

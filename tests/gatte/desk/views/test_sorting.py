"""Teams, labels, filters, snoozing and alerts in the inbox."""

from datetime import timedelta

import pytest
from django.urls import reverse

from balcao.core.jobs.services import sweeps
from gatte.models import Alert, Escalation, Label, SavedFilter, Ticket
from gatte.privacy.services import privacy
from tests.core.api.calling import Caller
from tests.gatte.chatting import NOW, TICKET
from tests.gatte.desk.views.test_actions import post
from tests.gatte.desk.views.test_inbox import INBOX, PERSON, asks, listed, move, reply, url
from tests.gatte.teams.staffing import team

SEEN = 10**9


def needs(client):
    return [need.why for need in client.get(INBOX).context["needs"].listed]


def test_with_no_teams_or_labels_the_inbox_shows_neither(desk, chat):
    chat.say(PERSON)
    text = desk.get(url(chat.escalation)).text
    for absent in ('class="chip', "send-to-team"):
        assert absent not in text


def test_whoever_is_routed_to_opens_on_their_own_chats(desk, agent):
    team("Loja", agent)
    mine = asks("a")
    assert (listed(desk), listed(desk, tab="waiting")) == ([mine], [])
    assert listed(desk, **{"digest-queue": "of a poll"}) == [mine]


def test_the_address_filters_by_team_and_label(desk, agent):
    own, other = team("Loja", agent, takes=[], routing="manual"), team("Obra", takes=[])
    common, mine, theirs = map(asks, "abc")
    post(desk, mine, "escalation-team", team=own.pk)
    post(desk, theirs, "escalation-team", team=other.pk)
    post(desk, theirs, "escalation-relabel", new="Urgente, 2027")
    post(desk, mine, "escalation-relabel", new="urgente")
    assert listed(desk) == [common, mine]
    assert listed(desk, team=other.pk) == listed(desk, team="obra") == [theirs]
    assert listed(desk, team="none") == [common]
    assert listed(desk, tab="all", label="Urgente") == [mine, theirs]
    assert listed(desk, tab="all", label=[Label.called("urgente").pk, "2027"]) == [theirs]
    assert listed(desk, team="9" * 30) == listed(desk, label="x\0") == []


def test_saving_labels_keeps_one_that_a_colleague_added_meanwhile(desk):
    escalation, old = asks("a"), Label.objects.create(name="antiga")
    escalation.labels.add(old, Label.objects.create(name="do colega"))
    post(desk, escalation, "escalation-relabel", had=old.pk, new="nova")
    assert [label.name for label in escalation.labels.all()] == ["do colega", "nova"]
    assert post(desk, escalation, "escalation-relabel", new="x" * 61).status_code == 400


def test_a_saved_filter_is_its_owners_alone(desk, other_agent):
    shop = team("Loja")
    for tab in ("all", "mine"):
        saved = {"name": "Minha loja", "kind": "tickets", "tab": tab, "team": shop.pk}
        desk.post(reverse("gatte:filter-save"), saved)
    kept = SavedFilter.objects.get()
    assert f'href="?kind=tickets&amp;tab=mine&amp;team={shop.pk}"' in desk.get(INBOX).text
    desk.force_login(other_agent)
    desk.post(reverse("gatte:filter-forget"), {"filter": kept.pk})
    assert "Minha loja" not in desk.get(INBOX).text
    desk.force_login(kept.user)
    assert SavedFilter.objects.exists()
    desk.post(reverse("gatte:filter-forget"), {"filter": kept.pk})
    assert not SavedFilter.objects.exists()


@pytest.mark.parametrize(
    ("asked", "hours"),
    [({"wait": "hour"}, 1), ({"wait": "day"}, 22), ({"until": "2027-03-10T10:00"}, 48)],
)
def test_a_snoozed_chat_stays_its_holders_and_wakes_on_time(desk, agent, clock, asked, hours):
    escalation = asks("a")
    post(desk, escalation, "escalation-snooze", **{"wait": "until", "seen": SEEN} | asked)
    clock.move_to(NOW + timedelta(hours=hours, minutes=-1))
    sweeps.run()
    assert (listed(desk, tab="all"), listed(desk, tab="snoozed")) == ([], [escalation])
    clock.shift(timedelta(minutes=2))
    sweeps.run()
    assert (listed(desk, tab="mine"), needs(desk)) == ([escalation], ["Back from snooze"])


@pytest.mark.parametrize(("hours", "said"), [(0, "voltei"), (5, "obrigado"), (90, "oi")])
def test_any_message_wakes_a_snoozed_chat(desk, chat, clock, hours, said):
    chat.say(PERSON)
    post(desk, chat.escalation, "escalation-snooze", wait="message", seen=SEEN)
    clock.shift(timedelta(hours=hours))
    sweeps.run()
    assert chat.escalation.snoozed_at
    chat.say(said)
    assert listed(desk, tab="mine") == [chat.escalation]


def test_a_snooze_is_refused_with_its_reason(desk, other_agent):
    escalation = asks("a")
    for fields, reason in (
        ({"wait": "message", "seen": 0}, "written again"),
        ({"until": "2027-03-08T09:00"}, "still to come"),
        ({"until": "9999-12-31T23:59"}, "within a year"),
        ({}, "within a year"),
    ):
        asked = {"wait": "until", "seen": SEEN} | fields
        assert reason in post(desk, escalation, "escalation-snooze", **asked).text
    assert Escalation.objects.get().agent is None
    move(desk, escalation, "claim")
    desk.force_login(other_agent)
    assert post(desk, escalation, "escalation-snooze", wait="hour", seen=SEEN).status_code == 403


def test_an_answer_wakes_a_ticket_and_tells_its_assignee_until_they_look(desk, chat):
    chat.say(*TICKET)
    ticket = Ticket.objects.get()
    post(desk, ticket, "ticket-comment", text="Qual é a versão?", waits="on")
    post(desk, ticket, "ticket-snooze", wait="day", seen=SEEN)
    assert listed(desk, kind="tickets", tab="mine") == []
    chat.say("é a versão 12")
    assert listed(desk, kind="tickets", tab="mine") == [ticket]
    assert needs(desk) == ["The customer answered"]
    post(desk, ticket, "ticket-read", alert=desk.get(url(ticket, "ticket")).context["last_alert"])
    assert needs(desk) == []


def test_only_a_note_mentions_and_erasure_takes_its_alerts(desk, chat, other_agent, supervisor):
    chat.say(*TICKET, PERSON)
    escalation, ticket = chat.escalation, Ticket.objects.get()
    reply(desk, escalation, "o perfil é @bruno")
    for _ in range(2):
        reply(desk, escalation, "@bruno @ana veja", mode="note", id="once")
    Caller(supervisor).post(f"gatte/tickets/{ticket.pk}/comments/", text="e este, @Bruno?")
    assert {alert.user for alert in Alert.objects.all()} == {other_agent}
    desk.force_login(other_agent)
    assert needs(desk) == ["Mentioned you · sonia", "Mentioned you · ana"]
    assert "Needs you" in desk.get(reverse("admin:index")).text
    privacy.erase(chat.contact, supervisor)
    assert needs(desk) == []

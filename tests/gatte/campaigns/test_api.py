"""`campaigns/`, as a program that knows only the API's description calls it."""

from tests.core.api.calling import Caller, problem
from tests.gatte.campaigns.mailing import Mailing, phones


def test_four_fields_and_its_transitions_take_it_to_its_end(line, boss):
    said = {"template": {"name": "retomar"}} if line.fake.kind == "meta" else {"text": "Oi!"}
    mailing = Mailing(line, boss, **said)
    made = mailing.draft(2)
    assert (made["state"], made["pace"], made["opening_hours_only"]) == ("draft", 60, True)
    assert problem(boss.move(mailing.route, "pause")) == (409, "name")
    assert problem(boss.patch(mailing.route, state="running")) == (400, "state")
    for name, state, then in (
        ("start", "running", {"pause", "cancel"}),
        ("pause", "paused", {"resume", "cancel"}),
        ("resume", "running", {"pause", "cancel"}),
    ):
        moved = boss.move(mailing.route, name).json()
        assert (moved["state"], set(moved["transitions"])) == (state, then)
    assert problem(boss.move(mailing.route, "start")) == (409, "name")
    mailing.work(3)

    assert mailing.reached == phones(2)
    assert [each["id"] for each in boss.results("campaigns/", state="done")] == [made["id"]]
    assert boss.results("campaigns/", state="running") == []
    assert [(each["row"], each["status"]) for each in mailing.people()] == [
        (1, "sent"),
        (2, "sent"),
    ]
    assert problem(boss.get(f"{mailing.route}recipients/", status="gone")) == (400, "status")
    assert problem(boss.patch(mailing.route, pace=5)) == (409,)
    assert boss.send("DELETE", mailing.route, {}).status_code == 204
    assert len(line.replies) == 2


def test_an_edit_reaches_whoever_is_still_waiting(mailing):
    mailing.start(2, text="Sábado", starts_at="2027-04-01T10:00")
    mailing.work(2)
    assert mailing.shown["waiting_for"] == "It is scheduled for 01/04/2027 10:00."
    mailing.boss.patch(mailing.route, starts_at=None)
    mailing.work()
    mailing.boss.patch(mailing.route, text="Domingo")
    mailing.work(2)
    assert mailing.fake.texts == ["Sábado", "Domingo"]


def test_a_form_has_the_same_defaults_as_json(mailing):
    form = {"name": "A", "channel": mailing.line.channel.pk, "text": "Oi"}
    made = mailing.keep(
        mailing.boss.upload("campaigns/", **form, audience='{"contacts": [41987991234]}')
    )
    assert (made["pace"], made["opening_hours_only"], made["counts"]["total"]) == (60, True, 1)


def test_a_template_is_checked_against_the_channel(official, evolution):
    assert problem(official.ask(channel=evolution.channel.pk)) == (400, "template")
    for template in ("nenhum", "lembrete", {"name": "retomar", "variables": {"9": "x"}}):
        assert official.ask(template=template).status_code == 400
    assert problem(official.ask(text="Oi")) == (400, "text")
    assert official.boss.results("campaigns/") == []


def test_an_agent_can_neither_read_nor_start_one(mailing, agent):
    mailing.draft()
    desk = Caller(agent, "gatte")
    for answer in (desk.get(f"{mailing.route}recipients/"), desk.move(mailing.route, "start")):
        assert problem(answer) == (403,)

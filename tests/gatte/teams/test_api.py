import pytest

from gatte.models import Label, Team
from tests.core.api.calling import Caller, problem
from tests.gatte.teams.staffing import asks, team


@pytest.fixture
def boss(supervisor, chat):
    return Caller(supervisor, "gatte")


def test_a_team_is_made_read_and_sent_back_whole(boss, agent, other_agent):
    hours = [{"weekday": 5, "opens": "09:00:00", "closes": "13:00:00"}]
    given = {"name": "Cobrança", "routing": "least_busy", "hours": hours, "takes": ["ticket"]}
    given |= {"keywords": ["boleto", "2ª via"]}
    made = boss.post("teams/", **given, members=["ana", other_agent.pk]).json()
    assert made == {"id": made["id"], "members": ["ana", "bruno"], **given}
    other_agent.is_active = False
    other_agent.save()
    route = f"teams/{made['id']}/"
    assert boss.send("PUT", route, made).json() == made
    assert boss.send("PUT", route, {"name": "Cobrança"}).json() == made
    assert boss.patch(route, hours=[], members=[]).json() == made | {"hours": [], "members": []}
    assert boss.post("teams/", name="Outra").json()["routing"] == "manual"


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": "  cobranca "},
        {"members": ["nobody"]},
        {"members": [""]},
        {"members": "ana"},
        {"routing": "random"},
        {"takes": ["chat"]},
        {"hours": [{"weekday": 7, "opens": "09:00", "closes": "10:00"}]},
        {"hours": [{"weekday": 1}]},
        {"hours": [{"weekday": 1, "opens": "09:00", "closes": "09:00"}]},
    ],
)
def test_a_bad_team_is_refused_by_its_field(boss, wrong):
    team("Cobrança")
    route = f"teams/{team('Nova', takes=[]).pk}/"
    for response in (boss.post("teams/", **{"name": "x"} | wrong), boss.patch(route, **wrong)):
        status, field, *_ = problem(response)
        assert (status, field.startswith(next(iter(wrong)))) == (400, True)
    assert Team.objects.count() == 2


def test_a_client_sends_a_chat_to_a_team_and_labels_it(boss, agent, other_agent):
    route = f"escalations/{asks('a').pk}/"
    boss.post("teams/", name="Cobrança", members=["bruno"], routing="round_robin")
    boss.move(route, "claim")
    assert problem(Caller(agent, "gatte").patch(route, team="Cobrança")) == (403,)
    assert problem(boss.patch(route, team="Jurídico")) == (400, "team")
    sent = boss.patch(route, team="cobranca", labels=["VIP", "vip ", "Atraso"]).json()
    assert (sent["team"], sent["agent"], sent["labels"]) == ("Cobrança", "bruno", ["Atraso", "VIP"])
    assert boss.send("PUT", route, sent).json() == sent
    assert boss.results("escalations/", team="Cobrança", label="vip") == [sent]
    assert boss.results("escalations/", label="outra") == []
    cleared = boss.patch(route, team=None, labels=[]).json()
    assert (cleared["team"], cleared["agent"], cleared["labels"]) == (None, "bruno", [])
    assert Label.objects.count() == 2


def test_a_client_opens_a_ticket_for_a_team_and_moves_it(boss, agent, other_agent):
    team("Oficina", agent)
    team("Peças", other_agent, takes=[])
    made = boss.post("tickets/", description="x", team="Oficina", labels=["garantia"]).json()
    assert (made["team"], made["assignee"], made["labels"]) == ("Oficina", "ana", ["garantia"])
    route = f"tickets/{made['id']}/"
    moved = boss.patch(route, team="Peças").json()
    assert (moved["assignee"], moved["labels"]) == ("bruno", ["garantia"])
    kept = boss.patch(route, team="Oficina", assignee="bruno", labels=["retorno"]).json()
    assert (kept["team"], kept["assignee"], kept["labels"]) == ("Oficina", "bruno", ["retorno"])
    boss.send("DELETE", f"teams/{Team.called('Oficina').pk}/", {})
    assert boss.get(route).json()["team"] is None


def test_a_client_sets_who_is_available_and_their_limit(boss, agent):
    boss.post("teams/", name="Loja", members=["ana"], routing="round_robin", takes=["chat"])
    [ana] = boss.results("agents/", user="ana")
    boss.patch(f"agents/{ana['id']}/", chat_limit=1)
    assert [asks(address).agent for address in "ab"] == [agent, None]

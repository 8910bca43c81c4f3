from balcao.core.turns.services import turns
from consultor.models import Session
from tests.consultor import consulting
from tests.core.api.calling import WAIT, problem

CARDS = [{"type": "update_kanban", "cards": [{"title": "Ligar", "due": "+7d"}]}, {"type": "voar"}]


def work_off(session_id):
    session = Session.objects.get(pk=session_id)
    turns.take(session.thread_id)
    consulting.work_off(session.deliverables)


def test_a_turn_names_its_session_from_the_start_and_only_members_read_it(clara, davi):
    posted = clara.post("messages/", conversation_id=42, text="Tenho 12 caminhões e vendo pouco.")
    turn = posted.json()
    assert (posted.status_code, turn["actions"], turn["context"]) == (202, [], {})
    assert clara.turn(turn).json()["session"] == turn["session"]

    work_off(turn["session"])
    done = clara.turn(turn).json()
    assert (done["status"], done["session"]) == ("done", turn["session"])
    assert done["context"]["sector"] == "transporte"
    assert done["actions"]
    assert done["state"] == clara.get(f"sessions/{turn['session']}/").json()["state"]
    assert problem(davi.turn(turn)) == (404,)
    assert problem(davi.post("messages/", session=turn["session"], text="oi")) == (404,)


def test_a_conversation_id_is_each_callers_own(clara, davi):
    first, again, other = (
        who.post("messages/", conversation_id="c-1", text="oi").json()["session"]
        for who in (clara, clara, davi)
    )
    assert first == again != other


def test_a_message_needs_text_and_a_session_and_creates_nothing_without_them(clara):
    assert problem(clara.post("messages/", text="oi")) == (400, "session")
    assert problem(clara.post("messages/", conversation_id="c", text=" ")) == (400, "text")
    assert not Session.objects.exists()


def test_actions_run_as_a_turn_and_an_id_makes_a_repeat_harmless(clara, job):
    route = f"sessions/{job.session.pk}/actions/"

    def run(**body):
        return clara.send("POST", route, body, headers=WAIT)

    clara.post(route, actions=CARDS, id="a")
    work_off(job.session.pk)
    first = run(actions=CARDS, id="a")
    assert first.status_code == 200
    assert [each["status"] for each in first.json()["actions"]] == ["done", "refused"]
    assert run(actions=CARDS, id="a").json() == first.json()
    assert problem(run(actions=CARDS[:1], id="a")) == (409, "id")
    assert run(actions=CARDS).json()["actions"][0]["status"] == "unchanged"
    assert problem(run(actions="diagnose")) == (400, "actions")
    assert clara.results(f"sessions/{job.session.pk}/cards/")[-1]["due"] == "2027-03-15"

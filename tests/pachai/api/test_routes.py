import pytest

from balcao.core.models import Message
from pachai.api import infer
from tests.core.api.calling import WAIT, Caller, problem
from tests.pachai.samples import CLOSING, PAINS, VERDICT

LISTS = ("products/", "conversations/", "verdicts/")
ODD_VALUES = [None, "", "\x00", "²", 10**30, -1, [None], {"a": [{}]}]


@pytest.fixture
def olga(owner):
    return Caller(owner, "pachai")


def writes(talk):
    product, conversation = talk.product.pk, str(talk.conversation.pk)
    return [
        ("PATCH", f"products/{product}/", {"name": "Novo", "context": "x", "members": None}),
        ("POST", f"products/{product}/members/", {"user": "olga", "role": "owner"}),
        ("POST", "conversations/", {"product": product, "title": "x", "finding": None}),
        ("PATCH", f"conversations/{conversation}/", {"title": "x", "product": product}),
        ("POST", f"conversations/{conversation}/transitions/", {"name": "pause"}),
        ("POST", "messages/", {"conversation": conversation, "text": "oi", "id": "a"}),
        ("POST", "verdicts/", {"conversation": conversation, "supersedes": None, **VERDICT}),
    ]


def test_a_program_goes_from_a_product_to_a_superseded_verdict(olga):
    created = olga.post("products/", name="Loja", context="Sapatos")
    product = created.json()
    assert (created.status_code, product["context"]) == (201, "Sapatos")
    assert product["members"] == [{"user": "olga", "role": "owner"}]
    conversation = olga.post("conversations/", product=product["id"]).json()
    assert (conversation["state"], conversation["transitions"]) == ("exploration", [])
    where = {"conversation": conversation["id"]}
    for text in (*PAINS, CLOSING, CLOSING):
        turn = olga.send("POST", "messages/", {**where, "text": text, "id": text}, headers=WAIT)
    assert (turn.status_code, turn.json()["state"]) == (200, "veredict_check")
    said = olga.results(f"conversations/{conversation['id']}/messages/")
    assert [message["author"] for message in said] == ["contact", "bot"] * 3
    assert problem(olga.post("messages/", **where, text="outro", id=CLOSING)) == (409, "id")

    first = olga.post("verdicts/", **where, **VERDICT).json()
    second = olga.post("verdicts/", **where, **VERDICT, supersedes=first["id"]).json()
    log = olga.results("verdicts/", product=product["id"])
    assert [(row["number"], row["superseded_by"]) for row in log] == [(2, None), (1, second["id"])]
    assert olga.results("verdicts/", product=product["id"] + 1) == []
    assert olga.get(f"conversations/{conversation['id']}/").json()["state"] == "exploration"
    for earlier, status in ((first["id"], 409), (second["id"] + 1, 400)):
        again = olga.post("verdicts/", **where, pain="a", value="b", supersedes=earlier)
        assert problem(again) == (status, "supersedes")
    for method in ("PATCH", "PUT", "DELETE"):
        assert olga.send(method, f"verdicts/{first['id']}/", {}).status_code == 405


def test_only_members_read_and_only_editors_write(talk, guest, outsider, supervisor):
    verdict, callers = (
        talk.record(),
        [Caller(user, "pachai") for user in (guest, outsider, supervisor)],
    )
    for method, route, body in writes(talk):
        assert [who.send(method, route, body).status_code for who in callers] == [403, 404, 403]
    conversation = f"conversations/{talk.conversation.pk}/"
    records = (f"products/{talk.product.pk}/", f"verdicts/{verdict.pk}/", conversation)
    for route in (*records, f"{conversation}messages/"):
        assert [who.get(route).status_code for who in callers] == [200, 404, 403]
    assert [callers[1].results(route) for route in LISTS] == [[], [], []]


def test_an_owner_adds_and_removes_a_member(talk, olga, outsider):
    route, nuno = f"products/{talk.product.pk}/", Caller(outsider, "pachai")
    product = olga.post(f"{route}members/", user="nuno", role="editor").json()
    assert nuno.patch(route, **product | {"context": "Novo"}).json()["context"] == "Novo"
    assert problem(nuno.patch(route, members=[])) == (400, "members")
    olga.post(f"{route}members/", user="nuno", role=None)
    assert nuno.get(route).status_code == 404


def test_nobody_sets_a_state(talk, olga):
    route = f"conversations/{talk.conversation.pk}/"
    assert problem(olga.patch(route, state="paused")) == (400, "state")
    assert [olga.move(route, name).status_code for name in ("pause", "check_verdict")] == [403, 409]


def test_infer_reads_either_form_and_changes_nothing(olga):
    found = olga.post("infer/", messages=[{"role": "user", "content": t} for t in PAINS]).json()
    assert found == olga.post("infer/", history="\n".join(f"user: {t}" for t in PAINS)).json()
    assert found["state"] == max(found["scores"], key=found["scores"].get) == "clarification"
    cue = found["evidence"][0]
    assert PAINS[cue["message"]][cue["start"] : cue["end"]] == cue["phrase"]
    assert olga.post("infer/", messages=[]).json()["state"] == "exploration"
    assert not Message.objects.exists()


def test_infer_has_limits(olga):
    assert problem(olga.post("infer/")) == (400, "messages")
    assert problem(olga.post("infer/", history="a" * (infer.MOST_CHARACTERS + 1)))[0] == 400
    for count, length in ((1, 16_001), (70, 16_000)):
        messages = [{"role": "user", "content": "a" * length}] * count
        assert problem(olga.post("infer/", messages=messages))[0] == 400


def test_no_value_ends_in_a_server_error(talk, olga):
    more = [("POST", "infer/", {"messages": []}), ("POST", "infer/", {"history": ""})]
    for method, route, body in [*writes(talk), *more]:
        for odd in ({**body, field: value} for field in body for value in ODD_VALUES):
            assert olga.send(method, route, odd).status_code < 500, (route, odd)
    for route in LISTS:
        for value in ("\x00", "9" * 30):
            assert olga.get(f"{route}{value}/").status_code == 404
            for name in ("product", "name", "cursor", "conversation"):
                assert olga.get(route, **{name: value}).status_code < 500

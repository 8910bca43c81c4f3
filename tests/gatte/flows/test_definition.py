"""`bot/`: what is published, and what is refused."""

import pytest

from balcao.core.accounts.services.roles import Role
from gatte.flows.rules import checking, stock
from gatte.flows.rules.checking import Known
from gatte.flows.rules.problems import Fault
from gatte.models import BotVersion
from tests.core.api.calling import Caller
from tests.gatte.flows.documents import CLINIC, ask, when

KNOWN = Known(teams=["Vendas"], connections=["erp"], calendars=["Sala"], articles=[1])
SAY, PERSON = {"say": "oi"}, {"do": "hand_over"}
CALL = {"call": "erp", "path": "/x", "save": "r"}
CHOICE = ask("c", "choice", options=["a", "b"])
FAULTS = [
    ([], "", Fault.NO_STEPS),
    (["oi"], ".0", Fault.NOT_A_STEP),
    ([{"do": "dance"}], ".0", Fault.UNKNOWN_DEED),
    ([{**SAY, "txt": 1}], ".0.txt", Fault.UNKNOWN_KEY),
    ([{"ask": "a"}], ".0.text", Fault.REQUIRED),
    ([ask("a", "colour")], ".0.type", Fault.NOT_AMONG),
    ([ask("a b")], ".0.ask", Fault.BAD_NAME),
    ([{"say": "x" * 4001}], ".0.say", Fault.TOO_LONG),
    ([{"say": "{a}"}, ask("a")], ".0.say", Fault.UNKNOWN_VALUE),
    ([ask("a"), {"say": "{a.b}"}], ".1.say", Fault.UNKNOWN_VALUE),
    ([ask("a"), {"say": "{{a}}"}], ".1.say", Fault.STRAY_BRACE),
    ([CALL, {"say": "{r}"}], ".1.say", Fault.NEEDS_FIELD),
    ([{"say": "{ticket.protocol}"}], ".0.say", Fault.UNKNOWN_VALUE),
    ([CHOICE, when("c", [ask("d")], equals="a"), {"say": "{d}"}], ".2.say", Fault.NOT_ALWAYS),
    ([when("nada", [SAY], equals=1)], ".0.if.value", Fault.UNKNOWN_VALUE),
    ([CHOICE, when("c", [SAY])], ".1.if", Fault.ONE_TEST),
    ([CHOICE, when("c", [SAY], equals="z")], ".1.if.equals", Fault.NEVER_TRUE),
    ([CHOICE, when("c", [SAY], more_than=1)], ".1.if", Fault.NOT_NUMERIC),
    ([PERSON, SAY], ".1", Fault.NEVER_REACHED),
    ([CHOICE, when("c", [PERSON], [PERSON], equals="a"), SAY], ".2", Fault.NEVER_REACHED),
    ([ask("a"), ask("a")], ".1.ask", Fault.ASKED_TWICE),
    ([ask("c", "choice", options=["a", "Á"])], ".0.options", Fault.NEEDS_OPTIONS),
    ([{**CALL, "call": "crm"}], ".0.call", Fault.NO_CONNECTION),
    ([{**CALL, "path": "http://x/"}], ".0.path", Fault.BAD_PATH),
    ([ask("a"), {**CALL, "path": "{a}"}], ".1.path", Fault.BAD_PATH),
    ([{**CALL, "path": "/a/../b"}], ".0.path", Fault.BAD_PATH),
    ([{**PERSON, "team": "RH"}], ".0.team", Fault.NO_TEAM),
    ([{"do": "book", "calendar": ["sala", "Outra"]}], ".0.calendar", Fault.NO_CALENDAR),
    ([{"do": "offer", "flow": "g"}], ".0.flow", Fault.NO_FLOW),
    ([{**SAY, "file": "a.pdf"}], ".0.file", Fault.NO_FILE),
]


def review(steps, menu=({"label": "F", "flow": "f"},)):
    return checking.review({"menu": menu, "flows": {"f": {"steps": steps}}}, KNOWN)


@pytest.mark.parametrize(("steps", "place", "fault"), FAULTS)
def test_a_fault_is_named_with_its_place(steps, place, fault):
    (problem,) = review(steps).errors
    assert (problem.place, problem.fault) == (f"flows.f.steps{place}", fault)
    assert "{0}" not in problem.cause


def test_the_menu_and_circles_are_checked():
    menu = [{"label": "a"}, {"label": "b", "article": 2}, {"label": "c", "flow": "g"}]
    found = review([{"do": "start", "flow": "f"}], menu).errors
    assert [each.place for each in found] == ["menu.0", "menu.1.article", "menu.2.flow", "flows.f"]


def test_personal_data_read_before_a_verification_is_warned_of():
    asked, call = ask("cpf", "document"), {**CALL, "path": "/{cpf}"}
    assert [each.fault for each in review([asked, call]).warnings] == [Fault.UNVERIFIED]
    assert not review([asked, {"do": "verify"}, call]).warnings
    assert not review([ask("cpf", "number"), call]).warnings


def test_branches_nested_without_end_are_refused():
    step = SAY
    for _ in range(400):
        step = when("contact.name", [step], present=True)
    assert review([step]).errors


@pytest.fixture
def api(make_user):
    return Caller(make_user("sonia", Role.SUPERVISOR))


def test_what_is_read_can_be_put_back(api):
    assert api.get("gatte/bot/").json() == stock.document()
    for _ in range(2):
        assert api.send("PUT", "gatte/bot/", stock.document()).json() == stock.document()
    assert BotVersion.objects.count() == 1


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ({**CLINIC, "menu": [{"label": "x", "team": "RH"}]}, "menu.0.team"),
        ({"menu": []}, "flows"),
        ({"menu": [], "flows": {"a\x00b": {}}}, "flows.ab.steps"),
    ],
)
def test_a_bad_definition_is_refused_and_the_published_one_stays(api, clinic, body, place):
    answer = api.send("PUT", "gatte/bot/", body)
    assert answer.status_code == 400
    assert (answer.json()["errors"][0]["field"] or "") == place
    assert api.get("gatte/bot/").json() == CLINIC

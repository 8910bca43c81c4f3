import pytest

from balcao.core.models import Thread
from tests.core.api.calling import problem

ROUTE = "gatte/parse/"


def test_parsing_names_the_intent_and_stores_nothing(gateway):
    read = gateway.post(ROUTE, text="quero falar com um atendente").json()
    assert read["intent"] == read["intents"][0] == "INTENT_HUMAN_REQUEST"
    assert (read["engine"], read["when"]) == ("local", None)
    assert 0 < read["confidence"] <= 1
    assert not Thread.objects.exists()


@pytest.mark.parametrize(
    ("now", "tomorrow"),
    [
        ("2027-01-04T01:00:00", "2027-01-05"),
        ("2027-01-04T01:00:00Z", "2027-01-04"),
        ("2027-01-04T23:00:00-03:00", "2027-01-05"),
        (None, "2027-03-09"),
    ],
)
def test_dates_are_relative_to_now_in_the_companys_zone(gateway, clock, now, tomorrow):
    when = gateway.post(ROUTE, text="amanhã às 14h", now=now).json()["when"]
    assert when == {"date": tomorrow, "time": "14:00"}


def test_the_half_that_was_not_said_is_null(gateway):
    assert gateway.post(ROUTE, text="às 9h30").json()["when"] == {"date": None, "time": "09:30"}


@pytest.mark.parametrize("now", ["ontem", 5, "9999-12-31T23:00:00", "0001-01-01T00:00:00Z"])
def test_an_unusable_now_is_refused(gateway, now):
    assert problem(gateway.post(ROUTE, text="amanhã", now=now)) == (400, "now")

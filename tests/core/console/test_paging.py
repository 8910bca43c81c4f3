import pytest

from balcao.core.console import paging
from balcao.core.models import ClaudeCall
from tests.core.console.browsing import url


@pytest.fixture
def calls(db, monkeypatch):
    monkeypatch.setattr(paging, "COUNTED_AHEAD", 110)
    made = (ClaudeCall(purpose=f"call-{n}", outcome="ok", milliseconds=n) for n in range(205))
    return ClaudeCall.objects.bulk_create(made)


def test_a_long_list_says_that_it_has_more_rows_than_it_counted(root, calls):
    page = root.list(ClaudeCall)
    assert "Select all 110+" in page.text
    assert len(page.rows) == 50


def test_later_pages_count_further_until_the_last_row_is_reached(root, calls):
    assert "Select all 160+" in root.list(ClaudeCall, p=2).text
    assert "Select all 205 " in root.list(ClaudeCall, p=3).text
    assert root.list(ClaudeCall, p=5).rows == calls[4::-1]


def test_an_export_holds_the_rows_that_were_not_counted(root, calls):
    response = root.client.get(url(ClaudeCall, "csv"))
    assert response.getvalue().count(b"call-") == len(calls)


@pytest.mark.parametrize("page", ["x", "-1", "9" * 30])
def test_a_page_that_does_not_exist_leads_to_the_first(root, calls, page):
    assert root.list(ClaudeCall, p=page).rows[0] == calls[-1]

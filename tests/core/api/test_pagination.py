from base64 import b64encode

import pytest

from gatte.models import Ticket
from tests.core.api.calling import problem


def test_following_next_gives_each_row_once_while_rows_are_added(desk):
    ids = [Ticket.objects.create(description="x").pk for _ in range(5)]
    seen, url = [], "/api/v1/gatte/tickets/?limit=2"
    while url:
        page = desk.client.get(url).json()
        assert page.keys() == {"results", "next"}
        seen, url = seen + [row["id"] for row in page["results"]], page["next"]
        Ticket.objects.create(description="newer")
    assert seen == ids[::-1]


@pytest.mark.parametrize("route", ["gatte/tickets/", "gatte/conversations/"])
@pytest.mark.parametrize("cursor", ["é", b64encode(b"p=x%00").decode(), b64encode(b"o=x").decode()])
def test_a_made_up_cursor_is_a_400(desk, route, cursor):
    assert problem(desk.get(route, cursor=cursor)) == (400, "cursor")

from datetime import date

import pytest

from balcao.core.errors import Conflict, Invalid
from consultor.services import cards
from tests.threads import at_once


@pytest.fixture
def board(work):
    return {title: cards.add(work.session, work.user, {"title": title}) for title in "ABCD"}


def column(work, state="todo"):
    return "".join(card.title for card in cards.on_board(work.session).filter(state=state))


def test_a_drop_lands_beside_its_neighbour_whatever_a_filter_hides(work, board):
    cards.drop(board["D"], work.user, "todo", after=board["A"].pk)
    cards.drop(board["A"], work.user, "todo", before=board["C"].pk)
    assert column(work) == "DBAC"


def test_a_neighbour_that_has_moved_away_puts_the_card_last(work, board):
    cards.drop(board["B"], work.user, "done")
    cards.drop(board["A"], work.user, "todo", before=board["B"].pk)
    assert (column(work), column(work, "done")) == ("CDA", "B")


@pytest.mark.django_db(transaction=True)
def test_two_people_dragging_at_once_both_get_their_way(work, board):
    at_once(
        [
            lambda: cards.drop(board["D"], work.user, "todo", before=board["A"].pk),
            lambda: cards.drop(board["C"], work.user, "todo", before=board["B"].pk),
        ]
    )
    assert column(work) == "DACB"


def test_a_title_is_on_the_board_once_but_is_free_after_removal(work, board):
    with pytest.raises(Conflict):
        cards.add(work.session, work.user, {"title": "a"})
    cards.remove(board["A"])
    cards.add(work.session, work.user, {"title": "A"})
    assert column(work) == "BCDA"


def test_an_edit_takes_neither_another_cards_title_nor_an_absurd_year(work, board):
    with pytest.raises(Conflict):
        cards.edit(board["B"], work.user, {"title": "a"})
    with pytest.raises(Invalid):
        cards.edit(board["B"], work.user, {"due": date(27, 3, 1)})
    with pytest.raises(Invalid):
        cards.add(work.session, work.user, {"title": "E", "due": date(27, 3, 1)})
    cards.edit(board["B"], work.user, {"title": "b"})
    assert column(work) == "AbCD"


def test_the_action_plan_follows_the_board(work, board):
    work.act([{"type": "create_doc", "docType": "5w2h"}])
    cards.edit(board["A"], work.user, {"owner": "Marta", "due": date(2027, 5, 4)})
    work.write()
    plan = work.session.deliverables.get(type="5w2h").current.markdown
    assert ("Marta" in plan, "04/05/2027" in plan) == (True, True)

import pytest

from balcao.core.errors import Conflict, Forbidden, Invalid
from pachai.services import products, verdicts
from tests.pachai.samples import VERDICT, Talk


def test_verdicts_are_numbered_per_product_and_a_form_sent_twice_is_one(talk):
    first = talk.record()
    assert talk.record() == first
    assert Talk(talk.user, talk.product).record().number == 2
    assert Talk(talk.user).record().number == 1


def test_a_verdict_is_superseded_once_and_within_its_product(talk):
    first = talk.record()
    second = talk.record(pain="Outra", supersedes=first)
    assert list(verdicts.standing(talk.product)) == [second]
    with pytest.raises(Conflict):
        talk.record(pain="Mais uma", supersedes=first)
    with pytest.raises(Invalid):
        Talk(talk.user).record(supersedes=second)


def test_a_viewer_writes_nothing(talk, guest):
    with pytest.raises(Forbidden):
        verdicts.record(talk.conversation, guest, **VERDICT)
    talk.user = guest
    with pytest.raises(Forbidden):
        talk.say("oi")


def test_a_product_keeps_an_owner_and_only_product_people(talk, agent):
    with pytest.raises(Conflict):
        products.set_member(talk.product, talk.user, talk.user, None)
    assert products.may_write(talk.user, talk.product)
    with pytest.raises(Invalid):
        products.set_member(talk.product, talk.user, agent, products.Role.EDITOR)

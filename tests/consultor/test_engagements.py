"""Whole engagements with no model, through the real pipeline."""

from itertools import combinations

from balcao.core.text import figures
from consultor import demo
from consultor.models import Deliverable, Session
from consultor.rules.brief import Source, Status
from consultor.rules.kinds import Kind
from consultor.rules.phases import Phase
from consultor.services import sessions
from tests.consultor.consulting import Consulting

MOST_MESSAGES = 12
FIRMS = {
    "transporte": [
        "Sou uma transportadora com 12 caminhões e minhas vendas não escalam.",
        "uns 40%",
    ],
    "ecommerce": [
        "to atendendo a Bella Moda, uma loja virtual de roupas. uns 900 pedidos por mês",
        "gastam muito com anúncio e o pessoal abandona o carrinho. a entrega não atrasa",
    ],
    "alimentacao": [
        "tenho uma padaria, vendo bem mas nunca sobra dinheiro no fim do mês",
        "não sei",
    ],
}


def reach_a_plan(consultant, script):
    work = Consulting(consultant).say(*script)
    while not work.session.cards.exists() and len(work.replies) < MOST_MESSAGES:
        work.say("pode seguir")
    return work


def text_of(work, kind):
    return work.session.deliverables.get(type=kind).current.markdown


def test_three_firms_each_reach_a_plan_of_their_own(consultant):
    done = {sector: reach_a_plan(consultant, script) for sector, script in FIRMS.items()}

    for sector, work in done.items():
        session = work.session
        assert (session.sector, session.state) == (sector, Phase.PLANO)
        assert sessions.missing(session) == []
        assert not session.deliverables.filter(current=None).exists()
        assert not session.cards.filter(evidence=None).exists()
        assert all(reply.count("?") <= 1 for reply in work.replies)
        assert not figures.unsupported(work.replies[0], " ".join(FIRMS[sector]))
        complaint = session.evidence.filter(source=Source.STATEMENT, supports__isnull=False).first()
        assert complaint.text in text_of(work, Kind.DIAGNOSIS)

    for one, other in combinations([work.session for work in done.values()], 2):
        for titles in (
            lambda session: {card.title for card in session.cards.all()},
            lambda session: {deliverable.title for deliverable in session.deliverables.all()},
        ):
            assert titles(one) - titles(other)
            assert titles(other) - titles(one)


def test_a_user_who_tells_nothing_gets_a_plan_that_follows_what_is_said_later(consultant):
    work = reach_a_plan(consultant, ["tenho uma transportadora", "não sei", "ok"])
    before = {card.title for card in work.session.cards.all()}

    work.say("ah, e os motoristas vivem pedindo demissão")

    added = {card.title for card in work.session.cards.all()} - before
    assert before
    assert added
    assert all(title in text_of(work, Kind.ACTION_PLAN) for title in added)
    for kind in (Kind.ANAMNESIS, Kind.DIAGNOSIS):
        assert "os motoristas vivem pedindo demissão" in text_of(work, kind)
    assert work.say("pode concluir").session.state == Phase.CONCLUIDO


def test_the_demo_has_a_finished_engagement_and_one_in_progress(consultant):
    demo.load()

    finished = Session.objects.get(state=Phase.CONCLUIDO)
    assert finished.deliverables.get(type=Kind.DIAGNOSIS).state == Deliverable.State.APPROVED
    assert finished.evidence.filter(state=Status.CONFIRMED).exists()
    assert len({card.state for card in finished.cards.all()}) > 2
    assert sessions.active_link(finished)
    assert Session.objects.exclude(pk=finished.pk).get().deliverables.exists()

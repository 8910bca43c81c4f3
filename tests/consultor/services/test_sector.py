from consultor.rules.brief import Source
from consultor.services import cards, content, details


def test_a_new_sector_clears_what_the_old_one_suggested_and_nobody_took_up(work):
    freight, generic = content.adapter("transporte"), content.adapter("")
    open_, confirmed = freight.causes[:2]
    texts = [open_.statement, confirmed.statement, generic.causes[0].statement, "O sócio viaja"]
    stock, taken = open_.remedies[0].title, confirmed.remedies[0].title
    session = work.act(
        [
            {"type": "diagnose", "hypotheses": texts},
            {"type": "compute_kpis", "kpis": [freight.kpis[0].name]},
            {"type": "update_kanban", "cards": [{"title": stock}, {"title": taken}]},
        ]
    ).session
    session.evidence.filter(text=confirmed.statement).update(state="confirmed")
    cards.edit(session.cards.get(title=taken), work.user, {"owner": "Rui"})

    details.edit(session, sector="varejo")

    assert [row.text for row in session.evidence.filter(source=Source.HYPOTHESIS)] == texts[1:]
    assert not session.evidence.filter(source=Source.REQUEST).exists()
    assert [card.title for card in session.cards.all()] == [taken]
    assert not session.deliverables.filter(title__contains=freight.kpis[0].name).exists()

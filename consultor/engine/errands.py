"""The actions on cards and check-ins. Each reports the record as it was saved."""

from django.utils import timezone

from balcao.core.errors import Refusal
from balcao.core.records.services.transitions import Move
from consultor.engine.run import Result, Run
from consultor.models import Card
from consultor.models.board import TRANSITION_INTO
from consultor.rules import actions, notes
from consultor.rules.items import Nature
from consultor.rules.strategy import measures, remedies
from consultor.services import cards, checkins


def plan_cards(run: Run, action: actions.UpdateKanban) -> Result:
    brief = run.brief()
    planned = action.cards or remedies.cards(brief)
    if not planned:
        raise Refusal("Não tenho o que sugerir: falta um problema ou uma hipótese ainda sem ação.")
    before = {card.pk: _state(card) for card in cards.on_board(run.session)}
    changed = False
    for card in planned:
        behind = remedies.behind(card, brief)
        changed |= cards.plan(run.session, card, [*behind, *measures.behind(set(behind), brief)])
    lines = [_line(c) for c in cards.on_board(run.session) if before.get(c.pk) != _state(c)]
    heading = "Pus no quadro:" if action.cards else "Pus no quadro, sem responsável nem prazo:"
    detail = notes.bulleted(heading, lines) if changed else "O quadro não mudou: nada disso é novo."
    return changed, "\n".join([detail, *action.problems])


def decide(run: Run, action: actions.Decide) -> Result:
    decided = [cards.decide(row) for row in run.saved.added if row.kind == Nature.DECISION]
    lines = [_line(card) for card, changed in decided if changed]
    noted = "a decisão" if len(decided) == 1 else f"{len(decided)} decisões"
    said = [notes.bulleted(f"Anotei {noted} e pus no quadro:", lines)] if lines else []
    if decided and not lines:
        said.append(f"Anotei {noted}, e o quadro não mudou.")
    for number, fields in action.amended:
        card = cards.on_board(run.session).filter(decision=number).first()
        if card and card.decision and run.user:
            # The chat's word is a person's too, so it replaces an edit made on the board.
            card = cards.edit(card, run.user, {f: getattr(card.decision, f) for f in fields})
            lines.append(_line(card))
            said.append(f"No quadro, ficou: {_line(card)}.")
    return bool(lines), "\n".join(said)


def change_card(run: Run, action: actions.ChangeCard) -> Result:
    card, user = cards.on_board(run.session).filter(title=action.title).first(), run.user
    if card is None or user is None:
        raise Refusal(f"O cartão {notes.quote(action.title)} não está mais no quadro.")
    if action.is_removed:
        cards.remove(card)
        return True, f"Tirei do quadro: {_line(card)}."
    before = _state(card)
    if values := {k: v for k, v in (("owner", action.owner), ("due", action.due)) if v}:
        card = cards.edit(card, user, values)
    if action.column not in ("", card.state):
        card = cards.perform(card, Move(TRANSITION_INTO[action.column], user))
    changed = _state(card) != before
    opening = "Mudei o cartão" if changed else "O cartão já estava assim"
    return changed, f"{opening}: {_line(card)}, na coluna {notes.COLUMNS[card.state]}."


def schedule(run: Run, action: actions.ScheduleCheckin) -> Result:
    row, is_new = checkins.schedule(
        run.session, action.at, action.topic, any_hour=not action.is_exact
    )
    when = notes.appointment(timezone.localtime(row.due_at), row.topic)
    return is_new, f"{'Marquei o' if is_new else 'Já havia um'} check-in para {when}."


def change_checkin(run: Run, action: actions.ChangeCheckin) -> Result:
    row = run.session.checkins.get(pk=action.id)
    before = notes.appointment(timezone.localtime(row.due_at), "")
    if action.at is None:
        checkins.cancel(row)
        return True, f"Cancelei o check-in de {before}."
    if action.at == row.due_at:
        return False, f"O check-in já estava marcado para {before}."
    after = notes.appointment(timezone.localtime(checkins.move(row, action.at).due_at), row.topic)
    return True, f"Remarquei o check-in para {after}. Era {before}."


def _state(card: Card) -> tuple[object, ...]:
    return card.title, card.description, card.owner, card.due, card.state


def _line(card: Card) -> str:
    return notes.task(card.title, card.owner, card.due)

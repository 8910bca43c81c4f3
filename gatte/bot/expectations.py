"""Everything that a message could be the answer to."""

from gatte.bot import position
from gatte.bot.scene import Scene
from gatte.conversations.rules.memory import Expectation, Kind

ON_TICKETS = (Kind.TICKET_QUESTION, Kind.TICKET_RESOLUTION, Kind.TICKET_DETAILS)


def standing(scene: Scene) -> list[Expectation]:
    """The latest first."""
    by_staff, memory = list(scene.asked_by_staff), scene.memory
    own: list[Expectation] = []
    if memory.asked and not memory.asked.by_agent:
        # What an agent has said on a ticket takes the place of "more on that ticket".
        on_tickets = (each.subject for each in by_staff if each.kind in ON_TICKETS)
        if memory.asked.subject not in on_tickets:
            own.append(memory.asked)
    elif memory.asked:
        # The bot has only pointed at an agent's question, which may have been withdrawn since.
        own += [each for each in by_staff if each.key == memory.asked.key]
        by_staff = [each for each in by_staff if each not in own]
        own = [each.model_copy(update={"is_latest": True, "by_agent": False}) for each in own]
    if at := position.at(scene):
        own.append(
            Expectation(kind=Kind.STEP, subject=str(at.slot), question=memory.draft.question)
        )
    if inquiry := memory.inquiry:
        own.append(Expectation(kind=inquiry.awaits or Kind.DOCUMENT, subject=inquiry.question))
    newer = [each for each in by_staff if each.is_latest]
    return [*newer, *own, *(each for each in by_staff if not each.is_latest)]

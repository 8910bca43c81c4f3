"""The menu and its options."""

from gatte.rules.dialogue.talk import Talk
from gatte.rules.intents import Intent
from gatte.rules.states import State
from gatte.rules.texts import Text

# Picking an option is the same as asking for this, with no words of one's own.
OPTIONS = {
    1: Intent.INFO_COMPANY,
    2: Intent.INFO_PRODUCT,
    3: Intent.INFO_PLAN,
    4: Intent.OPEN_TICKET,
    5: Intent.CAPTURE_LEAD,
    6: Intent.FAQ,
    7: Intent.SCHEDULE_DEMO,
    8: Intent.CHECK_TICKET,
    9: Intent.HUMAN_REQUEST,
}


def show(talk: Talk) -> None:
    talk.go(State.MENU)
    if talk.world.place:
        talk.say(Text.STILL_QUEUED)
    if question := talk.world.question:
        talk.say(Text.TICKET_AWAITS_ANSWER, protocol=question.protocol)
    talk.say(Text.MENU)

"""Taking someone off campaigns, or back on. Whatever was under way goes on."""

from gatte.bot import commands
from gatte.bot.dialogue import effects
from gatte.bot.dialogue.outcome import Outcome
from gatte.company.rules.texts import Text


def settle(out: Outcome, command: commands.OptOut | commands.OptIn) -> None:
    if isinstance(command, commands.OptOut) and command.is_anonymous:
        out.say(Text.OPT_OUT_ON_WHATSAPP)
    elif isinstance(command, commands.OptOut):
        out.effects.append(effects.OptOut(command.recipient))
        out.say(Text.OPTED_OUT)
    else:
        out.effects.append(effects.OptIn())
        out.say(Text.OPTED_IN)

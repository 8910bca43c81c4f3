"""Which of the firm's own flows a message asks for."""

from balcao.core.text.normalising import words
from gatte.bot.commands import Start
from gatte.bot.reading.clues import Clues


def wanted(clues: Clues) -> Start | None:
    said = words(clues.text)
    for flow in clues.scene.bot.flows.values():
        if said and said in map(words, flow.examples):
            return Start(flow.name, words=clues.text)
    return None

"""This process's matchers: one for each version of the bot that is in use."""

from functools import lru_cache

from balcao.core.inference import encoders
from gatte.bot.reading.matching import Described, Matcher
from gatte.bot.reading.wishes import Classifiers
from gatte.flows.rules.definition import BUILT_IN
from gatte.flows.rules.program import Bot

# The published version, and the drafts that are being tried.
VERSIONS = 8


def matcher(bot: Bot, classifiers: Classifiers) -> Matcher | None:
    """None for a bot with no flows of the firm's own."""
    flows = _described(bot)
    return _built(flows, classifiers, encoders.tag()) if flows else None


@lru_cache(maxsize=VERSIONS)
def _described(bot: Bot) -> tuple[Described, ...]:
    """A flow that says nothing of itself is only for the menu, or for another flow to start."""
    return tuple(
        Described(name, flow.title, flow.description, flow.examples)
        for name, flow in bot.flows.items()
        if flow.examples or (flow.description and name not in BUILT_IN)
    )


@lru_cache(maxsize=VERSIONS)
def _built(flows: tuple[Described, ...], classifiers: Classifiers, model: str | None) -> Matcher:
    return Matcher(flows, classifiers, encoders.embed if model else None)

"""The menu as a customer reads it."""

import re

from gatte.company.rules.texts import Text, Wording
from gatte.flows.rules.program import Bot

_NUMBERED = re.compile(r"^\W*\d{1,2}(?:\W|\ufe0f|\u20e3)+\w.*$\n?", re.MULTILINE)


def labels(bot: Bot, wording: Wording) -> list[str]:
    return [wording.fill(option.label) for option in bot.menu]


def text(bot: Bot, wording: Wording) -> str:
    """The bot text lists the stock options. Any other menu takes the place of that list."""
    whole = wording(Text.MENU)
    if bot.has_stock_menu:
        return whole
    if not bot.menu:
        return wording(Text.NO_MENU)
    listed = "\n".join(f"*{n}* {label}" for n, label in enumerate(labels(bot, wording), 1))
    around = re.sub(r"\n{3,}", "\n\n", _NUMBERED.sub("", whole)).strip()
    return f"{around}\n\n{listed}".strip()

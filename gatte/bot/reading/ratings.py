"""A rating of a closed chat, and whatever else belongs to the chat that has just closed."""

from gatte.bot.commands import Rate
from gatte.bot.reading import digits
from gatte.bot.reading.acts import Act
from gatte.bot.reading.corrections import after_a_slip
from gatte.bot.reading.free_text import content
from gatte.bot.reading.wishes import Classifiers
from gatte.conversations.rules.intents import ESCALATING, Intent

_PARTING = (Act.THANKS, Act.GOODBYE, Act.ACKNOWLEDGE, Act.YES, Act.SOLVED)
# Unless it is called a grade, a number is one only beside words like these: not "2 caixas parados".
LIKELY_COMMENT = 0.3
MENU_OPTIONS = range(6, 10)


def read(text: str, classifiers: Classifiers, *, is_latest: bool) -> list[Rate]:
    """Once something else has been asked, only what calls itself a grade is one."""
    found = digits.grade(after_a_slip(text) or text)
    if found is None:
        is_verdict = is_latest and classifiers.wishes(text)[0].act in (Act.FEEDBACK, Act.NOT_SOLVED)
        return [Rate(None, text)] if is_verdict else []
    grade, rest, is_marked = found
    if not (is_marked or (is_latest and digits.choice(text) not in MENU_OPTIONS)):
        return []
    if not content(rest) or digits.choice(text):
        return [Rate(grade or None)]
    odds = classifiers.odds(rest)
    is_comment = sum(odds[act] for act in Act if act.intent is Intent.SMALLTALK) >= LIKELY_COMMENT
    # "a nota 3 deu erro" is about an invoice.
    is_other = odds[Act.PROBLEM] + odds[Act.FAQ] > 1 - LIKELY_COMMENT
    is_set_apart = is_marked or text[1:2] in tuple(",.!:;-")
    return [Rate(grade or None, text)] if is_comment or (is_set_apart and not is_other) else []


def is_afterword(text: str, classifiers: Classifiers, *, awaits_rating: bool) -> bool:
    """Nobody reads a closed conversation, so a grade must not bury a call for help."""
    wish = classifiers.wishes(text)[0]
    if wish.act.intent in ESCALATING or not text.strip():
        return False
    if awaits_rating and read(text, classifiers, is_latest=True):
        return True
    odds = classifiers.odds(text)
    is_parting = wish.act in _PARTING and sum(odds[act] for act in _PARTING) >= 0.5
    return is_parting and digits.choice(text) is None

"""The examples that the classifiers learn from: one a line, in a file named after their label.

Those that suit any firm are in `examples/`, and the starter firm's in `gatte/starter/examples/`.
"""

import random
from importlib.resources import files

from balcao.core.text.classifier import Example
from balcao.core.text.normalising import words
from gatte.bot.reading.acts import Act

FOLDERS = (files("gatte.bot.reading") / "examples", files("gatte") / "starter" / "examples")
URGENCIES = ("low", "medium", "high", "critical")
NAME, OTHER = "name", "other"


def _lines(topic: str, label: str) -> list[str]:
    paths = (folder / topic / f"{label}.txt" for folder in FOLDERS)
    return [
        line for path in paths if path.is_file() for line in path.read_text("utf-8").splitlines()
    ]


def acts() -> list[Example]:
    return [(line, act.value) for act in Act for line in _lines("acts", act)]


def urgencies() -> list[Example]:
    """The examples of acts say nothing of urgency, unless they are listed as saying it."""
    listed = {line: label for label in (*URGENCIES, OTHER) for line in _lines("urgency", label)}
    troubles = (Act.PROBLEM, Act.NOT_SOLVED, Act.TICKET)
    silent = [
        text
        for position, (text, act) in enumerate(acts())
        if (act in troubles or position % 4 == 0) and "urg" not in text.lower()
    ]
    return list((dict.fromkeys(silent, OTHER) | listed).items())


def names() -> list[Example]:
    """Given names, alone and with surnames, against the words and short messages of the acts."""
    given, family, whole = (_lines("names", label) for label in ("given", "family", "whole"))
    draw = random.Random(0)
    shapes = ("{0} {2}", "{0} {2}", "{0} {1}", "{0} {2} {3}", "{0} {1} de {2}", "{0} da {2} {3}")
    full = [
        draw.choice(shapes).format(name, draw.choice(given), *draw.sample(family, 2))
        for name in given
    ]
    known = set(words(" ".join(given + family)))
    strange = (Act.DETAIL, Act.OUT_OF_SCOPE)  # these name people and places
    messages = [text for text, act in acts() if act not in strange and text.islower()]
    short = [text for text in messages if len(text.split()) <= 3]
    single = sorted({word for text in messages for word in text.split() if word.isalpha()})
    others = [text for text in (*short, *single) if known.isdisjoint(words(text))]
    labelled = dict.fromkeys([*others, *_lines("names", OTHER)], OTHER)
    return list((labelled | dict.fromkeys([*given, *family, *full, *whole], NAME)).items())

"""The bot's classifiers."""

from pathlib import Path

from balcao.core.inference.classifiers import Shelf
from gatte.bot.reading import corpus
from gatte.bot.reading.spelling import unambiguous
from gatte.bot.reading.wishes import Classifiers, phrase_book

SHELF = Shelf(
    {"acts": corpus.acts, "urgencies": corpus.urgencies, "names": corpus.names},
    unambiguous,
    Path(__file__).with_name("trained"),
    lambda acts, urgencies, names: Classifiers(acts, urgencies, names, phrase_book(corpus.acts())),
)
current, warm_up = SHELF.current, SHELF.warm_up

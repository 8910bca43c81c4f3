"""What kind of item a statement is, by a classifier over its words and its grammar.

The examples are in examples/, one a line. After changing them or `spell`, run `make trained`.
"""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path

from balcao.core.text import classifier
from consultor.rules.items import PERCENT, REAIS
from consultor.rules.listening import amounts, cues, deadlines, negation, people, polarity, verbs
from consultor.rules.listening.negation import Denies
from consultor.rules.listening.spans import Span, whole
from consultor.rules.listening.verbs import Form

FOLDER = Path(__file__).parent
CHAT = "chat"
MOST_WORDS = 60
# For telling whether there is a deadline, and not when it is.
ANY_DAY = date(2000, 1, 1)

# Each sign is shown to the classifier as a made-up word, unlike any real one.
_SIGNS = {
    "qtrq": cues.TROUBLE,
    "wexw": cues.EXCESS,
    "khak": cues.BY_HAND,
    "ywey": cues.WELL,
    "zeaz": cues.EARNS,
    "jhsj": cues.HAS,
    "wwiw": cues.WISH,
    "kimk": cues.IMPROVES,
    "yagy": cues.AGREED,
    "qsuq": polarity.SUSPECT,
    "vcov": cues.CONTRAST,
    "xstx": cues.SMALL_TALK,
    "qruq": cues.RULES_OUT,
}
_NEGATIONS = {Denies.A_TROUBLE: "jntj", Denies.A_NEED: "xncx", Denies.A_TRADE: "vnev"}
_SEQUENCED, _PERSON, _DISMISSED = "zsez", "hnah", "qdiq"
_COUNT, _DUE, _DATED, _VERBLESS = "ycoy", "zduz", "qdaq", "vnov"
_UNITS = {REAIS: "kmok", PERCENT: "wpcw"}
_FORMS = {Form.INFINITIVE: "jinj", Form.FUTURE: "xfux", Form.PAST: "hpah"}
_WILL = re.compile(r"\b(?:vai|vao|vou|vamos|ira|irao|iremos|deve|devera) (?:\w+ )?\w+[aei]r\b")


def spell(text: str) -> str:
    span = whole(text)
    said = re.findall(r"[a-zé]+|\d+|%", span.plain)[:MOST_WORDS]
    words = ["0" if word.isdigit() else word for word in said]
    return " ".join([*words, *dict.fromkeys(_signs(span))])


def _signs(span: Span) -> Iterator[str]:
    plain = span.plain
    if denied := negation.denies(plain):
        yield _NEGATIONS[denied]
    if negation.dismisses(plain):
        yield _DISMISSED
    if denied is Denies.A_TROUBLE:
        plain = cues.TROUBLE.sub("", plain)
    yield from (sign for sign, words in _SIGNS.items() if words.search(plain))
    if cues.SEQUENCE.match(plain):
        yield _SEQUENCED
    for amount in amounts.find(span):
        yield _UNITS.get(amount.quantity.unit, _COUNT)
    if deadline := deadlines.find(span, ANY_DAY):
        yield _DUE if deadline.is_firm else _DATED
    verb = verbs.finite(plain)
    if verbs.opens_with_infinitive(plain):
        yield _FORMS[Form.INFINITIVE]
    elif _WILL.search(plain):
        yield _FORMS[Form.FUTURE]
    else:
        yield _FORMS.get(verb[1].form, "") if verb else _VERBLESS
    doer = people.subject(span.cut(0, verb[0].start())) if verb else None
    if doer and doer.size < 3 and people.is_a_person(doer):
        yield _PERSON


SENSES = classifier.Senses(spell)


def odds(span: Span) -> dict[str, float]:
    """By a Nature's value, and CHAT for what is no item."""
    return dict(_trained().odds([span.text])[0])


def examples() -> list[classifier.Example]:
    return [
        (line, path.stem)
        for path in sorted((FOLDER / "examples").glob("*.txt"))
        for line in path.read_text("utf-8").splitlines()
    ]


def shipped() -> Path:
    return next(FOLDER.glob("natures-*.npz"))


def train() -> None:
    lesson = examples()
    for old in FOLDER.glob("natures-*.npz"):
        old.unlink()
    name = f"natures-{classifier.fingerprint(lesson, SENSES)}.npz"
    classifier.train(lesson, SENSES).save(FOLDER / name)


@cache
def _trained() -> classifier.Classifier:
    return classifier.load(shipped(), SENSES) or classifier.train(examples(), SENSES)

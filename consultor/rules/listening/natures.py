"""What kind of item a statement is, by a classifier over its words and its grammar.

The examples are in examples/, one a line. After changing them or `spell`, run `make trained`.
"""

import re
from datetime import date
from functools import cache
from pathlib import Path

from balcao.core.text import classifier
from consultor.rules.items import PERCENT, Nature
from consultor.rules.listening import amounts, cues, deadlines, verbs
from consultor.rules.listening.spans import Span, whole
from consultor.rules.listening.verbs import Form

FOLDER = Path(__file__).parent
CHAT = "chat"
MOST_WORDS = 60
# How much likelier a kind is under a heading that names it.
HEADING_WEIGHT = 12
# A missed problem is the worst error.
PROBLEM_WEIGHT = 1.3

# Each sign is shown to the classifier as a word of its own.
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
    "qdiq": cues.DISMISSES,
    "zsez": cues.SEQUENCE,
    "xstx": cues.SMALL_TALK,
}
_WILL = re.compile(r"\b(?:vai|vao|vou|vamos|ira|irao|iremos|deve|devera) (?:\w+ )?\w+[aei]r\b")


def spell(text: str) -> str:
    span = whole(text)
    plain = span.plain
    said = re.findall(r"[a-zé]+|\d+|%", plain)[:MOST_WORDS]
    signs = [sign for sign, words in _SIGNS.items() if sign != "zsez" and words.search(plain)]
    if cues.SEQUENCE.match(plain):
        signs.append("zsez")
    if negation := cues.NEGATION.search(plain):
        reach = " ".join(plain[negation.end() :].split()[:5])
        is_trouble = cues.TROUBLE.search(reach) and not cues.CONTROL.match(reach)
        signs.append("jntj" if is_trouble else "xncx" if cues.CONTROL.search(reach) else "vnev")
        if is_trouble and len(cues.TROUBLE.findall(plain)) == 1:
            signs.remove("qtrq") if "qtrq" in signs else None
    for amount in amounts.find(span):
        unit = amount.quantity.unit
        signs.append("kmok" if amount.is_money else "wpcw" if unit == PERCENT else "ycoy")
    if deadline := deadlines.find(span, date(2000, 1, 1)):
        signs.append("zduz" if deadline.is_firm else "qdaq")
    verb = verbs.finite(plain)
    if verbs.opens_with_infinitive(plain):
        signs.append("jinj")
    elif _WILL.search(plain) or (verb and verb[1].form is Form.FUTURE):
        signs.append("xfux")
    elif verb is None:
        signs.append("vnov")
    elif verb[1].form is Form.PAST:
        signs.append("hpah")
    if (
        re.search(r"(?:^|\b[OoAa] )[A-ZÀ-Ý][a-zà-ÿ]+ ", span.cased)
        and verb
        and verb[0].start() < 14
    ):
        signs.append("hnah")
    words = ["0" if word.isdigit() else word for word in said]
    return " ".join([*words, *dict.fromkeys(signs)])


SENSES = classifier.Senses(spell)


def odds(span: Span, section: Nature | None = None) -> dict[str, float]:
    """By a Nature's value, and CHAT for what is no item."""
    found = dict(_trained().odds([span.text])[0])
    found[Nature.PROBLEM] *= PROBLEM_WEIGHT
    if section in found:
        found[section] *= HEADING_WEIGHT
    total = sum(found.values())
    return {label: share / total for label, share in found.items()}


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

"""What a message wants, read by classifiers: whole, and clause by clause."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from balcao.core.text.classifier import Classifier, Example
from gatte.bot.reading import mood
from gatte.bot.reading.acts import Act
from gatte.bot.reading.corpus import NAME, OTHER, URGENCIES
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.people import asks_for_person, names_a_person
from gatte.bot.reading.spelling import genderless, standardise, unambiguous
from gatte.conversations.rules.intents import MISSES, PRIORITY, Intent

# What an intent's acts need between them for a message to be understood at all.
SURE = 0.25
# These act, or start a form, so each needs more, and by itself.
SURE_OF = {
    Act.PERSON: 0.3,
    Act.COMPLAINT: 0.55,
    Act.LEAVING: 0.5,
    Act.CHANGE_TICKET: 0.5,
    Act.BUY: 0.45,
    Act.BOOK: 0.3,
}
# A clause has lost its context, so it needs more to count as a wish of its own.
SURE_OF_CLAUSE = 0.85
# The whole message adds a wish that none of its clauses shows.
SURE_BESIDE_CLAUSES = 0.5
SURE_OF_URGENCY = 0.55
SURE_OF_NAME = 0.8

MAX_CLAUSES = 12
MAX_CHARACTERS = 600
MAX_NAME_WORDS = 6

# What the bot would do on request, and so what a customer can refuse.
_REFUSABLE = (
    *(Act.PERSON, Act.LEAVING, Act.COMPLAINT, Act.TICKET, Act.CHANGE_TICKET),
    *(Act.BUY, Act.BOOK, Act.MOVE_BOOKING, Act.CANCEL_BOOKING),
)
_ASIDES = (Intent.MENU_OPEN, Intent.SMALLTALK, *MISSES)
# A threat is a sentence of its own: "senão" puts no condition on the request before it.
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n|\s(?=sen[aã]o\b)", re.IGNORECASE)
# "E" also joins nouns, so it parts clauses only before what can start one.
_JOINT = re.compile(
    r",\s+|\s(?:mas|(?:e )?(?:tamb[eé]m|tbm?|al[eé]m disso|aproveitando))\s"
    r"|\se\s(?=(?:\w+[aei]r|quer\w+|preciso|gostaria|qua\w+|como|onde|me|eu|j[aá]|tem|vcs?|voc[eê]s?)\b)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?<!\S)[^\s@]+@\w[\w-]*\.\w[\w.]*")
_REQUEST = re.compile(
    r"\b(?:quero|queria|queremos|gostaria|preciso|precisamos|precisava|desejo|solicito|podem?"
    r"|poderiam?|mand[ae]m?|envi[ae]m?|me (?:passa|ve|da)|tem como|da para|como (?:eu )?faco)\b"
)
_COURTESY = re.compile(r"\b(?:oi|ola|opa|bom dia|boa tarde|boa noite|por favor|por gentileza)\b")


@dataclass(frozen=True)
class Wish:
    act: Act
    confidence: float
    clause: str
    mood: Mood = Mood.PLAIN
    # The words are those of an example, or a plain request for a person.
    is_certain: bool = False


def _phrase(text: str) -> str:
    """The standard words or, where there are none, the first emoji."""
    standard = genderless(unambiguous(text))
    return standard or next((c for c in text if unicodedata.category(c) == "So"), "")


def phrase_book(examples: Iterable[Example]) -> dict[str, Act]:
    return {phrase: Act(label) for text, label in examples if (phrase := _phrase(text))}


@dataclass(frozen=True, eq=False)
class Classifiers:
    """Nothing in it changes, so threads can share one."""

    acts: Classifier
    urgencies: Classifier
    names: Classifier
    phrases: Mapping[str, Act]

    def wishes(self, text: str) -> tuple[Wish, ...]:
        """Every wish in a message, by priority. There is always one, if only UNKNOWN."""
        text = text.strip()
        clauses = _clauses(text)
        if len(clauses) < 2:
            return tuple(self._read([text]))
        whole, *parts = self._read([text, *(clause for clause, _ in clauses)])
        parts = [
            replace(part, mood=Mood.CONDITION) if supposed and part.mood != Mood.NEGATION else part
            for part, (_, supposed) in zip(parts, clauses, strict=True)
        ]
        if self._known(text):  # an example is one wish, whose clause gives its mood
            parts = [part for part in parts if part.act is whole.act]
        return _combine(whole, parts)

    def odds(self, text: str) -> Mapping[Act, float]:
        """How likely each act is for the whole message."""
        if known := self._known(text):
            return {act: float(act is known) for act in Act}
        (odds,) = self.acts.odds([_ends(text)])
        return {act: odds[act] for act in Act}

    def urgency(self, text: str) -> tuple[str | None, float]:
        """How urgent a message says that its matter is, or None, and how sure that is."""
        clauses = [clause for clause, _ in _clauses(text)]
        whole, *parts = self.urgencies.odds([_ends(text), *(clauses if len(clauses) > 1 else ())])
        # The whole knows best: "atrapalha, mas dá pra trabalhar". In a long one, a clause is lost.
        for readings, needed in (([whole], SURE_OF_URGENCY), (parts, SURE_OF_CLAUSE)):
            for odds in sorted(readings, key=lambda odds: odds[OTHER]):
                if 1 - odds[OTHER] >= needed:
                    level = max(URGENCIES, key=odds.__getitem__)
                    return level, odds[level]
        return None, whole[OTHER]

    def name_odds(self, text: str) -> float:
        """How likely a few words are to be a person's name."""
        said = standardise(text[:MAX_CHARACTERS]).split()
        if not said or len(text.split()) > MAX_NAME_WORDS or not all(map(str.isalpha, said)):
            return 0.0
        return self.names.odds([text[:MAX_CHARACTERS]])[0][NAME]

    def _known(self, text: str) -> Act | None:
        """The act of the example that a text equals, courtesies aside."""
        phrase = _phrase(_ends(text))
        if not phrase:
            return Act.UNKNOWN
        bare = " ".join(_COURTESY.sub(" ", phrase).split())
        return self.phrases.get(phrase) or (self.phrases.get(bare) if bare else Act.GREETING)

    def _read(self, texts: Sequence[str]) -> list[Wish]:
        """One wish for each text. Those that need the classifier share one call to it."""
        known = {text: self._known(text) for text in texts}
        unknown = [text for text, act in known.items() if act is None]
        odds = self.acts.odds([_ends(text) for text in unknown])
        guesses = dict(zip(unknown, map(_likeliest, odds), strict=True))
        found = []
        for text in texts:
            if act := known[text]:
                wish = Wish(act, 1.0, text, is_certain=True)
            elif asks_for_person(text) and guesses[text][0] is not Act.COMPLAINT:
                wish = Wish(Act.PERSON, 1.0, text, is_certain=True)
            elif guesses[text][0] is Act.PERSON and self.name_odds(text) >= SURE_OF_NAME:
                wish = Wish(Act.DETAIL, SURE_OF_NAME, text)  # "Pessoa" is a common surname
            else:
                wish = Wish(*guesses[text], text)
            found.append(_with_mood(wish))
        return found


def _with_mood(wish: Wish) -> Wish:
    text = _ends(wish.clause)
    how = mood.of(text)
    if wish.act is Act.PERSON and how is not Mood.CONDITION:
        # "Tem alguém aí?" and "não quero ficar digitando" ask for one as plainly as any words.
        refused = how is Mood.NEGATION and not wish.is_certain and names_a_person(text)
        return replace(wish, act=Act.NO, mood=how) if refused else wish
    return replace(wish, mood=how)


def _ends(text: str) -> str:
    """A long message says what it wants at its start or at its end."""
    half = MAX_CHARACTERS // 2
    ends = text if len(text) <= MAX_CHARACTERS else f"{text[: half - 1]} {text[-half:]}"
    # The words in an address, such as "ouvidoria@", ask for nothing.
    return _ADDRESS.sub("a@b.c", ends)


def asks(text: str) -> bool:
    """Whether it has the words of a request."""
    return bool(_REQUEST.search(standardise(text)))


def clauses(text: str) -> list[str]:
    return [clause for clause, _ in _clauses(text)]


def _clauses(text: str) -> list[tuple[str, bool]]:
    """The first and last clauses, each with whether its sentence holds a condition."""
    found = [
        (clause.strip()[:MAX_CHARACTERS], sentence)
        for sentence in _SENTENCE_END.split(text)
        for clause in _JOINT.split(sentence)
        if clause.strip()
    ]
    if len(found) > MAX_CLAUSES:
        found = found[: MAX_CLAUSES // 2] + found[-MAX_CLAUSES // 2 :]
    return [(clause, mood.is_condition(_ends(sentence))) for clause, sentence in found]


def _likeliest(odds: Mapping[str, float]) -> tuple[Act, float]:
    """The likeliest act of the likeliest intent."""
    # A request for a person usually names its subject too, which takes a share of the odds.
    if odds[Act.PERSON] >= SURE_OF[Act.PERSON] and odds[Act.COMPLAINT] < SURE_OF[Act.COMPLAINT]:
        return Act.PERSON, odds[Act.PERSON]
    allowed = [act for act in Act if odds[act] >= SURE_OF.get(act, 0)]
    totals = dict.fromkeys(Intent, 0.0)
    for act in allowed:
        totals[act.intent] += odds[act]
    # Unlike acts share these two intents, so their sum is no sign of any of them.
    for intent in (Intent.SMALLTALK, Intent.UNKNOWN):
        best = max(odds[act] for act in allowed if act.intent is intent)
        totals[intent] = min(totals[intent], 2 * best)
    act = max(allowed, key=lambda act: (totals[act.intent], odds[act]))
    return (act, odds[act]) if totals[act.intent] >= SURE else (Act.UNKNOWN, 0.0)


def _combine(whole: Wish, parts: Sequence[Wish]) -> tuple[Wish, ...]:
    """The wishes of a message, from how it reads whole and how its clauses do."""
    wanted = [p for p in parts if not (p.act in _REFUSABLE and p.mood is Mood.NEGATION)]
    best = {part.act: part for part in sorted(wanted, key=lambda part: part.confidence)}
    if whole.act in best:
        whole = replace(whole, mood=best[whole.act].mood)
    own = {
        act: part
        for act, part in best.items()
        if part.confidence >= SURE_OF_CLAUSE and act.intent not in _ASIDES and " " in part.clause
    }
    if whole.act is Act.BUY and Act.PERSON in own and not asks_for_person(whole.clause):
        del own[Act.PERSON]  # a buyer's "me liguem" is part of the wish to buy
    if own.keys() <= {whole.act}:
        return (whole,)
    is_wish = whole.act.intent not in _ASIDES and whole.mood is not Mood.NEGATION
    if is_wish and whole.confidence >= SURE_BESIDE_CLAUSES:
        own.setdefault(whole.act, whole)
    if len(own) == 1:
        return tuple(replace(wish, clause=whole.clause) for wish in own.values())
    order = list(Act)
    return tuple(
        sorted(own.values(), key=lambda w: (PRIORITY.index(w.act.intent), order.index(w.act)))
    )

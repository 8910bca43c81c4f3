"""Choosing which of the user's words a reply picks up."""

import re
from collections.abc import Iterator
from itertools import islice

from balcao.core.text.normalising import shorten, words
from pachai.rules.situation import Situation
from pachai.rules.states import Cue, State

LENGTH = 110
# A sentence with fewer words of its own is a greeting or an acknowledgement.
FEWEST_WORDS = 2

_SENTENCE = re.compile(r"(?:[^.!?;\n]|\.(?=\w))+")
_CLAUSE_END = re.compile(r"[,:]\s")
_CONNECTIVES = re.compile(
    r"^(?:(?:oi|ol[aá]|bom dia|boa tarde|boa noite|ent[aã]o|bom|olha|sim|ok|tipo|voltei)[,:]\s+"
    r"|(?:e se|ou ent[aã]o|ou|mas|e(?! se))\s+)+",
    re.IGNORECASE,
)
_SMALL_TALK = """
    a o as os um uma de do da em no na e ou mas que se por pra para com eu me voce vc gente isso
    esse essa aqui ai la ja so mais muito bem tudo ta esta estou to foi era sim nao ok oi ola opa
    bom boa dia tarde noite certo beleza blz valeu obrigado obrigada entendi claro verdade hum hmm
    sei acho talvez pode ser pois entao voltei volta vamos bora continuar retomar seguir ainda
    mesmo exato como vai pachai onde paramos estavamos agora novo faz sentido pensando melhor
"""
_EMPTY_WORDS = frozenset(_SMALL_TALK.split())
_ASIDES = (State.PAUSED, State.VEREDICT_CHECK)


def cued(situation: Situation, state: State, *, skip: int = 0) -> Iterator[str]:
    """The sentences that speak for a state, newest first, ignoring the last `skip` messages."""
    last = len(situation.history) - skip
    found = [cue for cue in situation.inference.evidence if cue.state is state]
    seen = set()
    for cue in sorted(found, key=lambda cue: (cue.message, cue.start), reverse=True):
        if cue.message < last:
            quote = _around(situation.history[cue.message].content, cue)
            if _weight(quote) >= FEWEST_WORDS and (key := tuple(words(quote))) not in seen:
                seen.add(key)
                yield quote


def latest(situation: Situation, state: State) -> str:
    """From the newest message with something to quote: a sentence for the state, or its fullest."""
    for place in reversed(range(len(situation.history))):
        if quote := _from_message(situation, place, state):
            return quote
    return ""


def topic(situation: Situation, *, skip: int = 0) -> str:
    """What the discussion is about: its only option, else its pain, else how it began.

    To name one of several options would be to choose for the user.
    """
    options = list(islice(cued(situation, State.CONVERGENCE, skip=skip), 2))
    if len(options) == 1 and situation.inference.previous is State.CONVERGENCE:
        return options[0]
    if pain := next(cued(situation, State.CLARIFICATION, skip=skip), ""):
        return pain
    places = range(len(situation.history) - skip)
    return next(
        filter(None, (_from_message(situation, at, State.EXPLORATION) for at in places)), ""
    )


def _from_message(situation: Situation, place: int, state: State) -> str:
    said = situation.history[place]
    if said.role != "user":
        return ""
    cues = [cue for cue in situation.inference.evidence if cue.message == place]
    asides = [cue.start for cue in cues if cue.state in _ASIDES]
    if first := next((cue for cue in cues if cue.state is state), None):
        quote = _around(said.content, first)
        if _weight(quote) >= FEWEST_WORDS:
            return quote
    sentences = (
        _tidy(found[0])
        for found in _SENTENCE.finditer(said.content)
        if not any(found.start() <= start < found.end() for start in asides)
    )
    fullest = max(sentences, key=_weight, default="")
    return fullest if _weight(fullest) >= FEWEST_WORDS else ""


def _around(text: str, cue: Cue) -> str:
    """The cue's sentence. A long one starts at the cue's clause, so that the cut spares the cue."""
    found = next((each for each in _SENTENCE.finditer(text) if each.end() > cue.start), None)
    if found is None:
        return ""
    start = found.start()
    if cue.end - start > LENGTH:
        ends = [each.end() for each in _CLAUSE_END.finditer(text, start, cue.start)]
        start = ends[-1] if ends and cue.end - ends[-1] < LENGTH else cue.start
    return _tidy(text[start : found.end()])


def _tidy(sentence: str) -> str:
    line = _CONNECTIVES.sub("", shorten(re.sub('[“”"]', "", sentence), 2 * LENGTH))
    return shorten(line.strip(" ,:-*"), LENGTH)


def _weight(sentence: str) -> int:
    return len(set(words(sentence)) - _EMPTY_WORDS)

"""Choosing which of the user's words a reply picks up."""

import re
from collections.abc import Iterator
from itertools import islice

from balcao.core.text.normalising import shorten, words
from balcao.core.text.phrases import phrases
from pachai.rules.reading import REQUESTS
from pachai.rules.sentences import Sentence, split
from pachai.rules.situation import Situation
from pachai.rules.states import Cue, Label, Said, State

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
EMPTY_WORDS = frozenset(_SMALL_TALK.split())
_ASIDES = frozenset({Label.PAUSE, Label.CLOSING, *REQUESTS})
# These put something forward, whatever the punctuation.
_PROPOSES = phrases(r"^(?:\w+ , )?(?:(?:mas|entao|ou) )?(?:e se|que tal|quem sabe|talvez|ou)")
_ASKS = phrases(r"""
    ^(?:\w+ , )?(?:e |mas |entao )?(?:qual|quais|sera que|(?:o que )?voce (?:acha|sugere|faria))
""")


def cued(situation: Situation, state: State, *, skip: int = 0) -> Iterator[str]:
    """The sentences that speak for a state, newest first, ignoring the last `skip` messages."""
    last = len(situation.history) - skip
    found = [cue for cue in situation.inference.evidence if cue.state is state]
    seen = set()
    for cue in sorted(found, key=lambda cue: (cue.message, cue.start), reverse=True):
        text = situation.history[cue.message].content
        if cue.message < last and not (state is State.CONVERGENCE and _is_asked(text, cue.start)):
            quote = _around(text, cue)
            if weight(quote) >= FEWEST_WORDS and (key := tuple(words(quote))) not in seen:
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


def only_asks(sentence: Sentence) -> bool:
    """Whether it is a question, and not a proposal in the form of one."""
    is_question = sentence.is_question or _ASKS.match(sentence.text)
    return bool(is_question and not _PROPOSES.match(sentence.text))


def whole(text: str, sentence: Sentence) -> str:
    """With a sign that ends its last word, as in "20%", and its question mark if it only asks."""
    start, end = sentence.span
    end += text[end : end + 1] in ("%", ")")
    return text[start:end] + "?" * (sentence.is_question and only_asks(sentence))


def _is_asked(text: str, at: int) -> bool:
    return any(only_asks(each) for each in split(text) if each.span[0] <= at < each.span[1])


def _from_message(situation: Situation, place: int, state: State) -> str:
    said = situation.history[place]
    if said.role != "user":
        return ""
    unfit = _unfit(said, state)
    for cue in situation.inference.evidence:
        is_fit = not any(start <= cue.start < end for start, end in unfit)
        if cue.message == place and cue.state is state and is_fit:
            if weight(quote := _around(said.content, cue)) >= FEWEST_WORDS:
                return quote
            break
    unfit += [(mark.start, mark.end) for mark in said.marks if mark.label in _ASIDES]
    sentences = (
        tidy(found[0])
        for found in _SENTENCE.finditer(said.content)
        if not any(start < found.end() and found.start() < end for start, end in unfit)
    )
    fullest = max(sentences, key=weight, default="")
    return fullest if weight(fullest) >= FEWEST_WORDS else ""


def _unfit(said: Said, state: State) -> list[tuple[int, int]]:
    """Where a quotation would be named as a path, a question cannot be one."""
    sentences = split(said.content) if state is State.CONVERGENCE else []
    return [each.span for each in sentences if only_asks(each)]


def _around(text: str, cue: Cue) -> str:
    """The cue's sentence. A long one starts at the cue's clause, so that the cut spares the cue."""
    found = next((each for each in _SENTENCE.finditer(text) if each.end() > cue.start), None)
    if found is None:
        return ""
    start = found.start()
    if cue.end - start > LENGTH:
        ends = [each.end() for each in _CLAUSE_END.finditer(text, start, cue.start)]
        start = ends[-1] if ends and cue.end - ends[-1] < LENGTH else cue.start
    return tidy(text[start : found.end()])


def tidy(sentence: str, length: int = LENGTH) -> str:
    line = _CONNECTIVES.sub("", shorten(re.sub('[“”"]', "", sentence), 2 * length))
    return shorten(line.strip(" ,:-*"), length)


def weight(sentence: str) -> int:
    return len(set(words(sentence)) - EMPTY_WORDS)

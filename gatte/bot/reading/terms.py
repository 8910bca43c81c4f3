"""The words that name a message's subject, in a form that forgives endings and bad spelling."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.resources import files

from balcao.core.retrieval.wording import STOP_WORDS
from gatte.bot.reading.spelling import standardise

# Who asks, how politely and for when: any request can have these, and so can any description.
_COMMON = STOP_WORDS | frozenset(
    """oi ola opa bom boa dia tarde noite favor gentileza obrigado valeu cliente paciente aluno
    pessoa alguem usuario quer queremos deseja desejo pede pedir peco solicita solicitar solicito
    precisamos precisando querendo poderia poderiam podia consegue conseguem possivel dar ver vim
    ter temos tinha estamos estava hoje amanha ontem cedo manha semana mes passada passado vem
    proxima proximo segunda terca quarta quinta sexta sabado domingo feira manda mandar mande envia
    enviar envie passa passar pegar receber porque pois fica ficou atendimento atendido
    atendida""".split()  # noqa: SIM905
)
_NO_MORE = re.compile(r"\bnao (?:quero|precis[oa]|vou|vou querer) mais\b")
# One word, as "segunda" alone is a Monday.
_COPY = re.compile(r"\b(?:segunda|2a?) ?via\b")
_ENDING = re.compile(
    r"(?<=...)(?:[ai]mentos?|[aiu]?c(?:ao|oes)|[aei]ndo|[ai]d[oa]s?|[aei]r(?:am|em|ia)?|[ae]mos"
    r"|[ae]m|ou|ei|[ei]u|[aeo]s?|[is])$"
)
_SOUNDS = (("ch", "x"), ("qu", "k"), ("s?c(?=[ei])|ss|z", "s"), ("c", "k"), ("g(?=[ei])", "j"))
# A slip of the finger leaves this much of a word. Shorter words differ by one letter all the time.
SAME_WORD, SHORTEST_WITH_SLIP = 0.84, 5
# What two words are worth when one only starts with the other, or is a slip away from it.
NEARLY = 0.8


def of(text: str) -> list[str]:
    """Each once. A number is a value, and names no subject."""
    said = _COPY.sub("segundavia", standardise(text)).split()
    kept = (word for word in said if len(word) > 1 and not word.isdigit())
    return list(dict.fromkeys(word for word in kept if _sound(word) not in _common()))


def undoes(text: str) -> bool:
    """Whether it gives something up, or puts it off."""
    has_verb = any(likeness(term, verb) for term in of(text) for verb in ("cancelar", "remarcar"))
    return has_verb or bool(_NO_MORE.search(standardise(text)))


def likeness(one: str, other: str) -> float:
    """1 for two forms of a word, and 0 for unrelated ones. A prefix makes another word."""
    shorter, longer = sorted((_stem(one), _stem(other)), key=len)
    if shorter == longer:
        return 1.0
    if longer in _synonyms().get(shorter, ()):
        return NEARLY
    if shorter[0] != longer[0]:
        return 0.0
    if len(shorter) >= SHORTEST_WITH_SLIP and longer.startswith(shorter):
        return NEARLY
    if min(len(one), len(other)) < SHORTEST_WITH_SLIP or abs(len(one) - len(other)) > 2:
        return 0.0
    return NEARLY if SequenceMatcher(None, _sound(one), _sound(other)).ratio() >= SAME_WORD else 0.0


@cache
def _common() -> set[str]:
    return set(map(_sound, _COMMON))


@cache
def _synonyms() -> dict[str, set[str]]:
    """By stem. Each line of the file has words that a customer uses for one another."""
    listed = files("gatte.bot.reading") / "synonyms.txt"
    found: dict[str, set[str]] = defaultdict(set)
    for line in listed.read_text("utf-8").splitlines():
        stems = set(map(_stem, standardise(line).split()))
        for stem in stems:
            found[stem] |= stems
    return dict(found)


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return _sound(_ENDING.sub("", word))


@lru_cache(maxsize=8192)
def _sound(word: str) -> str:
    for spelt, said in _SOUNDS:
        word = re.sub(spelt, said, word)
    return word

"""What a model's reply may not do: speak for the user, or bring figures of its own."""

import re

from balcao.core.text import figures
from balcao.core.text.normalising import fold
from balcao.core.text.phrases import phrases

LONGEST = 2000

_DATA = re.compile(r'^\s*[\[{]|```|\{\s*"[^"\n]*"\s*:')
_QUOTED = re.compile(r'[“"]([^“”"]+)[”"]')
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_NOT_DENIED = r"(?<!nao )(?<!nada )(?<!nunca )"
_RECORD = r"(?:registr|grav|salv|guard|anot|cri|fech|formaliz|document|atualiz)"
_RECORDED = r"(?:registrad|gravad|salv|anotad|guardad|criad|fechad|tomad|definid)[oa]"
_VERDICT = r"(?:veredi[c]?to|decisao)"

# Never Pachai's to say, even as a question.
_ACTS = re.compile(
    rf"{_NOT_DENIED}\b(?:decidi|decido|registrei|registramos|gravei|salvei"
    rf"|(?:vou|irei|vamos|acabei de|acabo de|estou) (?:registra|grava|salva)(?:r|ndo)"
    rf"|(?:vou|irei) decidir|deixei (?:\w+ )?{_RECORDED}"
    rf"|(?:{_RECORD}ei|(?:vou|irei|acabei de) {_RECORD}ar|tomei) (?:\w+ ){{0,3}}{_VERDICT}"
    rf"|(?:meu|minha|nosso|nossa) {_VERDICT})\b"
)
# Fine as a question, as a condition, or about a verdict that the user did record.
_ANNOUNCES = re.compile(
    rf"{_NOT_DENIED}\b(?:{_VERDICT}(?: final)?\W*:"
    rf"|{_VERDICT}(?: final)? (?:e|sera|fica)\b(?! (?:su[ao]|seu|de voce|com voce|escrit))"
    rf"|{_VERDICT} (?:(?!nao )[\w°]+ ){{0,4}}{_RECORDED}\b"
    r"|(?:esta|ta|fica|ficou|foi) (?:tudo )?(?:decidido|registrad[oa]|definido)\b|decidimos\b)"
    r"|^\W*(?:pronto, )?(?:decidido|registrado)\b"
)
_CONDITION = re.compile(r"^\W*(?:se|caso|quando|nada|nenhum\w*)\b|\b(?:se|caso) (?:isso|ja|voce)\b")
_EARLIER = phrases(r"ultim[oa]|anterior")
_NUMBERED = re.compile(r"\bveredito (?:n[o°]?|numero|#) ?(\d{1,9})\b")


def check(text: str, given: str, recorded: frozenset[int], *, confirming: bool = False) -> None:
    """Raise ValueError for an unusable reply.

    `given` is all that users wrote, and `recorded` the numbers of the verdicts that exist.
    """
    if not text or len(text) > LONGEST or _DATA.search(text):
        raise ValueError("not a short chat message")
    source = fold(given)
    unnumbered = _NUMBERED.sub(lambda m: "" if int(m[1]) in recorded else m[0], _by_line(text))
    if figures.unsupported(unnumbered, given, loosely=True):
        raise ValueError("states a figure that nobody gave")
    own = _QUOTED.sub(lambda found: "…" if fold(found[1]) in source else found[0], text)
    for sentence in _SENTENCE.findall(_by_line(own)):
        if _ACTS.search(sentence) or not (confirming or _is_harmless(sentence, recorded)):
            raise ValueError("records or decides for the user")


def _by_line(text: str) -> str:
    return "\n".join(map(fold, text.splitlines()))


def _is_harmless(sentence: str, recorded: frozenset[int]) -> bool:
    if not _ANNOUNCES.search(sentence) or sentence.endswith("?") or _CONDITION.search(sentence):
        return True
    if named := _NUMBERED.search(sentence):
        return int(named[1]) in recorded
    return bool(recorded and _EARLIER.search(sentence))

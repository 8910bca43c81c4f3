"""A message as sentences in one plain spelling, which remember where their words came from."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from balcao.core.text.normalising import fold

# Context is read this many characters around a phrase, which keeps the work linear.
REACH = 160

_SPELLINGS = {
    "nao": "n nn naum",
    "que": "q",
    "o que": "oq oque",
    "porque": "pq",
    "voce": "vc ce tu",
    "tambem": "tb tbm",
    "depois": "dps dpois",
    "hoje": "hj",
    "agora": "agr",
    "amanha": "amn",
    "muito": "mt mto",
    "mesmo": "msm memo",
    "tudo": "td",
    "ninguem": "ngm",
    "quando": "qd qdo qnd",
    "esta": "ta tah",
    "estou": "to tou",
    "estava": "tava",
    "estamos": "tamo tamos",
    "vamos": "vamo vam bora simbora",
    "vou": "vo",
    "pra": "para p",
    "com": "c",
    "a gente": "nois agnt",
    "beleza": "blz",
    "valeu": "vlw",
    "falou": "flw",
    "por favor": "pf pfv pfvr",
    "prejuizo": "preju",
    "sei la": "sla seila",
    "pera ai": "perai",
    "ja ja": "jaja",
    "comigo": "cmg",
    "sim": "s ss",
    "e": "eh",
    "quem": "qm",
    "fechado": "fexado fechadao",
    "fechou": "fexou",
    "decidi": "descidi desidi",
    "decidido": "descidido desidido",
    "experimentar": "esperimentar",
    "problema": "poblema probrema pobrema",
    "pausa": "pauza",
    "pausar": "pauzar",
}
_PLAIN = {variant: plain for plain, variants in _SPELLINGS.items() for variant in variants.split()}
_TOKEN = re.compile(
    r"(?P<word>\b(?:dra?|sra?|ex|prof|aprox|av|obs)\.|\d+(?:[.,:]\d+)+"
    r"|(?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200d])+)"
    r"|(?P<comma>\.{2,}|[,;:()…—–]|(?<!\w)-)"
    r"|(?P<stop>[!?]+|[\r\n]|\.(?!(?-i:[a-z])))"
    r'|(?P<quote>["“”«»])',
    re.IGNORECASE,
)
# "Num" is "não" before these, and "em um" elsewhere.
_AFTER_NOT = frozenset(
    {"sei", "e", "esta", "estou", "da", "tem", "tenho", "vou", "vamos", "quero", "consigo"}
    | {"aguento", "precisa", "posso", "pode", "decidi", "afeta", "funciona", "paga", "volta"}
)
_STRETCHED = re.compile(r"([a-z])\1{2,}")
# "..., né?" asks for agreement and still states something.
_TAG = re.compile(r"(?:\bne|, (?:certo|ok|esta|sabe|entende|entendeu|viu|beleza|esta bom))$")


@dataclass(frozen=True)
class Word:
    plain: str
    start: int
    end: int
    is_quoted: bool


class Sentence:
    """`text` has single spaces between its words, and " , " for every break between clauses."""

    def __init__(self, words: list[Word], stop: str) -> None:
        self.words = words
        self.text = " ".join(word.plain for word in words)
        self.is_question = "?" in stop and not _TAG.search(self.text)
        # Its place in the message as typed.
        self.span = words[0].start, words[-1].end
        self._offsets = list(accumulate((len(word.plain) + 1 for word in words), initial=0))

    def word_at(self, offset: int) -> Word:
        return self.words[bisect_right(self._offsets, offset) - 1]

    def find(self, pattern: re.Pattern[str]) -> Iterator["Hit"]:
        return (Hit(self, *match.span()) for match in pattern.finditer(self.text))


@dataclass(frozen=True)
class Hit:
    """A phrase in a sentence's plain text."""

    sentence: Sentence
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.sentence.text[max(0, self.start - REACH) : self.start]

    @property
    def after(self) -> str:
        return self.sentence.text[self.end : self.end + REACH]

    @property
    def clause_before(self) -> str:
        return self.before.rpartition(", ")[2]

    @property
    def is_quoted(self) -> bool:
        return self.sentence.word_at(self.start).is_quoted

    @property
    def is_asked(self) -> bool:
        """Whether it stands in the clause that carries the question mark."""
        return self.sentence.is_question and "," not in self.after

    @property
    def span(self) -> tuple[int, int]:
        """Its place in the message as typed."""
        return self.sentence.word_at(self.start).start, self.sentence.word_at(self.end - 1).end


def split(message: str) -> list[Sentence]:
    sentences, is_quoted = [], False
    words: list[Word] = []
    for token in _TOKEN.finditer(message + "\n"):
        if token.lastgroup == "quote":
            is_quoted = not is_quoted
        elif token.lastgroup == "word":
            if plain := _plain(token[0]):
                if plain in _AFTER_NOT and words and words[-1].plain == "num":
                    words[-1] = replace(words[-1], plain="nao")
                words.append(Word(plain, *token.span(), is_quoted))
        elif token.lastgroup == "comma":
            if words and words[-1].plain != ",":
                words.append(Word(",", *token.span(), is_quoted))
        elif words:
            sentences.append(Sentence(words[:-1] if words[-1].plain == "," else words, token[0]))
            words = []
    return sentences


def _plain(word: str) -> str:
    folded = _STRETCHED.sub(r"\1", fold(word))
    # Only the accent tells "séria" (serious) from "seria" (would be).
    if folded == "seria" and not word.isascii():
        return "serio"
    return _PLAIN.get(folded, folded)

"""Turning text into the ids that a text model reads."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

SENTENCEPIECE = "sentencepiece.bpe.model"
TOKENIZER = "tokenizer.json"
# No token is longer, so text past this many characters for each token would be cut anyway.
CHARACTERS_PER_TOKEN = 20


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    # 0 for the first text of a pair, and 1 for the second.
    types: list[int]


class Vocabulary(ABC):
    start: int
    end: int
    # What comes between the first text's end and the second text.
    between: tuple[int, ...] = ()

    def single(self, text: str, limit: int) -> Tokens:
        ids = [self.start, *self._cut(text, limit - 2), self.end]
        return Tokens(ids, [0] * len(ids))

    def pair(self, first: str, second: str, limit: int) -> Tokens:
        """When both do not fit, the longer gives way first."""
        room = limit - 3 - len(self.between)
        left, right = self._cut(first, room), self._cut(second, room)
        left = left[: max(room // 2, room - len(right))]
        head = [self.start, *left, self.end]
        tail = [*self.between, *right[: room - len(left)], self.end]
        return Tokens(head + tail, [0] * len(head) + [1] * len(tail))

    def _cut(self, text: str, limit: int) -> list[int]:
        # Half of a surrogate pair is valid in JSON, and not in the tokenizers' UTF-8.
        kept = " ".join(text.split())[: limit * CHARACTERS_PER_TOKEN]
        return self._ids(kept.encode(errors="ignore").decode())[:limit]

    @abstractmethod
    def _ids(self, text: str) -> list[int]: ...


class _SentencePiece(Vocabulary):
    """XLM-RoBERTa's. The same vocabulary as a tokenizer.json takes several times the memory."""

    start, end, between = 0, 2, (2,)
    unknown = 3

    def __init__(self, path: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self._pieces = SentencePieceProcessor(model_file=str(path))

    def _ids(self, text: str) -> list[int]:
        # The model has a padding token that SentencePiece lacks, and another id for the unknown.
        return [each + 1 if each else self.unknown for each in self._pieces.encode(text)]


class _Described(Vocabulary):
    def __init__(self, path: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self.start, self.end, *rest = self._tokenizer.encode("", "").ids
        self.between = tuple(rest[:-1])

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)


def load(folder: Path) -> Vocabulary:
    if (folder / SENTENCEPIECE).is_file():
        return _SentencePiece(folder / SENTENCEPIECE)
    return _Described(folder / TOKENIZER)

"""Stretches of a text that are matched in a plain spelling and quoted exactly as typed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from balcao.core.text.normalising import fold

_SHORTHAND = dict(
    pair.split("=")
    for pair in """n=não ñ=não naum=não q=que pq=porque tb=também tbm=também eh=é vc=você vcs=vocês
    hj=hoje mto=muito mt=muito mta=muita td=todo qdo=quando qnd=quando ngm=ninguém msm=mesmo
    dps=depois p/=para c/=com s/=sem pra=para fat=faturamento func=funcionários funcs=funcionários
    cmg=comigo prox=próxima qto=quanto oq=que prob=problema probs=problemas""".split()  # noqa: SIM905
)
_TOKEN = re.compile(
    r"(?<![\w/])[pcs]/(?= )|(?:[^\W\d_][\u0300-\u036f]*)+|\*+(?! )|(?<=\S)\*+|__|.",
    re.DOTALL | re.IGNORECASE,
)
_EDGES = frozenset(" \t\n,;:.!?…-–—|•>=_")


@dataclass(frozen=True, eq=False)
class _Source:
    typed: str
    # Of one length: with capitals and accents, and without. "É" keeps its accent, unlike "e".
    cased: str
    plain: str
    # Where each of their characters starts and ends in `typed`.
    starts: Sequence[int]
    ends: Sequence[int]


@dataclass(frozen=True)
class Span:
    source: _Source
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start

    @property
    def plain(self) -> str:
        return self.source.plain[self.start : self.end].replace("\n", " ")

    @property
    def cased(self) -> str:
        return self.source.cased[self.start : self.end].replace("\n", " ")

    @property
    def quote(self) -> str:
        source = self.source
        return source.typed[source.starts[self.start] : source.ends[self.end - 1]] if self else ""

    @property
    def text(self) -> str:
        """On one line, with no marks of emphasis."""
        return " ".join(self.quote.replace("*", "").split())

    @property
    def size(self) -> int:
        """In words."""
        return len(self.plain.split())

    def cut(self, start: int = 0, end: int | None = None) -> "Span":
        """A part of it, without the punctuation at its edges."""
        plain = self.source.plain
        first, last = self.start + start, self.end if end is None else self.start + end
        while first < last and plain[first] in _EDGES:
            first += 1
        while first < last and plain[last - 1] in _EDGES:
            last -= 1
        return Span(self.source, first, max(first, last))

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.source, self.start + start, self.end if end is None else self.start + end)

    def through(self, other: "Span") -> "Span":
        return Span(self.source, self.start, other.end)

    def after(self, opening: re.Pattern[str]) -> "Span":
        """Without an opening, unless that is all that it has."""
        match = opening.match(self.plain)
        return (self.cut(match.end()) if match else self) or self

    def split(self, joint: re.Pattern[str]) -> list["Span"]:
        edges = [0, *(at for match in joint.finditer(self.plain) for at in match.span()), len(self)]
        return list(filter(None, map(self.cut, edges[::2], edges[1::2])))

    def lines(self) -> Iterator["Span"]:
        at = 0
        for line in self.source.plain[self.start : self.end].split("\n"):
            yield self.part(at, at + len(line.rstrip()))
            at += len(line) + 1


def whole(typed: str) -> Span:
    cased: list[str] = []
    plain: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for match in _TOKEN.finditer(typed):
        shown = _shown(match)
        is_indent = not plain or plain[-1] == "\n" or plain[-4:-1] == ["\n", " ", " "]
        if shown == " " and not is_indent and plain[-1] == " " and plain[-2:] != ["\n", " "]:
            continue
        cased += shown
        plain += "é" if shown in ("é", "É") else map(_plain, shown)
        starts += [match.start()] * len(shown)
        ends += [match.end()] * len(shown)
    return Span(_Source(typed, "".join(cased), "".join(plain), starts, ends), 0, len(plain))


def _shown(match: re.Match[str]) -> str:
    token = unicodedata.normalize("NFC", match[0])
    if token == "\r":
        return "" if match.string.startswith("\n", match.end()) else "\n"
    if token.isspace():
        return token if token in "\n\t" else "\n" if token in "\v\f\u2028\u2029" else " "
    is_emphasis = token.startswith(("*", "_")) and not match.string.startswith("* ", match.start())
    is_closing = token.startswith("*") and match.string[match.start() - 1 : match.start()].strip()
    if is_emphasis or is_closing or unicodedata.category(token[0]) in ("Cf", "Mn", "Cc", "Cs"):
        return ""
    if unicodedata.category(token[0]) == "So" and token not in "°➔➜":
        return "•"
    full = _SHORTHAND.get(token.lower())
    if full is None or (len(token) == 1 and token.isupper()):
        return token
    return full.capitalize() if token[0].isupper() else full


def _plain(char: str) -> str:
    return char.lower() if char.isascii() else fold(char)[:1] or " "

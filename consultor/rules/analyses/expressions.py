"""Arithmetic over a sheet's headers, such as `preço * quantidade * (1 - desconto)`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from balcao.core.text.normalising import fold
from consultor.rules.analyses import literals
from consultor.rules.analyses.spec import Needs

MAX_TOKENS = 120
_OPERATORS = {**{sign: sign for sign in "+-*/()"}, "×": "*", "÷": "/", "−": "-"}
_QUOTED = re.compile(r"\[([^\]]*)\]|\"([^\"]*)\"|`([^`]*)`")
_CONSTANT = re.compile(r"[0-9][0-9.,]*%?(?!\w)")
_UNKNOWN = re.compile(r"[^-+*/()]+")


@dataclass(frozen=True)
class Header:
    name: str


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Node"
    right: "Node"


Node = Header | Decimal | Operation
_Token = Header | Decimal | str


def find(name: str, headers: Sequence[str]) -> str | None:
    """The header that `name` spells, exactly or else in any case and accenting."""
    if name in headers:
        return name
    return next((header for header in headers if fold(header) == fold(name)), None)


def absent(name: str, headers: Sequence[str]) -> Needs:
    return Needs(f"A planilha não tem a coluna “{name}”. As colunas são: {', '.join(headers)}.")


def parse(text: str, headers: Sequence[str]) -> Node:
    if header := find(text, headers):
        return Header(header)
    parser = _Parser(text, _tokens(text, headers))
    node = parser.sum()
    if parser.tokens:
        raise parser.malformed()
    if not headers_in(node):
        raise absent(text, headers)
    return node


def headers_in(node: Node) -> list[str]:
    if isinstance(node, Operation):
        return list(dict.fromkeys(headers_in(node.left) + headers_in(node.right)))
    return [node.name] if isinstance(node, Header) else []


def _tokens(text: str, headers: Sequence[str]) -> list[_Token]:
    # Longest first, because a header may hold spaces, operators or another header.
    known = sorted(((fold(h), h) for h in headers if fold(h)), key=lambda pair: -len(pair[0]))
    rest = fold(text)
    tokens: list[_Token] = []
    while rest := rest.lstrip():
        token, length = _next(rest, known, headers, text)
        tokens.append(token)
        rest = rest[length:]
        if len(tokens) > MAX_TOKENS:
            raise Needs("A fórmula é longa demais. Calcule parte dela na planilha.")
    return tokens


def _next(
    rest: str, known: Sequence[tuple[str, str]], headers: Sequence[str], text: str
) -> tuple[_Token, int]:
    for folded, header in known:
        after = rest[len(folded) :].lstrip()[:1]
        if rest.startswith(folded) and (not after or after in _OPERATORS):
            return Header(header), len(folded)
    if rest[0] in _OPERATORS:
        return _OPERATORS[rest[0]], 1
    if quoted := _QUOTED.match(rest):
        name = quoted[0][1:-1]
        if found := find(name, headers):
            return Header(found), quoted.end()
        raise absent(name, headers)
    if (constant := _CONSTANT.match(rest)) and (value := literals.number(constant[0])) is not None:
        return value, constant.end()
    unknown = rest if (match := _UNKNOWN.match(rest)) is None else match[0].strip()
    typed = (part.strip() for part in _UNKNOWN.findall(text))
    raise absent(next((part for part in typed if fold(part) == unknown), unknown), headers)


class _Parser:
    def __init__(self, text: str, tokens: list[_Token]) -> None:
        self.text = text
        self.tokens = tokens

    def malformed(self) -> Needs:
        return Needs(
            f"Não entendi a fórmula “{self.text}”. Use colunas, números, + - * / e parênteses."
        )

    def take(self, *operators: str) -> str:
        return str(self.tokens.pop(0)) if self.tokens and self.tokens[0] in operators else ""

    def sum(self) -> Node:
        node = self.product()
        while operator := self.take("+", "-"):
            node = Operation(operator, node, self.product())
        return node

    def product(self) -> Node:
        node = self.factor()
        while operator := self.take("*", "/"):
            node = Operation(operator, node, self.factor())
        return node

    def factor(self) -> Node:
        if sign := self.take("+", "-"):
            return Operation(sign, Decimal(0), self.factor())
        if self.take("("):
            node = self.sum()
            if not self.take(")"):
                raise self.malformed()
            return node
        token = self.tokens.pop(0) if self.tokens else ""
        if isinstance(token, str):
            raise self.malformed()
        return token

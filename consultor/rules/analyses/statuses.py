"""Finding the columns that say a row was paid, cancelled or returned, under any header."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from balcao.core.tables.values import Kind
from balcao.core.text.normalising import words
from consultor.rules.analyses import headings, literals

if TYPE_CHECKING:
    import polars as pl

    from balcao.core.tables.table import Table


class Status(StrEnum):
    OPEN = "open"  # Not paid yet.
    PARTIAL = "partial"  # Partly paid.
    PAID = "paid"
    CANCELLED = "cancelled"
    RETURNED = "returned"
    # It stands, and the word says nothing of payment: "Entregue", "Autorizada".
    VALID = "valid"
    UNKNOWN = "unknown"


# What did not happen, or was undone.
VOID = (Status.CANCELLED, Status.RETURNED)
# Under a header that does not say so, this share of the filled cells must be statuses.
KNOWN_SHARE = 0.8

_PAID = (
    r"\b(pag[oa]s?|pg|pgo|(quit|liquid|baix|compens|efetiv|realiz|concili)ad[oa]s?|recebid[oa]s?"
    r"|paid|settled|cleared|received|collected)\b|\bpagamento (efetuado|confirmado|aprovado)"
)
_CANCELLED = (
    r"\b(cancel+(ad[oa]s?|ed|amento)?|canc|(anul|deneg|inutiliz|recus)ad[oa]s?|excluid[oa]s?"
    r"|void(ed)?|declined)\b"
)
_RETURNED = (
    r"\b(devolvid[oa]s?|devolucao|(estorn|reembols)(ad[oa]s?|o)|returned|refunded|reversed"
    r"|chargeback)\b"
)
_PART = r"\b(parcial(mente)?|parc|em parte|part(ial(ly)?|ly)?|a menor)\b"
_NOT = r"\b(nao|n|not|sem|no|nunca) (foi |esta |yet |been )?"
_NOT_YET = (
    r"\b(solicit|pedido de|aguard|pendente|negad|em analise|revert|request|pending|awaiting|denied)"
)
_UNDONE = f"({_CANCELLED}|{_RETURNED})"
# The first that matches wins.
_MEANINGS = tuple(
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (r"^em aberto|\bcheque devolvido|\bsem fundos?\b|\bbounced", Status.OPEN),
        (f"{_NOT}{_UNDONE}|^(?=.*{_UNDONE}).*({_PART}|{_NOT_YET})", Status.VALID),
        (_CANCELLED, Status.CANCELLED),
        (_RETURNED, Status.RETURNED),
        (rf"{_NOT}({_PAID}|pagamento|pagou)|\b(a ser|sera|to be) ({_PAID})", Status.OPEN),
        (
            rf"^(?=.*({_PAID}|\b(pagamento|pagto|baixa|payment)\b)).*{_PART}|^{_PART}$",
            Status.PARTIAL,
        ),
        (_PAID, Status.PAID),
        (
            r"\b(abert[oa]s?|pendentes?|vencid[oa]s?|atrasad[oa]s?|em atraso|em dia|inadimplente"
            r"|a (pagar|receber|vencer)|vincend[oa]|vence hoje|aguardando|protestad[oa]|cobranca"
            r"|previst[oa]|agendad[oa]|programad[oa]|open|unpaid|pending|overdue|outstanding|due"
            r"|late|scheduled)\b",
            Status.OPEN,
        ),
        (
            r"\b(entregue|ativ[oa]|normal|valid[oa]?|ok|concluid[oa]|emitid[oa]|vendid[oa]"
            r"|(fatur|aprov|autoriz|finaliz|fech|encerr|envi|confirm|despach)ad[oa]|atendid[oa]"
            r"|resolvid[oa]|em (transito|andamento|separacao|producao|rota)|delivered|shipped"
            r"|(deslig|afast|contrat)ad[oa]|(demit|admit)id[oa]|inativ[oa]|ferias|trabalhando"
            r"|completed?|approved|closed|active|done|invoiced|processing|in progress)\b",
            Status.VALID,
        ),
    )
)
_HEADER = re.compile(r"\b(status|situacao|sit|stat|sts)\b")
# Here "Cancelamento" is what the row is about, and not what became of it.
_SUBJECT = re.compile(
    r"\b(motivo|causa|assunto|tipo|categoria|ocorrencia|descricao|historico|natureza|operacao"
    r"|etapa|fase|reason|cause|subject|type|category|description|stage)\b"
)
_FLAG_FILLERS = frozenset(
    {"foi", "esta", "ja", "is", "s", "n", "flag", "fl", "ind", "pedido", "nota", "nf", "venda"}
    | {"titulo", "item", "order", "invoice"}
)


@dataclass(frozen=True)
class Statuses:
    """A column of statuses. `meanings` has each filled cell as written, the commonest first."""

    header: str
    meanings: Mapping[str, Status]

    def spellings(self, *wanted: Status) -> list[str]:
        return [text for text, meaning in self.meanings.items() if meaning in wanted]

    def rows(self, table: "Table", *wanted: Status) -> "pl.Series":
        """Whether each of the table's rows has one of these statuses."""
        return table.cells[self.header].is_in(self.spellings(*wanted))


def meaning(text: str) -> Status:
    plain = " ".join(words(text))
    return next((found for pattern, found in _MEANINGS if pattern.search(plain)), Status.UNKNOWN)


@headings.once
def find(table: "Table") -> list[Statuses]:
    """A sheet may have several, such as the order's and the payment's."""
    found = (_flags(table, header) or _worded(table, header) for header in table.headers)
    return [column for column in found if column]


def _worded(table: "Table", header: str) -> Statuses | None:
    name = headings.phrase(header)
    is_named = bool(_HEADER.search(name))
    if not is_named and (_SUBJECT.search(name) or table.kind(header) is not Kind.TEXT):
        return None
    counts = headings.labels(table, header, lambda t: is_named or meaning(t) is not Status.UNKNOWN)
    counts = {text: rows for text, rows in counts.items() if words(text)}
    meanings = {text: meaning(text) for text in counts}
    # A sentence that mentions a payment is no status.
    known = [t for t in counts if meanings[t] is not Status.UNKNOWN and len(words(t)) <= 3]
    is_plain = sum(counts[text] for text in known) >= KNOWN_SHARE * sum(counts.values())
    tells = any(meanings[text] is not Status.VALID for text in known)
    return Statuses(header, meanings) if counts and (is_named or (is_plain and tells)) else None


def _flags(table: "Table", header: str) -> Statuses | None:
    """A header such as "Pago?" or "Cancelada", over yes and no."""
    name = [word for word in headings.words(header) if word not in _FLAG_FILLERS]
    yes = meaning(name[0]) if len(name) == 1 else Status.UNKNOWN
    if yes not in {Status.PAID, *VOID}:
        return None
    no = Status.OPEN if yes is Status.PAID else Status.VALID
    texts = [t for t in headings.labels(table, header, lambda _: True) if words(t)]
    flags = {text: literals.flag(text) for text in texts}
    others = {text: meaning(text) for text, flag in flags.items() if flag is None}
    if len(others) == len(flags) or Status.UNKNOWN in others.values():
        return None
    return Statuses(
        header, {t: others.get(t) or (yes if flag else no) for t, flag in flags.items()}
    )

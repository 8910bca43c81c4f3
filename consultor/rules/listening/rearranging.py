"""News that a check-in or a card was moved or called off, which asks for that change."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from balcao.core.text.normalising import fold
from balcao.core.text.phrases import phrases
from consultor.rules.brief import Brief
from consultor.rules.items import Nature
from consultor.rules.listening import causes, clauses, deadlines, facts
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.spans import Span

# In characters.
LONGEST = 400

_BARE = re.compile(r"(?:pode |entao )?(?:\w+ (?:para|pro) |(?:cancel|desmarc)\w+$)")
_EXCUSE = re.compile(
    r"(?:\w+ ){0,2}(?:nao (?:vou|vai dar|posso|consigo)|imprevisto|viaj)[^,]*\W*(?:e )?$"
)
_CHANGES = phrases(
    r"""cancel(?:[ae]|ar|ad[oa]|amos|ei)|(?:desmar[cq]|remar[cq]|reagend|antecip|empurr)\w+
    adi(?:[ae]|ar|ad[oa]|amos|ei)|(?:apag|exclu|remov)(?:[aei]r?)
    (?:fic|pass|mud|jog|mov|transfer)\w+(?: el[ea]| isso| [oa] \S+(?: d\w+ \w+)?)? (?:para|pro)"""
)
_NOT_NOW = re.compile(r"\b(?:nao|nunca|sem|se|sempre|vive|quando) (?:\w+ ){0,2}$")
_CHECK_IN = phrases(r"che[ck]{1,2}[ -]?ins?")
_MEETING = phrases(r"(?:reuniao|acompanhamento)(?!.* com )")
_CARD = phrases(r"cartao|card|tarefa")
# A hotel has check-ins of its own, and any firm has payment cards.
_THEIRS = phrases(
    r"""hospedes?|clientes?|passageiros?|alunos?|pacientes?|reservas?|quartos?|recepcao|horario
    cartao (?:de (?:credito|debito|ponto|visita)|corporativo|fidelidade|da empresa)|fatura"""
)
_LODGING = re.compile(r"hote[li]|pousada|hostel|resort|hospedagem")


def requests(sentences: Sequence[Sentence], brief: Brief) -> Iterator[Span]:
    """Each from the clause that names its check-in or card, since news may come before that."""
    for sentence, following in zip_longest(sentences, sentences[1:]):
        span = sentence.span
        if following and following.line == sentence.line and _BARE.match(following.span.plain):
            span = span.through(following.span)
        named = _CHECK_IN.search(span.plain) or _CARD.search(span.plain)
        named = named or _MEETING.search(span.plain[:LONGEST])
        if sentence.is_asked or named is None or len(span) > LONGEST:
            continue
        joints = clauses.JOINT.finditer(span.plain, 0, named.start())
        start = max((joint.end() for joint in joints), default=0)
        asked = span if _EXCUSE.match(span.plain[:start]) else span.cut(start)
        if _asks_for_it(asked, brief) and not _THEIRS.search(span.plain[:start]):
            yield asked


def _asks_for_it(sentence: Span, brief: Brief) -> bool:
    plain = sentence.plain
    if all(_NOT_NOW.search(plain[: it.start()][-40:]) for it in _CHANGES.finditer(plain)):
        return False
    if card := _CARD.search(plain):
        tasks = [
            *(it.title for it in brief.cards),
            *(it.label for it in brief.said(Nature.DECISION)),
        ]
        own = causes.topics(" ".join([*tasks, *(it.owner for it in brief.cards)]))
        named = " ".join(plain[card.end() :].split()[:4])
        is_ours = causes.topics(named) & own - causes.topics("cartão")
        is_bare = card[0] != "cartao" or _is_put_off(sentence, brief)
        if is_ours or (tasks and is_bare and not _THEIRS.search(plain)):
            return True
    if _THEIRS.search(plain):
        return False
    if brief.checkins:
        return bool(_CHECK_IN.search(plain) or _MEETING.search(plain))
    firm = fold(f"{brief.company} {brief.facts.get(facts.TRADE, '')}")
    return bool(_CHECK_IN.search(plain)) and not _LODGING.search(firm)


def _is_put_off(sentence: Span, brief: Brief) -> bool:
    deadline = deadlines.find(sentence, brief.today)
    return deadline is not None and deadline.span.plain.startswith(("para ", "pro "))

"""Which stored item a correction means."""

import re
from collections.abc import Sequence

from consultor.rules.brief import Brief, Item
from consultor.rules.items import Nature
from consultor.rules.listening import (
    amounts,
    causes,
)
from consultor.rules.listening.amounts import Amount
from consultor.rules.listening.spans import Span, whole

KINDS = {
    "problema": Nature.PROBLEM,
    "causa": Nature.CAUSE,
    "fato": Nature.FACT,
    "dado": Nature.FACT,
    "informacao": Nature.FACT,
    "meta": Nature.GOAL,
    "objetivo": Nature.GOAL,
    "decisao": Nature.DECISION,
    "negacao": Nature.DENIAL,
    "etapa": Nature.STEP,
    "passo": Nature.STEP,
}
FRAME = causes.topics(
    f"""apaga apague apagar exclui excluir deleta remove remover desconsidera esquece
    ignora tira retira retiro risca cancela disse falei escrevi contei anotou anotação
    item parte último última evidência aquilo verdade aliás errei corrige corrigindo
    correção quis dizer enganei errado certo correto valor número muda mude troca altera
    atualiza ajusta passa adia marca classifica trata considera coloca prazo data
    responsável dono fica ficou vale mantém desculpa são eram história negócio coisa lá
    vez acabei cuida novo nova {" ".join(KINDS)}"""
)


def is_same(known: Amount, said: Amount) -> bool:
    return known.quantity.amount in (said.quantity.amount * scale for scale in (1, 1000, 10**6))


def holds(item: Item, said: Amount) -> bool:
    return any(is_same(each, said) for each in amounts.find(whole(item.text)))


def topics_of(*items: Item) -> set[str]:
    return causes.topics(" ".join(f"{it.label} {it.subject} {it.text} {it.owner}" for it in items))


def most_alike(topics: set[str], items: Sequence[Item]) -> list[Item]:
    def shared(item: Item) -> int:
        own = {root[:5] for root in topics_of(item)}
        return sum(root[:5] in own for root in topics)

    scores = [shared(item) for item in items]
    return [item for item, score in zip(items, scores, strict=True) if 0 < score == max(scores)]


def meant(span: Span, items: Sequence[Item], brief: Brief, without: str = "") -> list[Item]:
    """The items that a message points at: by their words, by a figure, or as the last said."""
    topics = causes.topics(span.text) - FRAME - causes.topics(without)
    held = [
        item
        for item in items
        if not without and any(holds(item, each) for each in amounts.find(span))
    ]
    if topics or held:
        return most_alike(topics, held or items) or held
    last = latest(items, brief)
    return last[-1:] if re.search(r"ultim[oa] (?!mensagem)", span.plain) else last or list(items)


def latest(items: Sequence[Item], brief: Brief) -> list[Item]:
    """Those of the last message that gave any. With no history, the newest."""
    for said in reversed(brief.history):
        if said.by_user and (
            found := [item for item in items if item.quote and item.quote in said.text]
        ):
            return found
    return [] if brief.history else list(items[-1:])

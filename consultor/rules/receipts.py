"""Telling the consultant what a message left in the case."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from balcao.core.text import prose
from balcao.core.text.normalising import fold, shorten, words
from consultor.rules import kinds, notes, questions
from consultor.rules.brief import Item
from consultor.rules.items import Nature
from consultor.rules.listening.heard import Act, Heard
from consultor.rules.notes import bulleted, quote
from consultor.rules.strategy import cues

NAMES = {
    Nature.FACT: ("Dado", "Dados"),
    Nature.PROBLEM: ("Problema", "Problemas"),
    Nature.CAUSE: ("Causa", "Causas"),
    Nature.DENIAL: ("Descartado", "Descartados"),
    Nature.GOAL: ("Meta", "Metas"),
    Nature.STEP: ("Processo", "Processo"),
    Nature.DECISION: ("Decisão", "Decisões"),
    Nature.DOUBT: ("A confirmar", "A confirmar"),
}
MOST_OF_A_KIND = 8
MOST_SKIPPED = 3
# A message with this many items is a set of minutes.
MINUTES = 8
_A_SUM = re.compile(r"R\$|\d ?(?:%|mil\b|reais)")
KNOWN_ALREADY = "Isso já estava anotado."
_TO_CONFIRM = (
    "Não sei se é um problema ou algo que o cliente descartou, então fica fora dos achados. "
    "Diga “é problema” ou “não é problema”, ou escolha em Evidências."
)


def worded(item: Item) -> str:
    if item.nature in (Nature.DECISION, Nature.STEP) and item.label:
        return notes.task(prose.capital(item.label), item.owner, item.due)
    if not item.key and not item.rival:
        return quote(item.text)
    part = f" ({item.subject})" if fold(item.subject) not in fold(item.label) else ""
    value = shorten(item.text, notes.QUOTE_LENGTH).replace("?", "")
    # A value such as "9 funcionários" needs no label.
    return f"{value}{part}" if fold(item.label) in fold(value) else f"{item.label}{part}: {value}"


def by_kind(items: Sequence[Item]) -> str:
    blocks = []
    for nature, names in NAMES.items():
        own = [item for item in items if item.nature is nature]
        heading, lines = f"*{names[len(own) > 1]}:*", [worded(i) for i in own[:MOST_OF_A_KIND]]
        if len(own) > MOST_OF_A_KIND:
            lines.append(f"e mais {len(own) - MOST_OF_A_KIND}, em Evidências")
        if nature is Nature.STEP and len(own) > 1:
            lanes = " → ".join(owner for owner, _ in groupby(i.owner for i in own if i.owner))
            blocks.append(f"{heading} {len(own)} passos{f' ({lanes})' * bool(lanes)}")
        elif len(own) == 1 or (own and nature is Nature.FACT):
            blocks.append(f"{heading} {'; '.join(lines)}")
        elif own:
            blocks.append(bulleted(heading, lines))
    return "\n".join(blocks)


def noted(items: Sequence[Item], company: str) -> str:
    lines = [f"*Empresa:* {company}" * bool(company), by_kind(items)]
    lines.append(_TO_CONFIRM * any(item.nature is Nature.DOUBT for item in items))
    return "\n".join(["Anotei:", *filter(None, lines)]) if any(lines) else ""


def corrected(before: Item, item: Item, items: Mapping[int, Item]) -> str:
    explained = [items[at] for at in item.based_on if at in items and at not in before.based_on]
    if item.nature is Nature.CAUSE and explained:
        return f"Corrigi: {quote(item.text)} agora é causa de {quote(explained[0].text)}."
    old, new = worded(before).strip("“”"), worded(item).strip("“”")
    if item.nature and before.nature is not item.nature:
        return f"Corrigi: {quote(item.text)} agora é {NAMES[item.nature][0].lower()}."
    if old == new:
        return f"Fica valendo {quote(new)}."
    return f"Corrigi: era {quote(old)}, e agora é {quote(new)}."


def deleted(texts: Sequence[str], cards: Sequence[str]) -> str:
    said = {"Apaguei": texts, "Tirei do quadro": cards}
    return " ".join(
        f"{verb} {prose.listing(list(map(quote, gone)))}." for verb, gone in said.items() if gone
    )


def conflict(fact: Item, rival: Item) -> str:
    return f"Já constava {quote(worded(fact))}, e agora veio {quote(rival.text)}."


def which_value(fact: Item, rival: Item) -> str:
    return f"Qual vale: {quote(fact.text)} ou {quote(rival.text)}?"


def unclear(correction: str) -> str:
    if kinds.named(" ".join(words(correction))):
        where = "Um documento se edita ou se exclui em Entregáveis."
        return f"Não mudei nada com {quote(correction)}. {where}"
    return (
        f"Não mudei nada com {quote(correction)}, pois não sei de qual anotação se trata. "
        "Cite as palavras dela, ou corrija em Evidências."
    )


def skipped(heard: Heard, *, has_files: bool) -> str:
    """Whatever was told, and is in no item. Of minutes, whose asides are many, only the sums."""
    # Beside a file, chat only hands it over.
    acts = (Act.STATEMENT, Act.ANSWER) if has_files else (Act.STATEMENT, Act.ANSWER, Act.CHAT)
    learned, told = heard.learned, heard.said(*acts)
    kept = [*learned.items, *(each.to for each in learned.corrections if each.to)]
    known = set(words(" ".join([learned.company, *(each.quote for each in kept)])))
    lines = "\n".join([*told, *(file.text for file in learned.files)]).splitlines()
    said = [(each, set(words(each))) for line in lines for each in questions.sentences(line)]
    # "Tenho uma clínica" is quoted by its last word alone.
    covered = cues.roots(" ".join([*known, "tenho sou somos dono dona"]))
    left = [e for e, own in said if 2 * len(known & own) < len(own) > 2 and cues.roots(e) - covered]
    is_minutes = learned.files or len(left) > MOST_SKIPPED or len(learned.items) >= MINUTES
    named = [each for each in left if not is_minutes or _A_SUM.search(each)][:MOST_SKIPPED]
    parts = [f"Não anotei {prose.listing([quote(each) for each in named])}."] if named else []
    if len(left) > len(named):
        parts.append("O resto do texto não virou anotação: se faltou algo, é só dizer.")
    if heard.left_out:
        parts.append(
            f"Itens além do limite de uma mensagem: {heard.left_out}. Envie o final de novo."
        )
    return " ".join(parts)


def sector(name: str, score: float, *, is_changed: bool) -> str:
    opening = f"Mudei o setor para {name}" if is_changed else f"O setor parece ser {name}"
    cleared = ", e tirei as sugestões do anterior" * is_changed
    return f"{opening} (confiança de {score:.0%}){cleared}." + " Se não for, é só dizer." * (
        not is_changed
    )


def sector_stands(name: str) -> str:
    return f"O setor segue {name}, que foi escolhido à mão. Para trocar, use Configurações."

"""The consultant's fixed words in the chat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from balcao.core.text import prose
from consultor.rules import phases
from consultor.rules.brief import Task

APOLOGY = "Desculpe, não consegui processar essa mensagem. Ela ficou guardada; tente de novo."
NOTED = "Anotado."
CUT_SHORT = "O plano veio incompleto, e a última ação ficou de fora."
DUE_SOON = timedelta(days=7)


class Status(StrEnum):
    DONE = "done"
    UNCHANGED = "unchanged"
    REFUSED = "refused"
    FAILED = "failed"


@dataclass(frozen=True)
class Report:
    """What became of one action."""

    type: str
    status: Status
    detail: str


def lacking(phase: phases.Phase, needs: Sequence[phases.Need]) -> str:
    return f"Para sair da fase de {phases.NAMES[phase]}, falta {prose.listing(needs)}."


def moved(phase: phases.Phase) -> str:
    return f"Fase atual: {phases.NAMES[phase]}."


def summary(reports: Sequence[Report]) -> str:
    # A detail can quote what a model wrote, and JSON is never shown.
    plain = (re.sub(r"[][{}\"`]", "", report.detail) for report in reports)
    return "\n".join(dict.fromkeys(f"• {detail}" for detail in plain))


def check_in(topic: str, cards: Sequence[Task], today: date) -> str:
    pending = sorted((c for c in cards if not c.is_done and c.due), key=lambda c: c.due or today)
    late = [card for card in pending if card.due and card.due < today]
    soon = [card for card in pending if card.due and today <= card.due <= today + DUE_SOON]
    done = sum(card.is_done for card in cards)
    parts = [f"*Check-in{': ' + topic if topic else ''}*"]
    parts.append(
        f"Cartões concluídos: {done} de {len(cards)}." if cards else "O quadro está vazio."
    )
    for heading, group in (("Atrasados", late), ("Vencem nos próximos dias", soon)):
        if group:
            parts.append("\n".join([f"{heading}:", *map(_line, group)]))
    if cards and not late and not soon:
        parts.append("Nada atrasado, e nada vence nos próximos dias.")
    return "\n\n".join(parts)


def _line(card: Task) -> str:
    return f"• {card.title} ({', '.join(filter(None, [card.owner, f'{card.due:%d/%m/%Y}']))})"

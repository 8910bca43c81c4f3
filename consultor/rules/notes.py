"""The consultant's fixed words in the chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from balcao.core.text import dates, prose
from balcao.core.text.normalising import shorten
from consultor.rules import phases
from consultor.rules.brief import Task

APOLOGY = "Desculpe, não consegui processar essa mensagem. Ela ficou guardada; tente de novo."
CAN_DO = (
    "Posso anotar o caso, escrever documentos (diagnóstico, apresentação, 5W2H, SWOT, mapa do "
    "processo), analisar planilhas, responder a perguntas sobre elas e cuidar dos cartões e dos "
    "check-ins."
)
NOTHING_DONE = f"Não fiz nada com essa mensagem. {CAN_DO}"

DUE_SOON = timedelta(days=7)
QUOTE_LENGTH = 130
COLUMNS = {
    "todo": "A fazer",
    "in_progress": "Em andamento",
    "blocked": "Bloqueado",
    "done": "Concluído",
}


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
    if phase is phases.Phase.CONCLUIDO:
        return "Trabalho concluído. Os documentos e o quadro continuam disponíveis."
    return f"Agora estamos na fase de {phases.NAMES[phase]}."


def quote(text: str) -> str:
    # A question mark in a quotation would pass for the turn's one question.
    return f"“{shorten(text, QUOTE_LENGTH).replace('?', '').replace('？', '').rstrip('.;')}”"


def bulleted(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"• {line.replace('?', '').rstrip('.')}" for line in lines)])


def task(title: str, owner: str, due: date | None) -> str:
    details = ", ".join(filter(None, [owner, f"até {due:%d/%m/%Y}" if due else ""]))
    return f"{title} ({details})" if details else title


def appointment(at: datetime, topic: str) -> str:
    return f"{dates.spell(at)} ({at:%d/%m/%Y %H:%M})" + f", sobre {quote(topic)}" * bool(topic)


def cannot(request: str) -> str:
    return f"Não consigo fazer isso: {quote(request)}. {CAN_DO}"


def titles(names: Sequence[str]) -> str:
    return prose.listing([quote(name) for name in dict.fromkeys(names)])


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
    if measured := [f"• {card.title} — {card.measure.sentence}." for card in cards if card.measure]:
        parts.append("\n".join(["Medidas:", *measured]))
    return "\n\n".join(parts)


def _line(card: Task) -> str:
    return f"• {card.title} ({', '.join(filter(None, [card.owner, f'{card.due:%d/%m/%Y}']))})"

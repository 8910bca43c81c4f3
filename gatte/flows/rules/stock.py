"""The bot that an installation has until it publishes its own: the software reseller's."""

from typing import Any

from gatte.company.rules.texts import Text, Wording
from gatte.flows.rules.definition import DEMO, LEAD, TICKET, Definition

PRIORITIES = ("Baixa", "Média", "Alta", "Crítica")
# A definition that says one of these word for word follows its rewording in the bot texts.
SHARED = {
    text.value: text
    for text in (
        *(Text.ASK_NAME, Text.BAD_NAME, Text.ASK_EMAIL, Text.BAD_EMAIL),
        *(Text.TICKET_START, Text.OFFER_TICKET, Text.ASK_DESCRIPTION, Text.BAD_DESCRIPTION),
        *(Text.ASK_PRIORITY, Text.BAD_PRIORITY, Text.LEAD_START, Text.OFFER_LEAD),
        *(Text.ASK_COMPANY, Text.BAD_COMPANY, Text.ASK_INTEREST, Text.BAD_INTEREST),
        *(Text.OFFER_DEMO, Text.DEMO_WHO),
    )
}
_SPOKEN = ("say", "text", "retry", "offer")


def document() -> dict[str, Any]:
    menu = [
        {"label": "Conhecer a {company}", "action": "company"},
        {"label": "Produtos", "action": "products"},
        {"label": "Planos", "action": "plans"},
        {"label": "Abrir um chamado", "flow": TICKET},
        {"label": "Quero ser cliente", "flow": LEAD},
        {"label": "Dúvidas frequentes", "action": "faq"},
        {"label": "Agendar uma demonstração", "flow": DEMO},
        {"label": "Consultar um chamado", "action": "tickets"},
        {"label": "Falar com um atendente", "action": "person"},
    ]
    return {"menu": menu, "flows": {TICKET: _ticket(), LEAD: _lead(), DEMO: _demo()}}


def reworded(part: Any, wording: Wording) -> Any:
    """A document with the shared texts as this firm has them."""
    return _replaced(part, {said: wording.template(text) for said, text in SHARED.items()})


def unworded(part: Any, wording: Wording) -> Any:
    """Undoes `reworded`, for the texts that were left alone."""
    return _replaced(part, {wording.template(text): said for said, text in SHARED.items()})


def _replaced(part: Any, texts: dict[str, str], key: str = "") -> Any:
    if isinstance(part, dict) and key != "body":
        return {name: _replaced(each, texts, name) for name, each in part.items()}
    if isinstance(part, list):
        return [_replaced(each, texts) for each in part]
    return texts.get(part, part) if key in _SPOKEN and isinstance(part, str) else part


def _ask(slot: str, kind: str, label: str, **more: Any) -> dict[str, Any]:
    text, retry = (Text[f"{prefix}_{slot.upper()}"].value for prefix in ("ASK", "BAD"))
    return {"ask": slot, "type": kind, "label": label, "text": text, "retry": retry, **more}


def _ticket() -> dict[str, Any]:
    levels = {"options": list(PRIORITIES), "optional": True, "default": PRIORITIES[1]}
    return {
        "title": "Abrir um chamado",
        "description": "O cliente pede para abrir um chamado de suporte.",
        "examples": [],
        "offer": Text.OFFER_TICKET.value,
        "steps": [
            {"say": Text.TICKET_START.value},
            _ask("name", "name", "Nome", keep=True),
            _ask("email", "email", "E-mail", keep=True, optional=True),
            _ask("description", "text", "Descrição"),
            _ask("priority", "choice", "Prioridade", **levels),
            {"do": "open_ticket"},
        ],
    }


def _lead() -> dict[str, Any]:
    return {
        "title": "Quero ser cliente",
        "description": "O cliente quer comprar, pedir um orçamento ou falar com o comercial.",
        "examples": [],
        "offer": Text.OFFER_LEAD.value,
        "steps": [
            {"say": Text.LEAD_START.value},
            _ask("name", "name", "Nome", keep=True),
            _ask("company", "text", "Empresa", keep=True, optional=True),
            _ask("interest", "text", "Interesse"),
            _ask("email", "email", "E-mail", keep=True, optional=True),
            {"do": "save_lead"},
            {"do": "offer", "flow": DEMO},
        ],
    }


def _demo() -> dict[str, Any]:
    meet = {"do": "start", "flow": LEAD, "text": Text.DEMO_WHO.value}
    if_unknown = {"if": {"value": "contact.known", "equals": False}, "then": [meet]}
    return {
        "title": "Agendar uma demonstração",
        "description": "O cliente quer agendar uma demonstração, ou remarcar a que já tem.",
        "examples": [],
        "offer": Text.OFFER_DEMO.value,
        "steps": [
            {"do": "book"},
            {"if": {"value": "booking.moved", "equals": False}, "then": [if_unknown]},
        ],
    }


DEFINITION = Definition.model_validate(document())

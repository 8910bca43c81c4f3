"""A case stored as a reader would have read it, so that the store is tested apart from reading."""

from datetime import date
from decimal import Decimal
from types import SimpleNamespace

from balcao.core.models import Author
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from consultor.rules.brief import Learned
from consultor.rules.items import REAIS, Nature, Noted, Period, Quantity
from consultor.services import cards, noting


def monthly(amount):
    return Quantity(Decimal(amount), REAIS, Period.MONTH)


def revenue(thousands):
    value = f"R$ {thousands} mil por mês"
    named = {"key": "faturamento", "label": "Faturamento", "value": value}
    return Noted(Nature.FACT, f"Faturamos {value}", quantity=monthly(thousands * 1000), **named)


def step(owner, task):
    return Noted(Nature.STEP, f"o {owner} {task}", "pedido", owner=owner, label=task)


ITEMS = {
    "revenue": revenue(210),
    "loss": Noted(Nature.PROBLEM, "O plantão perde R$ 9 mil por mês", "plantão", monthly(9000)),
    "decision": Noted(
        Nature.DECISION,
        "A Cida vai cotar três fornecedores até sexta",
        owner="Cida",
        due=date(2027, 3, 12),
        label="Cotar três fornecedores",
    ),
    "measuring": step("Nelson", "mede a peça"),
    "cutting": step("Ivo", "corta o aço"),
    "welding": step("Jair", "solda o portão"),
}


def note(work, *items, corrections=(), files=()):
    """Store a message with these quotations, and its items."""
    session = type(work.session).objects.get(pk=work.session.pk)
    text = "Presentes: <b>todos</b>.\n" + ". ".join(each.quote for each in items if not each.file)
    message = messages.write(session.thread_id, session.pk, Author.CONTACT, Draft(text, work.user))
    learned = Learned(items=items, corrections=tuple(corrections), files=tuple(files))
    saved = noting.learn(session, learned, message.pk)
    for row in saved.added:
        if row.kind == Nature.DECISION:
            cards.decide(row)
    return saved


def told(work):
    return SimpleNamespace(**dict(zip(ITEMS, note(work, *ITEMS.values()).added, strict=True)))

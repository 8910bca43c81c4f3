"""From the client's problems to suggested cards, and from a card back to what it acts on."""

from balcao.core.text.normalising import shorten, words
from consultor.rules import router
from consultor.rules.actions import SUGGESTED, Card
from consultor.rules.brief import Brief, Item, Source, Status
from consultor.rules.documents.case import Case, Finding
from consultor.rules.items import Nature
from consultor.rules.kinds import Kind
from consultor.rules.strategy import assumptions, cues, denials

MOST_CARDS = 5
TITLE_LENGTH = 90
HOW_TO_VALIDATE = "Ouvir quem faz o trabalho e conferir os registros, para confirmar ou descartar."
HOW_TO_TREAT = "Combinar com o cliente a mudança, o responsável, o prazo e como medir o efeito."


def problems(brief: Brief) -> list[Finding]:
    """In the diagnosis's order, each with its causes and decisions."""
    findings = Case(router.document(Kind.DIAGNOSIS), brief).findings
    return [each for each in findings if not each.is_computed]


def cards(brief: Brief) -> tuple[Card, ...]:
    """One for each hypothesis, then for each problem that nothing deals with. No owner, no date."""
    held = [i for i in brief.of(Source.HYPOTHESIS) if not assumptions.label_of(i.text)]
    held.sort(key=lambda item: item.status is not Status.CONFIRMED)
    untreated = [f.item for f in problems(brief) if not f.decisions and not f.hypotheses]
    found = {card.title: card for item in (*held, *untreated) if (card := _card(item, brief))}
    return tuple(found.values())[:MOST_CARDS]


def behind(card: Card, brief: Brief) -> list[int]:
    """The hypothesis or the problem that a card names, or else the one that it is most like."""
    held = [*brief.of(Source.HYPOTHESIS), *brief.said(Nature.PROBLEM)]
    if named := [item.id for item in held if words(item.text) == words(card.hypothesis)]:
        return named
    subjects = cues.roots(" ".join([card.title, card.description, card.hypothesis]))
    shared = {item.id: len(subjects & cues.roots(item.text)) for item in held}
    best = max(shared, key=shared.__getitem__, default=0)
    return [best] if shared.get(best) else []


def _card(item: Item, brief: Brief) -> Card | None:
    text = item.text.rstrip(".")
    if cause := brief.cause(item.text):
        fitting = (r for r in cause.remedies if not denials.rules_out(f"{r.title} {r.how}", brief))
        if (remedy := next(fitting, None)) is None:
            return None
        title, how = remedy.title, remedy.how
    elif item.source is Source.HYPOTHESIS and item.status is not Status.CONFIRMED:
        title, how = f"Verificar a hipótese “{shorten(text, TITLE_LENGTH)}”", HOW_TO_VALIDATE
    else:
        title, how = f"Combinar uma ação para “{shorten(text, TITLE_LENGTH)}”", HOW_TO_TREAT
    return Card(f"{SUGGESTED}{title}"[:200], how, hypothesis=item.text)

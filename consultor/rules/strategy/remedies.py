"""From hypotheses to cards, and back."""

from datetime import timedelta
from itertools import zip_longest

from balcao.core.text import prose
from balcao.core.text.normalising import shorten, words
from consultor.rules.actions import Card
from consultor.rules.brief import Brief, Item, Source, Status
from consultor.rules.catalog import DOMAIN_NAMES, Cause
from consultor.rules.strategy import areas, assumptions, causes, cues

MOST_CARDS = 8
DAYS_TO_VALIDATE = 7
TITLE_LENGTH = 160
OWNER = "Consultor"
VALIDATE = "Validar a hipótese: {}"
HOW_TO_VALIDATE = "Ouvir quem faz o trabalho e conferir os registros, para confirmar ou descartar."
TREAT = "Tratar a causa confirmada: {}"
HOW_TO_TREAT = "Combinar com o responsável a mudança, o prazo e o indicador que mostra o efeito."
GATHER = "Levantar os dados que ficaram como premissa"
HOW_TO_GATHER = "Obter com o cliente: {}."


def cards(brief: Brief) -> tuple[Card, ...]:
    """Every hypothesis gets its first remedy before any gets a second."""
    pairs = [pair for pair in causes.standing(brief) if not assumptions.label_of(pair[0].text)]
    rounds = zip_longest(*(_remedies(item, cause, brief) for item, cause in pairs))
    unique: dict[tuple[str, ...], Card] = {}
    for card in (card for each in rounds for card in each if card):
        unique.setdefault(tuple(words(card.title)), card)
    gathering = _gathering(brief)
    return (*list(unique.values())[: MOST_CARDS - len(gathering)], *gathering)


def behind(card: Card, brief: Brief) -> list[int]:
    if card.title == GATHER:
        return [item.id for item in _unanswered(brief)]
    pairs = causes.standing(brief)
    named = [
        item.id
        for item, cause in pairs
        if words(item.text) == words(card.hypothesis)
        or (cause and any(words(each.title) == words(card.title) for each in cause.remedies))
    ]
    if named:
        return named
    text = " ".join([card.title, card.description, card.hypothesis])
    subjects, domain = cues.roots(text), areas.domain_of(f"{text} {card.owner}")

    def fit(item: Item, cause: Cause | None) -> int:
        around = " ".join([*cause.cues, *(r.title for r in cause.remedies)]) if cause else ""
        shared = 2 * len(subjects & cues.roots(item.text)) + len(subjects & cues.roots(around))
        return shared + 2 * (domain is not None and item.domain is domain)

    scores = {i.id: fit(i, cause) for i, cause in pairs if not assumptions.label_of(i.text)}
    best = max(scores, key=scores.__getitem__, default=None)
    return [best] if best is not None and scores[best] > 1 else []


def _remedies(item: Item, cause: Cause | None, brief: Brief) -> list[Card]:
    if cause:
        return [_card(brief, r.title, r.how, r.owner, r.days, item.text) for r in cause.remedies]
    owner = DOMAIN_NAMES[item.domain] if item.domain else OWNER
    title, how = VALIDATE, HOW_TO_VALIDATE
    if item.status is Status.CONFIRMED:
        title, how = TREAT, HOW_TO_TREAT
    title = shorten(title.format(item.text.rstrip(".")), TITLE_LENGTH)
    return [_card(brief, title, how, owner, DAYS_TO_VALIDATE, item.text)]


def _unanswered(brief: Brief) -> list[Item]:
    known = {"", *(item.label for item in brief.of(Source.FACT))}
    return [i for i in brief.of(Source.HYPOTHESIS) if assumptions.label_of(i.text) not in known]


def _gathering(brief: Brief) -> list[Card]:
    missing = _unanswered(brief)
    if not missing:
        return []
    labels = prose.listing([f"“{assumptions.label_of(item.text)}”" for item in missing])
    how = HOW_TO_GATHER.format(labels)
    return [_card(brief, GATHER, how, OWNER, DAYS_TO_VALIDATE, missing[0].text)]


def _card(brief: Brief, title: str, how: str, owner: str, days: int, hypothesis: str) -> Card:
    return Card(title, how, owner, brief.today + timedelta(days=days), f"+{days}d", hypothesis)

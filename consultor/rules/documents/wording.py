"""Turns of phrase that every document shares, and short forms of the client's sentences."""

import re
from collections.abc import Iterable
from functools import lru_cache

from balcao.core.text import prose
from balcao.core.text.normalising import shorten, words
from consultor.rules.brief import Item, Source, Status
from consultor.rules.items import Nature
from consultor.rules.keywords import terms

TITLE_LENGTH, LABEL_LENGTH, SHORTEST = 100, 60, 16
_ROOT_LENGTH = 6
# Texts. Every document compares each item with many others, at each change of the case.
REMEMBERED = 4096
# What leads into a statement, and is no part of it.
_LEAD_IN = re.compile(
    r"""^(?:[-*•–\s]+
    |(?:[^,.:;]|(?<=Sr)\.|(?<=[SD]ra)\.|(?<=Dr)\.){0,50}?\b
        (?:disse(?:ram)?|(?:relat|inform|afirm|cont|explic|registr|observ|coment|apont
        |mencion|destac|ressalt|lembr|constat|verific
        |acrescent|levant|not|mostr)(?:ou|aram|amos)|vimos)
        (?:-se)?
        (?:\ ainda|\ também)?\ que\s
    |(?:o\ que|outr[oa]|primeir[oa]|(?:segund|terceir)[oa](?=:)
        |(?:o\ )?(?:\w+\ )?(?:problema|ponto))\b[^,.:;\d]{0,40}:\s
    |(?:o\ |outro\ )?(?:\w+\ )?(?:problema|pior)\ é\ que\s
    |o\ que\ (?:\w+\ ){0,2}(?:tira\ o\ sono|preocupa|incomoda)(?:\ \w+){0,2}\ (?:é|são)\s
    |(?:segundo|de\ acordo\ com|como)\ [oa]\ [^,\d]{1,30},\s
    |(?:causa|motivo|problema|meta|objetivo)[^.:;\d]{0,30}:\s
    |(?:além\ disso|por\ fim|olha|bom|então|agora|outra\ coisa|né|ah|também|aí),\s
    |(?:e|mas|também|(?:isso\ )?(?:é\ |ocorre\ |acontece\ )?(?:porque|pq)|é\ que)\s)+""",
    re.IGNORECASE | re.VERBOSE,
)
_BREAK = re.compile(r"(?<!\b[SD]r)(?<!\b[SD]ra)[,;.!?](?=\s)|\s(?:porque|pois|[–—(])", re.I)
# An amount, with its period and the word that joins it to what follows.
_MONEY = re.compile(
    r"(?:R\$ ?\d[\d.,]*(?: ?(?:mil|k)\b)?|\b\d[\d.,]* ?(?:mil\b|k\b|(?= ?reais)))(?: ?reais)?"
    r"(?:(?: por | ao | n[oa] | tod[oa] |/)(?:dia|semana|m[êe]s|ano)| mensais| anuais)?"
    r"[\s,:]*(?:(?:só )?(?:em|de|com|por|n[oa]s?|para) )?",
    re.IGNORECASE,
)
_DANGLING = re.compile(
    r"(?:[\s,:=]+(?:de|em|a|o|e|é|por|com|uns|umas|cerca|quase|mais|são|dá|dão|nos|me|já|que"
    r"|só|apenas|somente|outr[oa]s|até|algo|como|em torno|por volta|aproximadamente"
    r"|fica|ficam|chegam?))*"
    r"[\s,:=>~–—-]*$",
    re.IGNORECASE,
)
# The verb whose object was the amount, with its auxiliary.
_VERB = re.compile(
    r"(?<!\bd[aeo])(?<!\b[aeo])(?<!\bn[ao])(?<!\bem)(?<!\bcom)(?<!\bpor)(?<!\bsem)"
    r"(?: (?:já|ainda|só|nos|me|est[áa]|est[ãa]o|t[áa]|vem|v[êe]m))* \w+(?:[ae]m?|[eio]u|ndo)$",
    re.IGNORECASE,
)
_PHRASE = re.compile(r" (?:que|para|pra|quando|onde|enquanto|mas) ")
# These turn up in any sentence about a firm, and tie it to no other.
_ANYWHERE = frozenset(
    term[:_ROOT_LENGTH]
    for term in terms(
        """mês meses mensal mensais ano semana dia hora hoje ontem amanhã reais mil cada todo toda
        uns umas dois duas três quatro cinco dez cerca quase sem nem depois antes desde vez vezes
        vai vão vamos fica ficou ficam foi era são estão tinha temos chega sai vem passa mesmo
        novo outro empresa problema porque segunda terça quarta quinta sexta sábado domingo feira
        próximo fim processo coisa além disso acima abaixo entre"""
    )
)
_LOSING = frozenset(
    term[:_ROOT_LENGTH]
    for term in terms(
        """perde perdem perdemos perco perdi perdeu perderam perda perdas gasto gasta gastamos pago
        paga pagamos prejuízo tivemos jogamos joga fora deixamos média torno volta"""
    )
)


def standing(hypothesis: Item) -> str:
    is_confirmed = hypothesis.status is Status.CONFIRMED
    return "Hipótese confirmada" if is_confirmed else "Hipótese a verificar"


def clause(text: str) -> str:
    return text.strip().rstrip(".;,")


def headline(item: Item) -> str:
    """A result has a finding on each line, the main one first."""
    if item.source is Source.COMPUTED and item.method:
        return item.text.partition("\n")[0]
    if item.source is Source.REQUEST:
        return item.label or item.text
    is_named = item.label and item.source in (Source.FACT, Source.COMPUTED)
    return f"{name(item)}: {item.text}" if is_named else item.text


def name(fact: Item) -> str:
    """A part's figure is never called by the firm's name for it."""
    is_plain = not fact.subject or holds(fact.label, fact.subject)
    return fact.label if is_plain else f"{fact.label} ({fact.subject})"


def gist(item: Item, limit: int = TITLE_LENGTH) -> str:
    """Its opening clauses, without what led into them."""
    is_task = item.nature in (Nature.STEP, Nature.DECISION) and item.label.strip()
    whole = clause(" ".join((item.label if is_task else headline(item)).split()))
    text = _LEAD_IN.sub("", whole) or whole
    if len(text) > limit:
        ends = [each.start() for each in _BREAK.finditer(text) if SHORTEST <= each.start() <= limit]
        text = text[: ends[-1]] if ends else _clipped(text, limit + limit // 3)
    return prose.capital(clause(text))


def label(item: Item) -> str:
    """For a bar, which has its own amount beside it: what stands before the amount, or after."""
    if item.source is Source.COMPUTED:
        return item.label
    text = gist(item)
    if money := _MONEY.search(text):
        before = _DANGLING.sub("", lead := text[: money.start()])
        # "O plantão fatura só" stops short, and "dá prejuízo de" only loses its "de".
        if not re.match(r"\W*(?:de|em|por|com)\b|\s*[,:=–—]", lead[len(before) :]):
            before = _DANGLING.sub("", _VERB.sub("", before))
        sides = [before, prose.capital(text[money.end() :])]
        # In "o frigorífico desconta R$ 3 mil por lotes fora do peso", the matter comes last.
        if len(topics(before)) < 2 and re.search(r" (?:em|de|com|por) $", money[0]):
            sides.reverse()
        text = next((side for side in sides if topics(side) - _LOSING), text)
    ends = [each.start() for each in _BREAK.finditer(text) if each.start() >= SHORTEST]
    return _clipped(text[: ends[0]] if ends else text, LABEL_LENGTH)


def _clipped(text: str, limit: int) -> str:
    """It ends where a phrase does, if that keeps most of it, or else with an ellipsis."""
    ends = [each.start() for each in _PHRASE.finditer(text) if limit * 0.6 <= each.start() <= limit]
    return text[: ends[-1]] if ends and len(text) > limit else shorten(text, limit)


def spreadsheet(columns: Iterable[str]) -> str:
    return f"uma planilha com as colunas {prose.listing(list(columns))}"


def holds(text: str, part: str) -> bool:
    return bool(_spelt(part)) and f" {_spelt(part)} " in f" {_spelt(text)} "


@lru_cache(maxsize=REMEMBERED)
def _spelt(text: str) -> str:
    return " ".join(words(text))


@lru_cache(maxsize=REMEMBERED)
def topics(text: str) -> frozenset[str]:
    roots = (term[:_ROOT_LENGTH] for term in terms(text) if term.isalpha() and term[2:])
    return frozenset(roots) - _ANYWHERE


def overlap(one: str, other: str) -> int:
    return len(topics(one) & topics(other))

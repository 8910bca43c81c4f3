"""A ticket's priority, from its number, its name or the impact that the customer describes."""

import re
from enum import StrEnum

from gatte.rules.answers.chat import phrases, plain, vocabulary, without
from gatte.rules.answers.questions import is_question


class Priority(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"


_OPTIONS = {
    word: level
    for level, listed in zip(
        Priority,
        (
            "1 01 um primeira",
            "2 02 dois segunda",
            "3 03 tres terceira",
            "4 04 quatro quarta ultima",
        ),
        strict=True,
    )
    for word in listed.split()
}
_AROUND_AN_OPTION = vocabulary(
    "opcao op numero prioridade nivel e a o acho que pode ser por favor coloca poe obrigado mesmo"
)
_NAMES = {
    Priority.CRITICAL: phrases(
        r"critic[ao]|critca|critical|urgentissim[ao]|emergencia|gravissim[ao]|maxima|altissima"
        r"|(?:muito|super|mega|extremamente) (?:urgente|alta|grave|urgencia)"
    ),
    Priority.HIGH: phrases(r"alt[ao]|auta|high"),
    Priority.MEDIUM: phrases(r"medi[ao]|mediana|medium|moderad[ao]|intermediari[ao]"),
    Priority.LOW: phrases(r"baix[ao]|baxa|baicha|low|minima|baixissima"),
}
_STANDSTILL = phrases(
    r"(?:tudo|loja|empresa|operacao|sistema|caixas|vendas|producao) (?:\w+ ){0,2}"
    r"(?:parad[oa]s?|parou|pararam)|(?:parou|travou|caiu|parad[oa]) (?:tudo|geral|a loja)"
    r"|fora do ar|(?:estou|estamos) parad[oa]s?|nada funciona"
    r"|perdendo (?:vendas?|clientes?|dinheiro)"
    r"|(?:nao|ninguem|sem) (?:\w+ ){0,2}(?:vender|faturar|trabalhar|operar)|^parad[oa]$"
)
_IMPACTS = {
    Priority.HIGH: phrases(
        r"urgente|urgencia|grave|importante|serio|pressa|quanto antes|rapido|para (?:hoje|ontem)"
        r"|(?:atrapalh|prejudic)\w+ (?:muito|bastante|demais)|parad[oa]|imediat\w+"
        r"|(?:nao|sem) (?:\w+ ){0,2}(?:emitir|emite)"
    ),
    Priority.MEDIUM: phrases(
        r"normal|mais ou menos|meio termo|regular|atrapalh\w+|incomod\w+|contorn\w+"
        r"|(?:consigo|conseguimos|da para) (?:trabalhar|vender|usar)"
    ),
    Priority.LOW: phrases(
        r"(?:pode|posso|da para) (?:esperar|aguardar)|quando (?:der|puder\w*)|tranquil[oa]"
        r"|(?:so|apenas) (?:uma )?(?:duvida|sugestao)|^duvida$|leve|de boa|simples"
    ),
}
_CANNOT_WAIT = phrases(r"nao (?:pode|posso|podemos|da para) (?:esperar|aguardar)")
_DENIAL = re.compile(
    r"\b(?:nao|nem|sem|nada|nenhuma|pouc[oa])"
    r"(?:(?: (?:e|esta|estou|estamos|tem|tenho|ha|de|nada|tudo|chega|a|ser|muito|super"
    r"|estao|acho|que|seja)){0,4}) "
    r"(?P<word>urgen\w+|pressa|grave|importante|serio|critic[ao]|emergencia|alt[ao]|baix[ao]"
    r"|medi[ao]|parad[oa]s?|parou|atrapalh\w+)(?: tudo)?\b"
)
# "tão" arrives as "estao", which chat spelling does not tell from it.
_MILD_DENIAL = re.compile(r"muito|super|estao|critic|emergencia|alt[ao]|parad|parou")


def priority(text: str) -> Priority | None:
    """A named priority outranks a described impact, and both outrank what is only denied."""
    whole = plain(text)
    if option := _OPTIONS.get(without(whole, _AROUND_AN_OPTION)):
        return option
    if is_question(text) and len(whole.split()) > 2 and not _IMPACTS[Priority.LOW].search(whole):
        return None
    # A comma ends a denial: "não, é urgente".
    clauses = [plain(clause) for clause in re.split(r"[,.;:!)\n-]", text)]
    said = " , ".join(filter(None, clauses))
    denials = list(_DENIAL.finditer(said))
    said = _CANNOT_WAIT.sub("urgente", _DENIAL.sub(",", said))
    if named := _first_found(_NAMES, said):
        return named
    if (lead := re.match(r"([1-4]) , (?![0-9])", said)) is not None:
        return _OPTIONS[lead[1]]
    if _STANDSTILL.search(said):
        return Priority.CRITICAL
    if impact := _first_found(_IMPACTS, said):
        return impact
    if not denials or denials[0]["word"].startswith(("baix", "medi")):
        return None
    return Priority.MEDIUM if _MILD_DENIAL.search(denials[0][0]) else Priority.LOW


def _first_found(forms: dict[Priority, re.Pattern[str]], said: str) -> Priority | None:
    return next((level for level, form in forms.items() if form.search(said)), None)

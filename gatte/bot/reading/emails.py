"""Finding an e-mail address inside a sentence."""

import re

from balcao.core.text.normalising import fold

MAX_LENGTH = 254

_REPAIRS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r" ?@ ?| arroba ", "@"),
        (r" ponto ", "."),
        (r"(?: \. ?|,)(?=(?:com|br|net|org)\b)|\. (?=(?:com|br)(?:\.|$))", "."),
    )
)
_ADDRESS = re.compile(
    r"(?<![a-z0-9_%+@.'-])[.'-]{0,3}(?P<user>[a-z0-9_][a-z0-9_%+.'-]{0,63})"
    r"@(?P<host>(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z]{2,24})(?![a-z0-9@]|\.[a-z0-9])"
)
_DISOWNED = re.compile(r"\b(?:nao|n|em vez de|ao inves de)(?: e| eh| era)?(?: o)? $")
_CUT = re.compile(
    r"(?<![\w.])(?P<piece>[a-z0-9][\w.]{0,40}?)"
    r"(?P<mark> ?[._,-] ?| )(?=[\w.-]{1,64}@)(?<![\w][._-])"
)
_BEFORE_AN_ADDRESS = frozenset(
    """e eh o no pro pra para email email: e-mail e-mail: mail meu sim ok claro segue anota usa use
    aqui ai esse este tenho ser oi ola certo ops""".split()  # noqa: SIM905
)
_OWN = re.compile(r"(?:^|[,;:.-] |\b(?:meu|contato)\b[^@]{0,25} |\be-?mail(?: e| eh)? )\S+ ?@")


def email(text: str) -> str | None:
    """The address in lower case. Of several, the last that is not disowned ("e não x@y.com")."""
    folded = fold(text)
    for pattern, replacement in _REPAIRS:
        folded = pattern.sub(replacement, folded)
    found = None
    for match in _ADDRESS.finditer(folded):
        user, host = match["user"], match["host"]
        # Underscores on both sides are WhatsApp's italics.
        if folded.startswith("_", match.end()):
            user = user.removeprefix("_")
        address = f"{user}@{host}"
        is_valid = user and ".." not in user and not user.endswith(".") and "-." not in host
        is_disowned = _DISOWNED.search(folded[max(0, match.start() - 20) : match.start()])
        between = folded[max(0, match.start() - 4) : match.start()]
        is_alternative = found is not None and between == " ou "
        if (
            is_valid
            and len(address) <= MAX_LENGTH
            and not ((found and is_disowned) or is_alternative)
        ):
            found = address
    return found


def mended(text: str) -> str | None:
    """The address that a stray space or comma has cut, as in "ana. lima@…". It needs confirming."""
    folded = fold(text)
    found = _CUT.search(folded)
    if found is None or found["piece"] in _BEFORE_AN_ADDRESS:
        return None
    is_alone = found.start() == 0 or folded[: found.start()].split()[-1] in _BEFORE_AN_ADDRESS
    mark = found["mark"].strip().replace(",", ".")
    if not is_alone or (found["mark"] == ", " or (not mark and found.start() > 0)):
        return None
    return email(f"{found['piece']}{mark}{folded[found.end() :]}")


def is_own(text: str) -> bool:
    """Whether an address is offered as the writer's, and is not part of what they tell."""
    return bool(_OWN.search(fold(text.replace("\n", ", "))))

"""What a request for a method says beyond its name: "por cliente, só de 2025"."""

import re

from balcao.core.text.normalising import accented, shorten, words
from consultor.rules.catalog import Playbook

LENGTH = 300
# In words.
LONGEST_FOLLOW_UP = 9
_FOLLOWS = re.compile(
    r"e (?:so|somente|apenas|sem|exceto|tirando|incluindo|por(?! que| onde)|em|de|d[oa]s?|n[oa]s?) "
)
# Before the method's name only a restriction matters. The rest there is the asking.
_RESTRICTION = re.compile(
    r"\b(?:s[óo]|apenas|somente|sem|exceto|tirando|considerando|por(?! favor| gentileza)"
    r"|(?:em|de|n[oa]|d[oa]|para|pra) (?=[^,]+,))\b.*",
    re.IGNORECASE,
)
_ASKING = re.compile(
    r"\b(?:(?:me|pode|poderia|consegue|quero|queria|preciso|qual|quanto|como)\b|(?:re)?fa(?:z|zer|ça)\b"
    r"|(?:ger|cri|mont|elabor|prepar|rod|calcul|analis|mostr)(?:a|e|ar)\b|apli(?:ca|que|car)\b).*",
    re.IGNORECASE,
)
# These are polite, or point at the file.
_IDLE = re.compile(
    r"\b(?:por (?:favor|gentileza)|pfv?|obrigad[oa]|valeu|p(?:ara|ra) (?:mim|n[óo]s|gente)|de novo"
    r"|novamente|outra vez|agora|tamb[ée]m|a[íi]|aqui|complet[oa]|em anexo|anexad[oa]|[dn]isso"
    r"|[dn]el[ea]s?|d[ao] (?:noss[ao] )?(?:empresa|caso|neg[óo]cio)(?=\W*$)"
    r"|(?:(?:com base|a partir|usando|com|em cima) )?(?:[dn]?[oa]s?|[dn]?es[st][ea]s?)"
    r" (?:planilha|arquivo|dados|tabela|extrato)"
    r"(?: que (?:eu )?(?:te )?(?:mandei|enviei|anexei))?)\b",
    re.IGNORECASE,
)
_LINKS = re.compile(r"(?:^|\s)(?:[oae]s?|uma?|d[aeo]s?|n[oa]s?|em|com|por|para|pra)?[\s,.?!:;]*$")
_ONLY = re.compile(r"\b(?:s[óo]|apenas|somente) (?:n[oa]s?|d[oae]s?|para|pra|em|com) [^?!]+", re.I)


def of(request: str, playbook: Playbook, company: str = "") -> str:
    names = sorted((playbook.title, *playbook.aliases, playbook.method), key=len, reverse=True)
    named = next(filter(None, (_find(name, request) for name in names)), None)
    if named is None:
        return ""
    restriction = _RESTRICTION.search(request[: named.start()])
    before = _ASKING.sub("", restriction[0]) if restriction else ""
    after = _IDLE.sub(" ", request[named.end() :])
    # The firm's own name is no filter.
    if own := _find(company, after):
        after = f"{_trimmed(after[: own.start()])} {after[own.end() :]}"
    return shorten(" ".join(map(_trimmed, (before, after))), LENGTH)


def is_a_follow_up(text: str) -> bool:
    """As "e só de 2025?" is."""
    said = words(text)
    return len(said) <= LONGEST_FOLLOW_UP and bool(_FOLLOWS.match(" ".join(said)))


def of_a_follow_up(text: str) -> str:
    return _trimmed(" ".join(text.split()[1:]))


def of_a_scenario(request: str) -> str:
    found = _ONLY.search(request)
    return shorten(found[0], LENGTH).rstrip(".") if found else ""


def _find(name: str, text: str) -> re.Match[str] | None:
    pattern = r"[\W_]+".join(map(accented, words(name)))
    return re.search(rf"\b{pattern}\b", text, re.IGNORECASE) if pattern else None


def _trimmed(text: str) -> str:
    """Without the links that lead to nothing."""
    while text != (shorter := _LINKS.sub("", text)):
        text = shorter
    return text.strip(" ,.?!:;")

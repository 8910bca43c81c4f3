"""What a request for a method says beyond its name: "por cliente, só de 2025"."""

import re
from collections.abc import Iterable

from balcao.core.text.normalising import accented, shorten, words
from consultor.rules.catalog import Playbook

LENGTH = 300
# In words.
LONGEST_FOLLOW_UP = 9
_FOLLOWS = re.compile(
    r"e (?:so|somente|apenas|sem|exceto|tirando|incluindo|por(?! que| onde)|em|de|d[oa]s?|n[oa]s?) "
)
# With one of these it is a question of its own.
_ASKS = frozenset({"quanto", "quanta", "quantos", "quantas", "qual", "quais", "quem"})
_ADVISED = re.compile(
    r"(?:e |agora |refaz |refaça )?(incluindo (?:[oa]s )?\w+(?: e (?:[oa]s )?\w+)?"
    r"|(?:com |o )?saldo inicial (?:de |é |= ?)?[-R$ ]*\d[\d.,]*(?: ?(?:mil|k))?(?: reais)?"
    r"|sem (?:inverter|separar entradas (?:e|de) sa[íi]das)|em dias [úu]teis)",
    re.IGNORECASE,
)
_NAMES_A_COLUMN = re.compile(r"(?:e |usa |use )?(?:(ate|desde) )?(?:[ao] |pela )?(?:coluna )?(.+)")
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


def of_a_follow_up(text: str) -> str:
    """What "e só de 2025?" adds to a request. Empty for any other kind of message."""
    said = words(text)
    is_one = len(said) <= LONGEST_FOLLOW_UP and _FOLLOWS.match(" ".join(said))
    return _trimmed(" ".join(text.split()[1:])) if is_one and _ASKS.isdisjoint(said) else ""


def of_an_answer(text: str, asked: str, headers: Iterable[str]) -> str:
    """What a message adds that takes up a result's advice, or names the column it asked for."""
    line = " ".join(words(text))
    if advised := _ADVISED.fullmatch(text.strip(' .!?“”"')):
        return advised[1]
    named = _NAMES_A_COLUMN.fullmatch(line)
    header = next((h for h in headers if named and " ".join(words(h)) in {named[2], line}), "")
    wanted = re.search("diga “(até|desde)” e o nome", asked)
    word = (named and named[1]) or (wanted and wanted[1])
    return f"{word} {header}" if header and word else ""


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

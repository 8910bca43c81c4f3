"""The name of a person or of a company, out of the sentence around it.

This finds the words that stand where a name would. A classifier tells whether they are one.
"""

import re
import unicodedata

from balcao.core.text.normalising import fold, storable
from balcao.core.text.prose import capital
from gatte.bot.reading.spelling import standardise

MAX_MESSAGE_LENGTH = 400
MAX_LENGTH = 100
MAX_NAME_WORDS = 8
MAX_COMPANY_WORDS = 10
SELF_EMPLOYED = "Autônomo"

_IS = r"(?:é|eh|e|seria)"
_OPENERS = re.compile(
    r"(?:(?:oi+e?|ol[aá]+|opa|e a[ií]|bom dia|boa tarde|boa noite|t(?:u)?do? b[eo]m|claro|sim|ok|ah"
    r"|ent[aã]o|certo|beleza|blz|desculp[ae]|prazer|t[aá] bom)\b[\s,.!?:;-]*)*",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(
    rf"(?:\bmeu nome(?: completo)?(?: {_IS}\b)?|^nome\b|\bme chamo|\bme chama[rm]? de|\bsou(?: eu)?"
    rf"|\bquem fala {_IS}|\baqui (?:é|eh|fala|e(?= [oa] )))[\s:,-]+(?:[oa] )?",
    re.IGNORECASE,
)
_HERE = re.compile(r"((?:[A-ZÀ-Ý][^\W\d_]+ (?:d[aeo]s? )?){1,4})(?:aqui|falando)(?:[.,!]|$)")
_ANSWERING = re.compile(rf"(?:(?:pode (?:colocar|anotar|ser)|{_IS}|[oa]) )*", re.IGNORECASE)
_TITLE = re.compile(r"^(?:sra?|dra?|senhora?|dona|seu)\.? (?=\w)", re.IGNORECASE)
_AFTER_A_NAME = re.compile(
    r"[,;:!?(/|]|(?<=\w\w)\.(?: |$)| [-–—] | \S+@| \d"
    r"| d[aeo] (?:empresa|loja|padaria|mercad\w+|supermercado|mercearia|farm[aá]cia|restaurante"
    r"|posto|oficina|escrit[oó]rio|escola|cl[ií]nica|distribuidora|hotel|financeiro|setor|rh)\b"
    r"| (?:aqui|mesmo|falando|sou|trabalho|don[oa]|gerente|obrigad[oa]|por favor|t(?:u)?do? b[eo]m"
    r"|meu|minha|e-?mail|cpf|cnpj|quero|queria|preciso|gostaria|estou|t[oô]|tenho|o|a)\b(?!\.)"
    r"| e (?=(?:[oa]|meu|minha|eu|estou|t[oô]|tenho|quero|queria|preciso|gostaria|sou|trabalho)\b)",
    re.IGNORECASE,
)
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*\.?")
_PARTICLES = frozenset({"de", "da", "do", "das", "dos", "e", "di", "du", "del", "van", "von"})
_ACRONYMS = frozenset({"me", "mei", "epp", "sa", "s/a", "s.a.", "eireli", "ti"})
_CARD = re.compile(r"Contato: ([^,\n]+)")

_COMPANY_LEAD = re.compile(
    r"(?:(?:o )?nome(?: d[ae](?: minha| nossa)? (?:empresa|loja)| dela)?"
    rf"|(?:a )?(?:minha |nossa )?(?:empresa|loja|firma))(?: (?:{_IS}|se chama|chama)\b|:)"
    r"[\s:]*(?:[oa] )?"
    r"|(?:eu )?(?:trabalho|sou|somos|falo|aqui (?:é|e|eh))(?: don[oa]| gerente| s[oó]ci[oa])?"
    r" (?:[dn][ao]|em|de|a|o|para a|pela) (?:empresa )?"
    r"|(?:se chama|chama-se|chama|represento|tenho|é|eh|e) (?:(?:[dn]?[ao]|uma?) )?|[dn][ao] ",
    re.IGNORECASE,
)
_AFTER_A_COMPANY = re.compile(
    r"[;!?]|, (?!ltda|me\b|s\.?/?a\b)| (?:mesmo|obrigad[oa]|por favor|cnpj)\b", re.IGNORECASE
)
_NO_COMPANY = re.compile(
    r"\b(?:nao (?:tenho|possuo)|sem) (?:uma )?(?:empresa|cnpj)|^(?:ainda )?nao tenho(?: ainda)?$"
    r"|^(?:eu )?(?:sou )?(?:autonom[oa]|pessoa fisica|mei|freelancer?)$|conta propria"
)
_SENTENCE = re.compile(r"\b(?:nao|quero|queria|preciso|gostaria|estou)\b|@")


def introduced(text: str) -> str | None:
    """What follows "sou a" or "meu nome é", anywhere in a message."""
    line = _one_line(text[:MAX_MESSAGE_LENGTH])
    if here := _HERE.match(_OPENERS.sub("", line, count=1)):
        return _name(here[1])
    return next(filter(None, (_name(line[m.end() :]) for m in _INTRODUCTION.finditer(line))), None)


def answered(text: str) -> str | None:
    """What a message starts with, when a name was asked for."""
    if len(text) > MAX_MESSAGE_LENGTH:
        return None
    line = _OPENERS.sub("", _one_line(text), count=1)
    return _name(_ANSWERING.sub("", line, count=1))


def on_card(text: str) -> str | None:
    """The name on a contact card that was shared in the chat."""
    found = _CARD.match(text)
    return _name(_one_line(found[1])) if found else None


def has_no_company(text: str) -> bool:
    return bool(_NO_COMPANY.search(standardise(text)))


def company(text: str) -> str | None:
    """A company's name. Someone who says that they have none is `SELF_EMPLOYED`."""
    line = _past_the_greeting(_one_line(text)) if len(text) <= MAX_MESSAGE_LENGTH else ""
    if has_no_company(line):
        return SELF_EMPLOYED
    lead = _COMPANY_LEAD.match(line)
    candidate = _AFTER_A_COMPANY.split(line[lead.end() :] if lead else line)[0].strip(" ,:-")
    if candidate.count(".") == 1:
        candidate = candidate.removesuffix(".")
    parts = candidate.split()
    if not any(map(str.isalpha, candidate)) or not 2 <= len(candidate) <= MAX_LENGTH:
        return None
    if len(parts) > MAX_COMPANY_WORDS or "@" in line or _SENTENCE.search(standardise(candidate)):
        return None
    if not candidate.islower():
        return candidate
    return capital(" ".join(p.upper() if p in _ACRONYMS else _capitalised(p) for p in parts))


def _name(rest: str) -> str | None:
    rest = _TITLE.sub("", rest)
    candidate = _AFTER_A_NAME.split(rest, maxsplit=1)[0]
    parts = candidate.rstrip(". ").split()
    if not 1 <= len(parts) <= MAX_NAME_WORDS or not all(map(_NAME_WORD.fullmatch, parts)):
        return None
    if len(parts[0]) < 2 or _PARTICLES & {fold(parts[0]), fold(parts[-1])} - {"di", "du", "van"}:
        return None
    # "Cadê?" is no name, but "sou a Ana, quanto custa?" holds one.
    if len(candidate) > MAX_LENGTH or rest[len(candidate) :].startswith("?"):
        return None
    return " ".join(map(_capitalised, parts))


def _past_the_greeting(line: str) -> str:
    """A greeting that runs straight into a name is part of it, as in "Bom Dia Supermercados"."""
    rest = _OPENERS.sub("", line, count=1)
    greeting = line.removesuffix(rest).strip()
    runs_on = rest and greeting[-1:].isalpha() and greeting[1:] != greeting[1:].lower()
    return line if runs_on and not _COMPANY_LEAD.match(rest) else rest


def _one_line(text: str) -> str:
    """Without emoji or WhatsApp's markup."""
    composed = unicodedata.normalize("NFKC", ", ".join(storable(text).strip().splitlines()))
    kept = (
        char
        for char in composed
        if char not in '*_~"“”' and unicodedata.category(char) not in {"So", "Sk", "Mn", "Me", "Cf"}
    )
    return " ".join("".join(kept).split())


def _capitalised(part: str) -> str:
    if part.lower() in _PARTICLES:
        return part.lower()
    # Capitals inside a word, as in "McDonald", are the owner's choice.
    if re.fullmatch(r"[A-Z][a-z]{1,2}[A-Z][a-z]+", part):
        return part
    return re.sub(r"['’]S$", lambda ending: ending[0].lower(), part.title())

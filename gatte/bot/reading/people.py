"""The plainest requests for a person. The classifier hears the others.

These also interrupt forms, so each is a request and not a mere word: a customer may have
attendants and managers of their own.
"""

import re

from balcao.core.text.phrases import phrases
from gatte.bot.reading.spelling import standardise

_ARTICLE = r"(?:(?:um|uma|o|a|algum|alguma) )?"
_PERSON = (
    rf"{_ARTICLE}(?:atendentes?|(?:ser |atendimento |suporte )?human[oa]s?|alguem"
    r"|pessoa (?:real|de verdade)|gente de verdade)"
)
_STAFF = rf"(?:{_PERSON}|{_ARTICLE}(?:pessoa|gente|operador|supervisora?|gerente|responsavel))"
_WANT = r"(?:quero|queria|preciso|prefiro|gostaria|desejo|exijo|posso)(?: de)?"
_TALK = r"(?:falar?|conversar) com"
_ENDING = (
    r"(?: (?:por favor|por gentileza|agora|ja|logo|urgente|ai|aqui|human[oa]|real|de verdade"
    r"|de voces|obrigado))*$"
)
_REQUEST = re.compile(
    rf"(?:^|(?<!nao )(?<!nem )(?<!se )(?<!se eu )\b(?={_WANT} {_TALK}))"
    r"(?:(?:oi|ola|bom dia|boa tarde|boa noite|por favor|eu|so) )*(?:"
    rf"(?:{_WANT} )?{_TALK} (?!a gente){_STAFF}"
    rf"|(?:{_WANT} |chama |cade )?(?!alguem$){_PERSON}"
    rf"|(?:pode )?(?:me )?(?:passa|passe|transfere|transfira|encaminha)r? para {_STAFF}"
    rf"){_ENDING}"
)
_TITLE = re.compile(r"(?:[oa] )?\w+")
_NAMED = phrases(rf"{_STAFF}|ninguem")
_PAUSE = re.compile(r"[.!?;,]+(?:\s|$)|\n")


def asks_for_person(text: str) -> bool:
    """Whether the text, or one of its clauses, is nothing but such a request."""
    clauses = [plain for part in _PAUSE.split(text) if (plain := standardise(part))]
    # After a name and a comma, a bare "atendente" is a job title.
    if len(set(clauses)) > 1:
        clauses = [clause for clause in clauses if not _TITLE.fullmatch(clause)]
    return any(map(_REQUEST.search, clauses))


def names_a_person(text: str) -> bool:
    return bool(_NAMED.search(standardise(text)))

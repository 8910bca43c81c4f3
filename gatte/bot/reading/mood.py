"""Whether words ask for something outright, or only wonder about it, suppose it or refuse it."""

import re
from enum import StrEnum, auto

from gatte.bot.reading.spelling import standardise


class Mood(StrEnum):
    PLAIN = auto()
    QUESTION = auto()
    CONDITION = auto()
    NEGATION = auto()


# A mark inside a web address asks nothing.
_MARK = re.compile(r"\?(?!\w+=)")
_PAUSE = re.compile(r"(?<=[.!?;,:])\s|\n")
_OPENING = (
    r"(?:(?:oi|ola|opa|bom dia|boa tarde|boa noite|por favor|por gentileza|e|mas|entao|ai|eu) )*"
)
_ASKING = re.compile(
    rf"^{_OPENING}(?:"
    r"(?:(?:a|ate|com|de|desde|em|para|por) )?(?:qual|quais|quant[oa]s?|quem|a?onde|cade)\b"
    r"|como\b(?! (?:\w+[ai]do|sempre|(?:eu )?(?:te )?(?:disse|falei)|nao)\b)"
    r"|(?:o|por|para|em|ate|com) que\b(?!.* e que (?!eu|fa[cz]|func))|que (?:horas?|dia|tipo)\b"
    r"|porque (?:voces?|precisa|tenho|nao)\b"
    r"|quando (?:e|sera|vai|vao|vence|chega|sai|fica|comeca|posso|devo|voces?)\b"
    r"|(?:sera|tem como|tem jeito|da para|e possivel|seria possivel|posso|devo|existe)\b"
    r"|voces (?:tem|sao|fazem|\w+[ae]m(?<!ram))\b"
    r")|\b(?:queria|quero|gostaria de|preciso) (?:saber|entender)\b|\bcomo (?:eu )?faco\b"
)
# A request in the shape of a question. "Como" and "posso" ask whether, or how, it could be done.
_POLITE = re.compile(
    rf"^{_OPENING}(?:sera que )?(?:voces? |alguem )?(?:me )?(?:"
    r"(?:podem?|poderiam?|podia|podemos|conseguem?|da para|tem como|(?:e|seria) possivel|vamos"
    r"|bora) (?:por favor )?(?:me |nos )?(?!dizer|informar|explicar|saber)\w+[aei]r\b"
    r"|(?:quero|queria|gostaria)\b(?! (?:de )?(?:saber|entender))"
    r"|(?:abre|agenda|marca|remarca|desmarca|cancela|chama|passa|manda|transfere|muda)\b)"
)
_SOME_DAY = re.compile(r"\b(?:depois|futuramente|no futuro|um dia|a qualquer \w+|quando quiser)$")
_SUPPOSING = re.compile(
    r"(?<!saber )(?<!ver )(?<!ve )(?<!sei )(?<!como )(?<!verificar )(?<!confirmar )(?<!sabe )"
    r"\bse (?!possivel|(?:for|fosse) possivel|(?:voces? )?puder|nao for incomodo)"
    r"(?:eu|nao|voces?|ninguem|isso|[oa] |por acaso|for\b|\w+(?:[aei]r|[aei]rem|sse)\b)"
    r"|(?<!meu )(?<!o )(?<!sse )(?<!ste )(?<!m )\bcaso (?:eu|nao|contrario|\w+[ae]m?)\b"
    r"|\b(?:senao|talvez|qualquer coisa|em caso de|pensando em)\b|\bou (?:eu )?(?:vou|entro)\b"
)
# "Não quero mais" gives something up, "não vou poder" excuses, and refusing a robot asks for more.
_REFUSING = re.compile(
    r"\b(?:nao|nem) (?:quero|queria|desejo|pretendo|precis[oa]|vou|vamos|pedi|e para|era para"
    r"|estou (?:querendo|pedindo)|faco questao|tenho interesse(?! em (?:continuar|manter)))\b"
    r"(?! (?:mais(?! (?:cancelar|desmarcar|remarcar|abrir|reclamar))|poder|conseguir|renovar"
    r"|continuar|esperar)\b)(?!.*\b(?:robo|bot|maquina|automatic[oa]|menu|quero|so)\b)"
    r"|^(?:por favor |mas |entao )?nao (?:me )?"
    r"(?:cancel|(?:des|re)mar(?:c|qu)|transf[ei]r|cham|agend)[ae]m?\b"
    r"|^(?:quero|precisa)\b.* nao$"
)


def is_question(text: str) -> bool:
    """Whether any part of a text asks something, with or without the mark."""
    parts = (standardise(part) for part in _PAUSE.split(text))
    return bool(_MARK.search(text)) or any(map(_ASKING.search, parts))


def is_condition(text: str) -> bool:
    return bool(_SUPPOSING.search(standardise(text)))


def of(text: str) -> Mood:
    """The mood of one clause."""
    parts = {part: standardise(part) for part in _PAUSE.split(text)}
    if any(map(_REFUSING.search, parts.values())):
        return Mood.NEGATION
    if is_condition(text):
        return Mood.CONDITION
    asked = [plain for part, plain in parts.items() if is_question(part)]
    polite = all(_POLITE.search(plain) and not _SOME_DAY.search(plain) for plain in asked)
    return Mood.PLAIN if polite else Mood.QUESTION

"""Telling a question from an answer, with or without its question mark."""

import re

from balcao.core.rules.text import fold
from gatte.rules.answers.chat import GREETING, phrases, plain

_MARK = re.compile(r"\?(?![a-z0-9_]{1,30}=)")
_CLAUSE_BREAK = re.compile(r"[.,;!\n]")
_OPENING = re.compile(
    rf"(?:(?:{GREETING}|e|mas|ah|entao|antes|disso|so|ei|por favor|ok|sim|desculpa) ){{0,6}}"
    r"(?:qual|quais|quant[oa]s?|cade|sera que|o que(?! (?:acontece|aconteceu|ocorre) (?:e|foi) )"
    r"|(?:para|por) que|porque (?:voces?|precisa|o|a|nao)|(?:a|de |para )?onde|que (?:horas?|dia)"
    r"|(?:ate )?quando (?:e|vai|vao|voces?|sera|fica|posso|vence|abre|fecha|chega|sai|volta)"
    r"|quem (?:e|sao|vai|esta|faz|atende|fala|pode)"
    r"|como (?:e|que|faco|faz|fazer|funciona\w*|posso|assim|esta|fica|consigo|vai|eu faco"
    r"|eu posso|\w+[aei]r|emito|cancelo|acesso|instalo|renovo|contrato|pago|troco|mudo|vejo)"
    r"|voces? (?:tem|sao|e|faz|fazem|pode|podem|sabe|aceita|atende|vende|\w+[ae]m)"
    r"|tem (?:como|desconto|plano|teste|fidelidade|multa|custo|taxa|suporte|integracao|app)"
    r"|da para|e (?:possivel|gratis|gratuito|pago|obrigatorio)|posso (?!sim\b)\w+[aei]r"
    r"|(?:aceita|atende)m? \w+|(?:funciona|integra|roda) (?:com|no|em|sem|offline))\b"
)
_ASKING = phrases(
    r"(?:queria|quero|gostaria de|preciso) saber|(?:uma|minha) (?:duvida|pergunta)"
    r"|(?:pode|poderia|sabe) me (?:dizer|informar|explicar)|me (?:diz|explica)"
    r"|quanto (?:custa|e|fica|sai|tempo)|como funciona|qual (?:e )?o (?:valor|preco|prazo|horario)"
)


def is_question(text: str) -> bool:
    if _MARK.search(fold(text)) or _ASKING.search(plain(text)):
        return True
    return any(_OPENING.match(plain(clause)) for clause in _CLAUSE_BREAK.split(text))

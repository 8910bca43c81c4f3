"""Telling the greeting or away message of the company's phone from a person's words.

No provider marks them. In doubt it is a person, since that puts the chat in the queue.
"""

import re
from datetime import timedelta

from balcao.core.text.normalising import fold

# The phone sends one as soon as the customer's message reaches it.
PROMPTLY = timedelta(seconds=20)
# People greet many customers with the same few words.
SHORTEST_STOCK_TEXT = 30

_SAYS_SO = re.compile(
    r"(mensagem|resposta) automatica|nao estamos disponiveis|estamos (ausentes|indisponiveis)"
    r"|fora do (nosso )?(horario|expediente)"
    r"|(responderemos|retornaremos|atenderemos)\b.{0,40}\b(breve|assim que|instantes|possivel)"
    r"|(em breve|em instantes|assim que possivel)\b.{0,40}\b(respond|retorn|atend)\w*(emos|ra|do)\b"
    r"|auto(matic|mated)?[ -]reply|we.re (currently )?unavailable|as soon as (possible|we)"
)
_GREETS = re.compile(
    r"bem[ -]?vind|\bagradece(mos)?\b|obrigad\S+ (por entrar em|pel[oa]( seu| sua)?) "
    r"(contato|mensagem)|como podemos (te |lhe )?ajud|recebemos (a )?sua mensagem"
    r"|horario de (atendimento|funcionamento)|estamos fechados|thank(s| you) for (contact|your)"
)
_INTRODUCES = re.compile(r"\b(aqui (quem fala )?e [oa]|meu nome e|me chamo|sou [oa]) ")


def is_automatic(text: str, *, is_prompt: bool, is_stock: bool) -> bool:
    """`is_stock` says that the phone has sent the same text to another customer."""
    said = fold(text)
    if is_prompt and is_stock and len(said) >= SHORTEST_STOCK_TEXT:
        return True
    if _INTRODUCES.search(said):
        return False
    return bool(_SAYS_SO.search(said) or (is_prompt and _GREETS.search(said)))

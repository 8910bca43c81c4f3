"""The words in which people ask for no more campaigns, or for them again."""

import re
from enum import IntEnum

from balcao.core.text.phrases import either, phrases
from gatte.bot.reading.spelling import standardise


class Refusal(IntEnum):
    """By how little it needs a campaign to be understood."""

    NONE = 0
    # "chega": only as the very answer to one.
    CURT = 1
    # "quero sair", "pode parar de enviar": only with one in sight.
    PLAIN = 2
    # "sair", "parar": also as a conversation's first message, when there is nothing else to leave.
    KEYWORD = 3
    # "para de me mandar mensagem", "me tira da lista": also whenever nothing is under way.
    STATED = 4
    # "não quero receber promoções": anywhere.
    NAMED = 5


_PARTS = {
    # In the singular, "a promoção" is one offer and not all of them.
    "ads": either(
        r"""promocoes|promos|propagandas?|ofertas|campanhas|anuncios|publicidade|marketing|spam
        divulgac\w+|novidades|disparos|promotions|(?<!\ba )(?<!essa )(?<!esta )promocao"""
    ),
    "messages": r"mensage(?:m|ns)|msgs|avisos|lembretes|notificac\w+|isso|isto|nada|coisas?",
    "many": r"mensagens|msgs|avisos|lembretes",
    "unwanted": either(
        r"""nao (?:quero|queria|queremos|desejo|gostaria|autorizo|autorizei|aceito|pedi|precisa)
        nao tenho (?:mais )?interesse|(?:prefiro|quero|desejo|gostaria de) nao"""
    ),
    "sending": r"(?:de |em |para |ficar |que (?:voces )?)?(?:me |nos )?(?:mand|envi|receb)\w+",
    "sends": r"(?:me |nos )?(?:mand|envi)(?:[ae]m?|ar)",
    "stop": r"par(?:a|e|em|ar)|chega|deixar|(?:cancel|desativ)(?:a|e|em|ar)|suspend\w+",
    "drop": r"(?:tir|retir|apag|delet)(?:a|e|em|ar)|(?:remov|exclu)(?:a|e|i|am|er|ir)",
    "phone": r"numero|contato|telefone|whats\w*|zap",
    "that": r"d[aeo]|d?es[st][ae]|d[aeo] (?:sua|seu)",
    "these": r"(?:(?:de|com|d?[ao]s?|d?es[st][ae]s?|suas|mais|nenhuma?|tipo|tant[ao]s?|envio) )*",
    # An order has no subject: "o sistema não manda mensagem" is a problem.
    "start": r"(?:^|interesse |nao quero |sair )(?:(?:e|entao|voces|podem?|podia|poderiam?|quero|"
    r"queria|desejo|gostaria de|como(?: faco para)?|para|da para|tem como|so) )*",
    # And nothing else follows: not "mensagens de erro", nor "isso por e-mail".
    "end": r"(?: (?:mais|nao|nenhuma?|aqui|de voces|daqui|dai|(?:para|n?es[st]e|no|por|pelo) "
    r"(?:mim|es[st]e numero|numero|meu \w+|whats\w*|zap|aqui)))*$",
}
_POLITE = phrases(
    """por favor|por gentileza|favor|(?:muito )?obrigado|valeu|grat[oa]|oi|ola|bom dia|boa tarde
    boa noite|ok|agora|ja (?:falei|disse|pedi)(?: que| para)?|ja|eu|desculp[ae]|pessoal|moc[oa]
    viu|hein|esta bom|urgente|imediatamente|please"""
)
_NAMED = phrases(
    r"""<unwanted> (?:mais )?<sending> <these><ads>|<unwanted> <these><ads><end>
    <start><stop> (?:de (?:ficar )?<sending> )?<these>(?:mensagens de )?<ads><end>
    <start>nao <sends> <these><ads><end>|^stop <ads>$|unsubscribe|^opt ?out$
    <start>(?:me <drop>|sair) (?:<that> lista de|das) (?:<ads>|transmissao|envios?|<many>)<end>""",
    **_PARTS,
)
_PLAIN = phrases(
    r"""<start>(?:sair|parar|me <drop>|(?:me )?de?scadastr\w+|(?:me )?desinscrev\w+)(?: disso)?<end>
    ^(?:sai|saia|pare|parem|stop|remover|remova|excluir|bloquear|bloqueia)$
    <start>cancel\w+ ~ (?:recebimento|envios?)<end>|^sem mais <many>$
    <unwanted> (?:mais )?<sending>(?: <these><messages>)?<end>
    <unwanted> (?:mais|es[st]as|suas) <these>(?:<many>|mensagem|contatos?)<end>
    <unwanted> (?:mais )?ser (?:mais )?(?:contatad|incomodad|perturbad)\w+
    <start><stop> de (?:ficar )?<sending>(?: <these><messages>)?<end>
    <start><stop> (?:de (?:me |nos )?(?:encher|perturbar|incomodar|importunar)|<these><many><end>)
    <start>(?:nao|nunca mais) <sends>(?: <these><messages>)?<end>
    nao (?:me|nos) (?:procure|chame|incomode|perturbe|escreva|contate)m? mais
    nao entrem? mais em contato|me (?:deixa|deixe|deixem) em paz|^me esquec[ae]m?$
    (?:me <drop>|<drop> (?:o )?meu \w+|sair|de?scadastr\w+) <that> (?:lista|base|grupo)<end>
    (?:<drop>|de?scadastr\w+) (?:o )?meu <phone>(?: <that> (?:cadastro|sistema|agenda))?<end>""",
    **_PARTS,
)
_KEYWORD = phrases("^(?:sair|parar|stop)$")
# In the person's own voice: "não envia mensagens" alone may be about a system.
_STATED = phrases(
    r"""(?:me|nos|quero|queremos|desejo|parem|mandem|enviem) .*(?:mensage(?:m|ns)|msgs)
    lista|de?scadastr\w+|desinscrev\w+"""
)
# Of any other message, these could be about a system, an order or a bill.
_LOOSE = phrases(
    r"""<unwanted> (?:mais )?(?:<sending> )?<these><messages> <whose>$
    <start>(?:<stop> de (?:ficar )?<sending>|nao <sends>) <these><messages> <whose>$
    <start><stop> de (?:ficar )?(?:me|nos) <sends> (?:es[st][ae]s?|tant[ao]s?) \w+<end>
    <start>(?:<drop>|bloque\w+) (?:o |es[st]e )?<phone><end>
    (?:exclusao|remocao|retirada) d[eo] meu (?:<phone>|nome)(?: <that> (?:lista|base))?<end>
    ^(?:respond\w+|digit\w+|opcao) (?:sair|parar)$""",
    **_PARTS,
    whose=r"(?:d[ao]s?|d?es[st][ae]|d[aeo] (?:sua|seu)|sobre)(?: \w+){1,4}",
)
_CURT = phrases(
    r"""^(?:para|chega|basta|siar|sai fora|nao quero mais(?: nada)?|(?:isso e |e |que )?spam)$
    ^(?:para|pare|parem|chega) (?:com isso|disso)$|^(?:quero )?cancel\w+ (?:a |minha )?inscricao$
    ^vou (?:te )?(?:bloquear|denunciar)(?: voces| es[st]e numero)?$"""
)
# "não quero sair da lista", "não parem de mandar".
_TAKEN_BACK = phrases(
    r"^(?:nao|nunca) (?:quero |precisa |vou )?(?:me )?(?:sair$|sair d|<stop>|<drop>|de?scadastr\w+)"
    r"\w*|^(?:quero )?(?:sair|parar) nao$",
    **_PARTS,
)
_AGAIN = phrases(
    r"""<start>voltar a receber(?: <these>(?:<ads>|<messages>))?<end>
    <start>volt(?:ar|a|e|em) a <sends>(?: <these>(?:<ads>|<messages>))?<end>
    ^quero receber <these><ads>(?: de novo| novamente)?<end>|^(?:retomar|resume) <ads>$""",
    **_PARTS,
)
_CONTRACT = phrases("plano|contrato|assinatura|servicos?|matricula|mensalidade")
_CLAUSES = re.compile(r"[\n.,;!?]+| e (?=n[aã]o|me |par)|\b(?:mas|porque|pq|pois)\b", re.IGNORECASE)
_TO_GET_NO_MORE = re.compile(
    r"^(?:nao (?:quiser |queira |desej\w+ )?(?:mais )?|deixar de )receber.*"
)


def refusal(text: str) -> Refusal:
    clauses = _clauses(text)
    meant = [each for each in clauses if not _TAKEN_BACK.search(each)]
    if any(map(_NAMED.search, meant)):
        return Refusal.NAMED
    if plain := [each for each in meant if _PLAIN.search(each)]:
        if any(map(_STATED.search, plain)):
            return Refusal.STATED
        return Refusal.KEYWORD if all(map(_KEYWORD.search, clauses)) else Refusal.PLAIN
    is_curt = any(map(_LOOSE.search, meant)) or (clauses and all(map(_CURT.search, clauses)))
    return Refusal.CURT if is_curt else Refusal.NONE


def names_a_contract(text: str) -> bool:
    """Whether "sair" may also be about what they pay for."""
    return bool(_CONTRACT.search(standardise(text)))


def as_request(purpose: str) -> str:
    """What a campaign says that a keyword is for, as the person would ask for it."""
    return _TO_GET_NO_MORE.sub("nao quero receber", purpose)


def asks_again(text: str) -> bool:
    return any(_AGAIN.search(each) and not each.startswith("nao") for each in _clauses(text))


def _clauses(text: str) -> list[str]:
    bare = (" ".join(_POLITE.sub("", standardise(each)).split()) for each in _CLAUSES.split(text))
    return [each for each in bare if each]

"""Messages that steer the conversation instead of answering it."""

import re
from enum import StrEnum

from gatte.rules.answers.chat import GREETING, phrases, plain, vocabulary, without


class Command(StrEnum):
    CANCEL = "cancel"
    BACK = "back"
    MENU = "menu"


class DemoChange(StrEnum):
    MOVE = "move"
    CANCEL = "cancel"


_POLITE = phrases(rf"{GREETING}|por favor|por gentileza|obrigado|valeu|na verdade")
_FILLERS = vocabulary(
    "eu quero queria gostaria preciso pode podemos vamos vou de o a ao ai ah ok entao agora so me "
    "melhor favor um uma la no as"
)
_COMMANDS = {
    Command.MENU: re.compile(
        r"(?:(?:voltar?|ir|ver|mostrar?|abrir|abre|mandar?|retornar) )?(?:para )?"
        r"(?:menu|meni|mneu|inicio|comeco|opcoes)(?: principal| inicial| opcoes)?"
        r"(?: novo| novamente)?|recomecar|reiniciar|comecar (?:novo|do zero)"
    ),
    Command.CANCEL: re.compile(
        r"(?:nao )?(?:cancela|cancele)(?: isso| tudo)?"
        r"|(?:cancelar|cancelo|sair|parar|pare|encerrar?|desist(?:o|i|ir)|esquec[ae]|abortar)"
        r"(?: isso| tudo| disso| daqui| atendimento| cadastro| conversa| operacao)?"
        r"|deixa (?:para|quieto|para depois)|nao (?:mais|continuar|precisa mais)"
    ),
    Command.BACK: re.compile(
        r"(?:voltar?|volte|vortar|votlar|retornar)(?: para)?(?: atras| passo| etapa| pergunta)?"
        r"(?: anterior)?|(?:passo |etapa |pergunta )?anterior"
    ),
}

_MEETING = (
    r"(?:demo|demos|demon?s?tra[cs]ao|reuniao|apresentacao|agendamento|call|visita"
    r"|horario (?:marcado|agendado|que marquei)|meu horario)"
)
_BETWEEN = (
    r"(?:(?:a|o|as|minha|meu|nossa|nosso|essa|esta|aquela|da|de|dia|data|hora|horario|e) ){0,5}"
)
_LATER = r"(?: \w+){0,10}?"
_CHANGE = r"(?:(?:mud|alter|adi|adiant|antecip)(?:ar|a|e)|trocar?|troque|mover|transferir)"
_CANCEL = r"(?:cancel(?:ar|a|e|em|amento)|desist(?:ir|i|o))"
# A verb with no object of its own points back at the meeting: "a demo de amanhã, pode cancelar".
_NO_OTHER_OBJECT = r"(?! (?:o|a|os|as|um|uma|meu|minha|de|do|da) (?!dia\b|data\b|hora))"
_RESCHEDULE = r"(?:remarc(?:ar|a|acao)|remarque|reagend(?:ar|a|e|amento))"
_UNSCHEDULE = r"(?:desmarc(?:ar|a)|desmarque|desagendar)"
_ITS_OBJECT = (
    rf"(?= {_BETWEEN}{_MEETING}\b|$| (?:para|por favor|ela|isso|ai|hoje|amanha|porque)\b"
    r"| (?:o|a) (?:dia|data|horario)\b)"
)
_MOVE = phrases(
    rf"{_RESCHEDULE}{_ITS_OBJECT}|{_CHANGE} {_BETWEEN}{_MEETING}"
    rf"|(?:passar?|jogar?) {_BETWEEN}{_MEETING}{_LATER} para"
    rf"|{_MEETING}{_LATER} {_CHANGE}{_NO_OTHER_OBJECT}"
    rf"|{_MEETING}{_LATER} (?:para|em) outr[oa] (?:dia|data|hora\w*)"
)
_DROP = phrases(
    rf"{_UNSCHEDULE}{_ITS_OBJECT}|{_CANCEL} {_BETWEEN}{_MEETING}"
    rf"|{_MEETING}{_LATER} {_CANCEL}{_NO_OTHER_OBJECT}"
    rf"|nao (?:quero|preciso|vou querer) mais (?:fazer )?{_BETWEEN}{_MEETING}"
)
_CANNOT_ATTEND = phrases(
    r"nao (?:vou|vamos|poderei|posso|consigo)(?: mais| poder| conseguir){0,2}"
    rf"(?: ir| participar| comparecer| estar| fazer)? (?:na|a|da|para a|no) (?:nossa )?{_MEETING}"
)
_DISCLAIMED = phrases(
    rf"nao (?:(?:quero|precisa|preciso|vou|e para) )?"
    rf"(?:{_CANCEL}|{_RESCHEDULE}|{_UNSCHEDULE}|{_CHANGE})"
)
_BOOK_ANOTHER = phrases(
    r"(?:marcar|agendar) (?:outr[oa]|para|de novo)|outr[oa] (?:dia|data|horario)"
)
_TICKET = r"(?:(?:esse|este|meu) )?(?:chamado|ticket)"
_GIVING_UP = re.compile(
    rf"(?:(?:cancela|cancelar|cancele|desisti|desistir|esquece)(?: da abertura)?(?: do)? {_TICKET}"
    rf"|nao (?:precisa )?(?:mais )?(?:(?:abrir|do) )?{_TICKET}(?: mais| nao)?"
    r"|ja (?:resolvi|resolveu|resolvemos|consegui|funcionou|voltou)(?: aqui)?"
    r"|(?:ja )?(?:consegui resolver|voltou funcionar)(?: aqui)?"
    r"|deixa(?: para)?|cancelar?|nao precisa mais| )+"
)
_TICKET_CHANGE = phrases(
    r"(?:cancel(?:ar|a|e)|fech(?:ar|a|e)|encerr(?:ar|a|e)|reabr(?:ir|e|a)) "
    r"(?:(?:o|meu|esse|este|aquele) ){0,2}(?:chamado|ticket|protocolo)"
)


def command(text: str) -> Command | None:
    """The command that a message is. One that merely holds the word is none."""
    said = without(_POLITE.sub("", plain(text)), _FILLERS)
    # "não, cancela" is a command, and "não cancela" is its opposite or a fault.
    if said.startswith("nao cancel") and not re.search(r"[,.!]\s?cancel", text, re.IGNORECASE):
        return None
    return next((found for found, form in _COMMANDS.items() if form.fullmatch(said)), None)


def drops_ticket(text: str) -> bool:
    """Whether a message says only that the ticket being opened is no longer wanted."""
    return bool(_GIVING_UP.fullmatch(without(_POLITE.sub("", plain(text)), _FILLERS)))


def changes_ticket(text: str) -> bool:
    """Whether a message asks to cancel, close or reopen a ticket, which only staff can do."""
    return bool(_TICKET_CHANGE.search(plain(text)))


def demo_change(text: str) -> DemoChange | None:
    """What a message asks of a booked demo. Who cannot attend is offered another time."""
    # The comma in "não, cancela a demo" keeps the "não" from negating the verb.
    clauses = (_DISCLAIMED.sub("", plain(clause)) for clause in re.split(r"[,.;!?\n]", text))
    said = " ".join(" ".join(clauses).split())
    if _MOVE.search(said):
        return DemoChange.MOVE
    if _DROP.search(said):
        return DemoChange.MOVE if _BOOK_ANOTHER.search(said) else DemoChange.CANCEL
    return DemoChange.MOVE if _CANNOT_ATTEND.search(said) else None

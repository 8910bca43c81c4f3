"""Requests for a person in no set phrase: a word for one, with a sign of wanting it nearby.

The same surroundings show when the word is only a mention, which holds the classifier back.
"""

import re
from collections.abc import Iterator

from gatte.rules.people import DEPARTMENT, HUMAN, NAME, ROBOT, ROLE, SOMEBODY, STAFF
from gatte.rules.phrasing import WANT, any_of, phrases, words_before

# How many words on each side of the person count as nearby.
REACH = 6

_PERSON = re.compile(
    rf"\b(?:(?P<anybody>{SOMEBODY}|(?<=\ba )pessoa"
    rf"|(?:(?<=\bum )|(?<=\buma )|(?<=algum )|(?<=alguma )|(?<=\b[ts]eu ))(?:{ROLE}|{STAFF}))"
    rf"|{ROLE}|{DEPARTMENT}|{NAME}|tecnic[oa]|moc[oa]|rapaz)\b"
)
_REACHING = any_of("""
    falar conversar retomar dialogar tratar (?:direto|diretamente|pessoalmente)_com
    transf[ei]r[aei]r? me_(?:pass|encaminh|direcion|conect|jog|bot|po)[ae]r? cade cham[ae]r?(?!_de)
    chamando em_contato me_(?:atender|retornar|chamar|responder|procurar) assum[aei]r?
    me_dar?_(?:um_retorno|um_alo|atencao) disponive\\w+ online se_encontra n(?:a|essa)_conversa
    ramal (?:caso|coisa|assunto)_para
""")
_SEEKS_ANYONE = phrases(_REACHING)
_SEEKS_ANYBODY = phrases(
    _REACHING,
    # "alguém pra pintar a loja" is wanted for something else.
    any_of("""
        arrum[ae]r? arranj[ae]r? manda bota poe pular chego acion[ae]r? aguardar esperar precisar
        me_(?:ajud|atend|respond|explic|orient|ensin|acud|socorr)(?:a|e|[aei]r|[ae]sse) responde
        ligar ligue duvida por_favor por_gentileza por_caridade pelo_amor urgente melhor acudir
        (?:tem|tiver|haveria|ha|teria)_(?:\\w+_){1,2}(?:ai|que_possa) ir_para so_(?:com|uma?)
    """),
)
# Wanting counts just before the person, unless for a job: "preciso de alguém pra pintar a loja".
_WANTED = re.compile(rf"\b{WANT} (?:(?:de|que|e|so|muito|mesmo|ver|isso|com|uma?|algum|alguma) )*$")
_FOR_A_JOB = re.compile(
    r" (?:para (?!me |ir me |falar|conversar|atender|tirar|resolver|ajudar)|d[oa] sistema)"
)
_SHOP_TALK = phrases(
    any_of("""
        cadastr\\w+ login loga\\w* senhas? permiss\\w+ comiss\\w+ usuarios? comandas? mesas? perfil
        relatorios? descontos? cupom sangria turno vagas? curriculo modulos? aprov[ea]r?
        autoriz[ea]r? limitar liberar desativar demitir adicionar incluir excluir remover bloque\\w+
        treinar contratar planos? inclus[oa] horarios? horas email cliente?s? fregues comercial
        vendas? vendedora? representante_me demonstr\\w+ demo mostrando garcom tela rua avenida ltda
        fisica juridica integra\\w* chamados? ticket usam? (?:no|do)_(?:caixa|balcao) gorjeta
        estoque sabado cursos? treinamento presencial visita
    """)
)
_PAST = r"(?:(?!meu|seu|teu|sou|estou|vou|dou)\w{2,}(?:ou|eu|iu|aram|eram)|disse|veio|fez|foi|deu)"
_TOLD_OF_BEFORE = re.compile(
    r"\b(?:(?:meus?|minhas?|noss[oa]s?|cada|tenho uma?|quant[oa]s|sou(?: [oa])?|\d+|duas|dois|tres)"
    r"|(?:vou|vamos|tenho que|(?!sei |cansei )\w{2,}ei|encaminhei|obrigado|agradece|cancela|esquece"
    r"|dispenso|desisti d[oe]|deixa para la|sem)(?: \w+){0,3}"
    r"|(?:nao|nem) (?:\w+ )?(?:quero|precis\w+|pedi\w*|necess\w+|cham\w+|transf\w+"
    r"|passa)(?: \w+){0,4}"
    r"|me chamo|cham[ae]r? de|(?:estava|tava) falando com(?: \w+)?|(?:voce )?e (?:uma?|robo ou)"
    r"|ou(?: e)?(?: uma?)?) $"
)
_TOLD_OF_AFTER = re.compile(
    rf" (?:(?:(?:ja|me|nos|de ontem|de voces|do suporte) )*{_PAST}|nao|ou(?! nao)|sabe "
    rf"(?:o|a|qual|quem|onde)|nov[oa]|daqui|antes|primeiro"
    r"|d[oa] (?:minha|meu|loja|banco|conta|internet|operadora)|esta (?:sem|de|com)"
    r"|consegu?[ie]\w* (?!me))\b"
)
_TOPIC = phrases(
    _PERSON.pattern,
    ROBOT,
    STAFF,
    HUMAN,
    r"atend(?:e|er|id[oa])|fal[ao]r?|falando|convers\w+|transf\w+|cham[ae]r? "
    r"(?:outr[oa]|el[ea]s?|quem)|cade el[ea]|lig(?:a|ar|arem|uem?|ad\w+|acao)",
    r"telefon\w+|voz|quem|ai|outr[oa]|automatico|cade voces|computador|contigo|passa para|ao vivo"
    r"|retorno",
)


def _is_told_of(found: re.Match[str]) -> bool:
    before = " ".join(found.string[max(0, found.start() - 80) : found.start()].split()[-REACH:])
    return bool(
        _TOLD_OF_BEFORE.search(f"{before} ")
        or _TOLD_OF_AFTER.match(found.string, found.end())
        or _SHOP_TALK.search(_surroundings(found))
    )


def _surroundings(found: re.Match[str]) -> str:
    before = found.string[max(0, found.start() - 80) : found.start()].split()[-REACH:]
    after = found.string[found.end() : found.end() + 80].split()[:REACH]
    return " ".join([*before, found[0], *after])


def _is_sought(found: re.Match[str]) -> bool:
    if not found["anybody"]:
        return bool(_SEEKS_ANYONE.search(_surroundings(found)))
    # "preciso de um técnico" opens a ticket.
    wanted = _WANTED.search(words_before(found)) and not found[0].startswith("tecnic")
    if wanted and not _FOR_A_JOB.match(found.string, found.end()):
        return True
    return bool(_SEEKS_ANYBODY.search(_surroundings(found)))


def _people(clauses: list[str]) -> Iterator[re.Match[str]]:
    for clause in clauses:
        yield from _PERSON.finditer(clause)


def seeks_a_person(clauses: list[str]) -> bool:
    """Whether a person is named beside a sign of wanting one, and not in talk about the shop."""
    return any(_is_sought(found) and not _is_told_of(found) for found in _people(clauses))


def only_tells_of_people(clauses: list[str]) -> bool:
    """Whether people are named, each of them in the past, in a refusal or in the shop's affairs."""
    told_of = [_is_told_of(found) for found in _people(clauses)]
    return bool(told_of) and all(told_of)


def touches_on_people(clauses: list[str]) -> bool:
    """Whether any word is about a person, the bot or talking."""
    return any(map(_TOPIC.search, clauses))

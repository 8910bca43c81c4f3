"""The plain requests to pause this conversation, and what takes a request back."""

import re

from balcao.core.text.phrases import either, phrases
from pachai.rules import voices
from pachai.rules.sentences import Hit, Sentence

_LATER = either(r"""
    depois(?: d[oa] \w+)?|amanha(?: cedo| de manha| a tarde)?|mais tarde|(?:n?uma |em )?outra hora
    (?:n?um |em |n)?outro (?:dia|momento)|(?:na )?(?:semana que vem|proxima(?: semana)?)|logo mais
    (?:na |no )?(?:segunda|terca|quarta|quinta|sexta|sabado|domingo)(?: feira)?
    (?:a|de) (?:noite|tarde)
    (?:daqui a?|em) ?(?:pouco|pouquinho|breve|(?:\w+ ){1,2}(?:min|minutos|horas?|dias))|ja ja
    (?:quando|assim que) (?:eu )?(?:voltar|puder|der|chegar|tiver|sair|terminar|acabar)(?: \w+){0,3}
    (?:no )?(?:mes que vem|(?:fim|final) d[aeo] (?:dia|tarde|semana|mes))|apos [oa] \w+|na volta
    (?:a|de) (?:noitinha|tardinha)|com a cabeca (?:mais )?(?:fresca|fria|descansada)
    n?uma proxima|so depois(?: d[oa] \w+)?
""")
_WHILE = either(r"""
    (?:um|uma|uns|umas|alguns|meia|dois|cinco|dez|quinze|vinte|\d+) (?:\w+ )?<unit>
""").replace(
    "<unit>",
    r"(?:pouco|\w+quinho|temp(?:o|inho)|instant\w+|moment\w+|min\w*|hor\w+|dias?|semanas?)",
)
_THE_TALK = r"(?:[ao] |ess[ae] |est[ae] )?(?:noss[ao] )?(?:conversa|papo|assunto|discussao|tema)"
# What may follow a request without giving its verb another object.
_TAIL = either(rf"""
    {_LATER}|(?:por )?(?:aqui|hoje|agora|enquanto|ora|favor)|ai|ja|entao|daqui|dai|rapid\w+|mesmo
    (?:por )?{_WHILE}|{_THE_TALK}|temporariamente|de manha|cedo|pra mim|nel[ae]|direito|infelizmente
    (?:com |n?[ao] |n?ess[ae] |d[ao] )?(?:noss[ao] )?(?:conversa|papo|assunto|discussao|chat|sessao)
    (?:com |sobre |n|d)?isso(?: tudo)?|com (?:mais )?calma|com voce|de onde (?:\w+ )?par\w+|ok
    beleza|esta
    viu|ne|pode ser|valeu|obrigad[oa]|k+|rs|pessoal|pachai|cara|mano|de novo|melhor|ate {_LATER}
    pra (?:eu )?(?:pensar|almocar|jantar|respirar|digerir|refletir|descansar)(?: tudo)?
    (?:pro|pra o|pra um) (?:almoco|cafe|cafezinho|jantar|lanche)
    pra (?:eu )?(?:falar|conversar|consultar|atender|buscar|resolver|ver|ir)(?: \w+){{0,4}}
    pra (?:eu )?(?:esfriar|arejar|espairecer|processar|assimilar|organizar as ideias)(?: \w+){{0,3}}
    (?:aqui|agora) pra \w+r(?: \w+){{0,4}}
""")
_ENDS = re.compile(
    rf"(?: {_TAIL}){{0,5}}(?:$| (?:,|que|porque|pois|e (?:ja|volt\w+|retom\w+|continu\w+|depois)"
    r"|e (?:a gente|amanha|seguir|te|amadurecer|pensar sozinh[oa])"
    r"|vou|preciso|tenho|estou|a gente|volto|chegou|me chamaram)(?!\w))"
)
_ONLY_TAIL = re.compile(rf"(?: (?:,|{_TAIL})){{0,4}}")
# After these, "até amanhã" gives a date.
_DEADLINE = phrases(r"prazo|entreg\w+|venc\w+|pag\w+|pront[oa]|vale|dura|promocao|aberto|esper\w+")
_WE = either(r"""
    vamos(?: ter que| precisar)?|(?:eu )?(?:vou(?: ter que| precisar)?|quero|queria|prefiro|posso)
    (?:eu )?(?:preciso|precisamos|gostaria|tenho que|temos que)(?: de)?|podemos|poderiamos|pode
    (?:a gente |voce )(?:pode|podia|poderia)|poderia|da pra(?: gente)?|melhor(?: a gente| eu)?
    que tal(?: a gente)?|deixa eu|hora de|se importa de|seria (?:bom|melhor)
    (?:tudo bem|se importa) se (?:a gente|eu)
""")
_PARTS = {
    "later": _LATER,
    "while": _WHILE,
    "talk": rf"{_THE_TALK}|isso(?: aqui| tudo)?",
    "we": _WE,
    "it": r"(?:n|d)?(?:isso|ess[ae]|aqui)|[ao]|nossa|conversa|papo|assunto|resto|restante"
    r"|pra|sobre|com|voce|calma|melhor|falar|conversar",
    "open": r"(?:^|(?<=, ))",
    "resume": r"continu(?:o|amos)|retom(?:o|amos)|volto|voltamos|seguimos|conversamos|terminamos"
    r"|(?:nos )?falamos|te (?:chamo|conto|respondo|falo|procuro)|prosseguimos|te retorno|eu retorno"
    r"|te (?:dou (?:um )?retorno|aviso)|falo com voce|a gente se ve"
    r"|a gente (?:se )?(?:continua|retoma|volta|segue|conversa|termina|fala)"
    r"|(?:volto|voltamos|a gente volta) a (?:falar|conversar)",
}
_REQUESTS = phrases(
    r"""
    <we> (?:so )?(?:pausar|parar(?! isso$)|interromper|suspender)
    <we> (?:so )?(?:dar um tempo|(?:dar |fazer )?uma? <break>)
    <we> (?:encerrar|ficar|ficando|parando|fechar|terminar) por (?:aqui|hoje)|<we> encerrar
    <we> (?:continuar|retomar|conversar|seguir|terminar|voltar|falar|deixar) (?:<it> ){0,4}?<later>
    <we> deixar (?:isso |a conversa )?em (?:standby|stand by|espera|pausa)
    (?:dormir|pensar) (?:com |n|sobre )?isso e <later> a gente ve
    <later> (?:eu |nos )?<resume>
    <resume> (?:(?:n|d)?isso |daqui |aqui |com voce |[ao] \w+ |pra ca )?<later>
    (?:paramos|ficamos|encerramos|paro|fico|encerro|chega|a gente para) por (?:aqui|hoje)
    por hoje (?:e so|chega|deu|ja deu|esta bom|e isso)|(?:ja deu|deu|e so|e isso) por hoje
    a gente se fala|(?:ja (?:ja )?(?:eu )?volto|volto (?:ja|logo))(?! n(?:isso|ess[ae]))
    (?:preciso|precisando) de (?:um tempo|uma pausa)
    (?:preciso|tenho que|vou ter que|vou precisar) (?:ir(?: embora| nessa| la)?|sair|desligar|<go>)
    vou (?:ali |la )?(?:nessa|indo|desligar|sair agora|me ausentar|<go>)
    me da um (?:tempo|tempinho|minuto|minutinho)
    (?:preciso|tenho que|vou) (?:entrar|sair|ir|correr) (?:\w+ ){1,2}reuniao
    <open>(?:deixa|deixemos) (?:isso |o resto |essa conversa )?pra <later>
    (?:pausa|pause|pausar|pausamos|pausando) (?:a|essa|esta|nossa|a nossa|o) (?:conversa|papo|chat)
    """.replace(
        "<break>", "(?:pausa|pausinha|pausada|parada|paradinha|intervalo|intervalinho|break|tempo)"
    ),
    go="almocar|jantar|dormir|deitar|me ausentar",
    **_PARTS,
)
# These are requests only where they open the sentence: "assiste, pausa, volta" describes a user.
_COMMANDS = phrases(r"""
    (?:(?:da|faz|faca|so) )?(?:uma )?(?:pausa|pausinha)|pause|pausar|pausemos|pausando|pausamos
    (?:pra|pare|paramos) (?:(?:por )?(?:aqui|ai)|um (?:pouco|pouquinho|minuto))|da um tempo
""")
_FAREWELLS = phrases(
    r"<open>(?:valeu |entao |obrigad[oa] )?(?:ate (?:<later>|mais|logo|ja|a proxima)|tchau|fui)",
    **_PARTS,
)
_FILLER = re.compile(
    r"(?:(?:,|ok|entao|bom|beleza|ei|opa|oi|olha|pera|ai|ah|por favor|pachai|agora|desculpa|foi mal"
    r"|cansei|esta|valeu|calma|espera|mas|so|cara|mano|chega|sim|certo) )*"
)
_DENIED = re.compile(
    r"\b(?:nao|nem|nunca|jamais|ninguem) "
    r"(?:(?!e |mas |entao |da |posso |consigo |tenho )\w+ ){0,2}$"
)
# A step in the product, a condition, or a habit.
_ELSEWHERE = phrases(r"""
    pensa|clica|aperta|digita|opcao|tela|recurso|funcao
    (?:se|quando|caso) (?!voce|der|puder|nao se|import|possivel)\w+ \w+
    (?:comeco|abro|acordo|trabalho|saio) (?:\w+ ){1,3}e(?= $)|detalhes?
    sempre|todo dia|toda (?:vez|hora|semana|noite)|as vezes|geralmente|normalmente|primeiro
    como(?! (?:ja )?esta )
    costumo|por exemplo|talvez|onde
""")
_SUBJECT = re.compile(
    r"\b(?:el[ea]s?|clientes?|usuari[oa]s?|alun[oa]s?|pessoas?|assinantes?|quem|app|sistema"
    r"|(?:o|os|as|meu|minha|cada) \w+|a (?!gente)\w+) (?:so |ja |tambem )?$"
)
WITHDRAWN = phrases(r"""
    brincadeira|mentira|mudei de ideia|pensando (?:bem|melhor)|ja voltei|voltei
    mas (?:antes|nao agora)|o (?:que importa|importante|foco) agora|agora o foco
    agora (?:quero|vamos) falar
    (?:vamos|quero|podemos|pode) (?:continuar|seguir)(?: agora)?(?= ,|$)|agora nao$|^(?:ainda )?nao$
    nao (?:precisa|quero|vamos) (?:pausar|parar)|nem pensar|de jeito nenhum|ainda nao$
""")


def find(sentence: Sentence) -> list[Hit]:
    hits = [
        *sentence.find(_REQUESTS),
        *(hit for hit in sentence.find(_COMMANDS) if _FILLER.fullmatch(hit.before)),
        *(hit for hit in sentence.find(_FAREWELLS) if _is_farewell(hit)),
    ]
    return [hit for hit in hits if _is_request(hit)]


def _is_farewell(hit: Hit) -> bool:
    return bool(_ONLY_TAIL.fullmatch(hit.after)) and not _DEADLINE.search(hit.before)


def _is_request(hit: Hit) -> bool:
    return bool(_ENDS.match(hit.after)) and not (
        voices.is_borrowed(hit)
        or _DENIED.search(hit.clause_before)
        or _ELSEWHERE.search(hit.before.rpartition(", mas ")[2])
        or (hit.text.startswith(("pod", "da ", "paus")) and _SUBJECT.search(hit.clause_before))
    )

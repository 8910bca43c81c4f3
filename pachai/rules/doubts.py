"""Why a sentence that sounds like a pause, a closing or a request may be none.

The classifier hears a subject well, and a speaker, a tense or a negation badly.
"""

from balcao.core.text.phrases import phrases
from pachai.rules.sentences import Sentence

# Someone else's words, a habit or an old story.
_TOLD = phrases(r"""
    diz|dizem|disse|disseram|dizendo|falou que|falam|fala que
    respond(?:e|em|eu)|escreve(?! ai)|pedem?
    pediu|avis(?:a|am|ou)|prometeu|acha que|acham|ach(?:ei|ava) que|parecia|clica|botao
    sempre|tod[oa] (?:dia|santo dia|vez|hora|semana|noite|manha|tarde|mes|ano|\w+ feira)|as vezes
    todos os \w+|geralmente|normalmente|costum\w+|vez(?:es)? por|por (?:dia|semana|mes)|de vez em
    ontem|anteontem|(?:ano|mes|semana|semestre) passad[oa]|em (?:19|20)\d\d|na epoca|naquela
    (?:ha|faz) (?:\w+ )?(?:anos?|meses|tempo)|(?:anos|meses|dias) atras|antigamente
""")
_CONDITION = phrases(
    r"""
    ^(?:e |mas |so )?<provided>(?! (?:eu )?<returning>)
    """,
    provided=r"se|caso(?! encerrado)|quando|assim que|depois que|antes de",
    returning=r"importa|voltar|der|puder|chegar|desocupar|sair|terminar|acabar|fosse|tivesse"
    r"|tiver(?! que)",
)

# A pause has a word of leaving, waiting, coming back, tiredness, or something that calls now.
LEAVING = phrases(r"""
    paus\w+|par(?:ar|o|amos|ada|armos)|interv\w+|break|interromp\w+|encerr\w+|suspend\w+|adiar
    depois|amanha|mais tarde|outr[oa] (?:hora|dia|momento|ocasiao)|proxim[oa]|logo|ja|ate|daqui|hoje
    segunda|terca|quarta|quinta|sexta|sabado|domingo|semana|feriado
    dias|noite|tarde|por (?:ora|aqui)
    volt\w+|retom\w+|retorn\w+|continu\w+|segu(?:e|ir|imos)|sigo|te \w+|tchau\w*|fui|agora|enquanto
    sair|saindo|saida|ir|indo|embora|nessa|correr|deslig\w+|ausent\w+|retirar|licenca|compromisso
    minut\w+|instant\w+|moment\w+|segund\w+|temp(?:o|inho)
    pouc?qu?inho|pouco|pera|esper\w+|aguard\w+
    (?:a)?guenta|segura|guarda|hora|horario|cheg\w+|cham\w+|lig\w+|toc\w+|bat\w+|reuniao|call|aqui
    cans\w+|sono|dormir|deitar|cama|descans\w+|cabeca|cerebro|respir\w+|ar|almoc\w+|jant\w+|cafe
    pensar|refletir|digerir|deixa|deixar|bateria|sinal|vai|vao|buscar|atender
""")
_THIRD_PERSON = phrases(r"^(?:[oa]s?(?! gente| resto)|el[ea]s?|cada)")
_SPEAKER = phrases(r"""
    eu|me|te|vou|vamos|estou|preciso|tenho|quero|posso|podemos|deixa|a gente|voce|aqui|ai|agora|ja
    \w+amos|\w+imos|volto|fui|continuo|sigo|falo|pera|espera|chegou|acordou|tocou|vai \w+r
    , (?:depois|ate|amanha|(?:so )?um)
""")
_STAYING = phrases(
    r"""
    voltei|^(?:\w+ , )?estou de volta|^(?:\w+ , )?onde|de onde \w+$|acabei de
    (?<!tarde )estou (?:aqui|livre|com tempo|te ouvindo)|^(?:pronto , )?cheguei(?= ,|$)
    nao (?:\w+ )?(?:quero|vou|vamos|precisa|preciso) (?:de )?(?:paus\w+|parar|sair|embora|deixar)
    (?:sem|nada de) (?:pausa|parar)
    (?<!nao )(?<!nao vou )(?:continuar|seguir|terminar) (?:agora|hoje)
    mas (?:\w+ ){0,2}(?:da (?:pra|tempo)|quero|vamos (?:seguir|continuar)|posso|pode)
    agora (?:posso|da)
    (?:ver|resolver|fechar|terminar) isso hoje|enquanto (?:a gente|eu|\w+o$)
    (?:vou|deixa eu|preciso|quero) (?:\w+ )?<telling>(?!.* (?:depois|amanha|mais tarde))
    ^(?:\w+ , )?(?:vamos|podemos|pode|quero) (?:comecar|continuar|retomar|seguir|voltar)(?: entao)?$
    (?:volto|voltando) a (?:dizer|repetir)|voltar um (?:passo|pouco)|pensar (?:alto|em voz alta)
    (?<!nao )(?<!so )tenho (?:mais )?(?:tempo|meia hora|\w+ minutos)|continuo aqui|por esperar
    (?:pode|vamos|quero) (?:seguir|seguindo|continuar)(?: a conversa)?$|, bora$|proxima pergunta
    ^\w+ , proxima$|qualquer coisa|talvez|outro dia (?:eu )?(?:fui|\w+ei|\w+ou)|^ate \w+ (?:eu|[oa])
    """,
    telling=r"explicar|contar|mostrar|descrever|listar|detalhar|corrigir|reformular|completar"
    r"|dar (?:um|outro|o) (?:exemplo|contexto)|ser sincer[oa]|perguntar uma",
)
# The questions that ask for something.
_MAY_WE = phrases(r"""
    pode|podemos|posso|poderia\w*|da pra|vamos|que tal|importa|tudo bem|problema|paramos|espera
    a gente \w+|\w+amos|\w+imos|pausa
""")
# What stops, waits or goes on is something other than this talk: "vou pausar os anúncios".
_OTHER_OBJECT = phrases(
    r"""
    <stopping> (?:com )?(?:[oa]s?|meus?|minhas?|ess[ae]s?|noss[oa]s?) (?!<talk>)\w+
    (?:parar|paro|paramos|parei) de (?!pensar|falar|conversar)\w+r|sair d(?:[oa]|ess[ae]) (?!<talk>)
    (?:tempo|pausa) (?:n[oa]s?|d[oa]s?) (?!<talk>)\w+|tempo de \w+
    deixar [oa]s? (?!<talk>)\w+ pra
    """,
    stopping=r"paus(?:ar|a|o|amos|ei)|parar|suspend\w+|interromp\w+|adi(?:ar|amos|ei|ou)|encerr\w+"
    r"|retom\w+|continu(?:ar|a|o|amos)|congel\w+|remarc\w+|termin(?:ar|a|amos)",
    talk=r"(?:noss[ao] )?(?:conversa|papo|assunto|discussao|tema|resto|chat|sessao|raciocinio"
    r"|noite|tarde|dia|expediente|cafe|almoco|falar|conversar|partir|gente)\b",
)

# A closing has a word of settling, choosing, being sure, summing up or getting to work.
SETTLING = phrases(r"""
    decid\w+|decisao|defini\w+|resolv\w+|fech\w+|encerr\w+|escolh\w+|opt\w+|conclu\w+|veredi\w+
    martelo|batid[oa]|regist\w+|anot\w+|escrev\w+|crav\w+|carimb\w+|assin(?:o|ad[oa]|ar)|sel\w+
    aprovad\w+|aval|verde|oficial\w*|sacrament\w+|papel|regua|pronto|ponto|acabou|chega|fim|final\w*
    convenc\w+|convic\w+|cert[oa]|certeza|segur[oa]|paz|duvidas?|clar\w+|obvio|evidente|ficha
    sei|entendi|enxerg\w+|achei|encontrei|cheg(?:uei|amos)|resposta|venc\w+|ganh(?:ou|a)|feit[oa]s?
    resum\w+|sintes\w+|sintetiz\w+|suma
    tudo (?:isso|que|\w+ (?:pra|a))|no fundo|o que (?:manda|importa|vale|fica)|licao|moral|contas
    (?:vou|vamos|vai) (?:de|com|ness[ae]|ser|fazer|tocar|seguir|em frente|por|pra cima)
    fic(?:o|amos)
    fica|sigo|seguimos|saio|mesmo|entao \w+|agora|mais|de vez|mao|maos
    execut\w+|(?:e|era) (?:isso|ess[ae])
    caminho|rumo|amanha|hoje|pode \w+r|podemos \w+r
""")
# A matter that is still open, or that someone else settled.
_UNSETTLED = phrases(
    r"""
    ainda|quase|talvez|sera que|tomara|espero
    queria (?:\w+ ){0,2}\w+r|gostaria|quem sabe|longe de|cedo pra|so depois
    ^\w+[ai]d[oa] [oa] \w+ , |ficando|comec\w+ a|um pouco|vou (?:ver|explicar)|por isso|pode estar
    nao faco ideia|preciso (?:pesquisar|entender|estudar|de mais)|n?aquela vez|la atras|ha pouco
    falta (?:\w+ )?(?:decidir|definir|fechar|pouco|muito)|mas falta
    se (?:eu |a gente )?\w+(?:ar|er|ir)
    (?:preciso|precisamos|tenho que|temos que|tem que|ter que) (?:\w+ )?<settle>
    (?:nao|nem|nunca|nada|ninguem|nenhuma) (?:(?!mais|o que)\w+ ){0,2}<settled>
    ^(?:\w+ , )?(?:[oa]s?(?! gente)|meu|minha|el[ea]s?|quem) (?:\w+ ){0,3}<they_settle>
    (?:definid|decidid|aprovad|escolhid)[oa] (?:pel[oa]|por (?!mim))
    (?:marcad[oa]|aparece|fica) como
    """,
    settle=r"decidir|definir|escolher|fechar|bater|resolver",
    settled=r"decid\w+|defini\w+|fech\w+|resolvid[oa]|conclu\w+|convenc\w+|escolh\w+|bat\w+|certeza",
    they_settle=r"decid(?:e|em|iu|iram)|defin(?:e|em|iu|iram)|escolh(?:e|em|eu|eram)|opt(?:a|am|ou)"
    r"|fech(?:a|am|ou|aram)|conclu(?:i|em|iu)|aprov(?:a|ou|aram)|bat(?:e|eu|eram)|consider(?:a|am)",
)
# A step of a process: "pra finalizar, o cliente digita o CPF".
_STEP = phrases(r"^[^,]+ , (?:el[ea]s?|[oa] (?:cliente|usuari[oa]|alun[oa]|paciente|sistema))")
_ASKS = phrases(r"""
    qua(?:l|is)|como|lembr[ae]|relembr[ae]|mostr[ae]|list[ae]|procur[ae]|pux[ae]|ve se|saber|esqueci
    recuper[ae]|refresc[ae]|diz|diga|fala|nao lembro|(?:o|que) que(?!.* (?:foi|e) \w+r\b)
    ^(?:ja|tem)
""")


def about_pause(sentence: Sentence) -> bool:
    text = sentence.text
    is_impersonal = _THIRD_PERSON.match(text) and not _SPEAKER.search(text)
    is_curious = sentence.is_question and not _MAY_WE.search(text)
    return bool(
        _is_told(sentence)
        or is_impersonal
        or is_curious
        or _STAYING.search(text)
        or _OTHER_OBJECT.search(text)
    )


def about_closing(sentence: Sentence) -> bool:
    is_open = sentence.is_question or _UNSETTLED.search(sentence.text)
    return bool(is_open or _is_told(sentence) or _STEP.match(sentence.text))


def about_recall(sentence: Sentence) -> bool:
    return not (sentence.is_question or _ASKS.search(sentence.text))


def _is_told(sentence: Sentence) -> bool:
    is_quoting = any(word.is_quoted for word in sentence.words)
    return bool(is_quoting or _TOLD.search(sentence.text) or _CONDITION.match(sentence.text))

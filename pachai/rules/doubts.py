"""Why a sentence that sounds like a pause, a closing or a request may be none.

The classifier hears a subject well, and a speaker, a tense or a negation badly.
"""

from balcao.core.text.phrases import phrases
from pachai.rules import voices
from pachai.rules.sentences import Sentence

# A habit or an old story.
_TOLD = phrases(r"""
    ach(?:ei|ava) que|parecia|clica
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

_THIRD_PERSON = phrases(r"^(?:[oa]s?(?! gente| resto)|el[ea]s?|cada)")
_SPEAKER = phrases(r"""
    eu|me|te|vou|vamos|estou|preciso|tenho|quero|posso|podemos|deixa|a gente|voce|aqui|ai|agora|ja
    \w+amos|\w+imos|volto|fui|continuo|sigo|falo|pera|espera|chegou|acordou|tocou|vai \w+r
    , (?:depois|ate|amanha|(?:so )?um)
""")
_STAYING = phrases(
    r"""
    ^(?:bom dia|boa tarde|oi|ola)
    voltei|^(?:\w+ , )?estou de volta|^(?:\w+ , )?onde|de onde \w+$|acabei de
    (?<!tarde )estou (?:aqui|livre|com tempo|te ouvindo)|^(?:pronto , )?cheguei(?= ,|$)
    (?:nao|nem) (?:(?:quero|vou|vamos|precis[oa]|estou|tenho que|pedi|de) ){0,2}<leaving>
    sem (?:pausa|parar)
    (?<!nao )(?<!nao vou )(?:continuar|seguir|terminar) (?:agora|hoje)
    mas (?:\w+ ){0,2}(?:da (?:pra|tempo)|quero|vamos (?:seguir|continuar)|posso|pode)
    agora (?:posso|da)
    (?:ver|resolver|fechar|terminar) isso hoje|enquanto (?:a gente|eu|\w+o$)
    (?:vou|deixa eu|preciso|quero) (?:\w+ )?<telling>(?!.* (?:depois|amanha|mais tarde))
    ^(?:\w+ , )?(?:vamos|podemos|pode|quero) (?:comecar|continuar|retomar|seguir|voltar)(?: entao)?$
    (?:ja volto|volto (?:ja|logo)) (?:n|pra )(?:isso|ess[ae])|acabou (?:\w+ndo)
    (?:volto|voltando) a (?:dizer|repetir)|voltar um (?:passo|pouco)|pensar (?:alto|em voz alta)
    (?<!nao )(?<!so )tenho (?:mais )?(?:tempo|meia hora|\w+ minutos)|por esperar
    (?:continuo|sigo) aqui
    (?:pode|vamos|quero) (?:seguir|seguindo|continuar)(?: a conversa)?$|, bora$|proxima pergunta
    ^\w+ , proxima$|qualquer coisa|talvez|outro dia (?:eu )?(?:fui|\w+ei|\w+ou)|^ate \w+ (?:eu|[oa])
    """,
    leaving=r"paus\w+|parar|sair|saio|ir|indo|embora|deixar",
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
    volt(?:o|amos) n[oa] (?!<talk>|<day>)\w+|^pausa (?:d[eoa]|n[oa]|pr[oa]) (?:\w+ ){3}\w+
    deixar [oa]s? (?!<talk>)\w+ pra|(?:cham\w+|ausentar) d[eao]s? (?!<talk>|volta|novo)\w+
    """,
    stopping=r"paus(?:ar|a|o|amos|ei)|parar|suspend\w+|interromp\w+|adi(?:ar|amos|ei|ou)|encerr\w+"
    r"|retom\w+|continu(?:ar|a|o|amos)|congel\w+|remarc\w+|termin(?:ar|a|amos)"
    r"|fechar",
    day=r"segunda|terca|quarta|quinta|sexta|sabado|domingo|semana|mes|fi[mn]|comeco|inicio|proxim",
    talk=r"(?:noss[ao] )?(?:conversa|papo|assunto|discussao|tema|resto|chat|sessao|raciocinio"
    r"|noite|tarde|dia|expediente|note\w*|computador"
    r"|cafe|almoco|falar|conversar|partir|gente)\b",
)

# A matter that is still open, or that someone else settled.
_UNSETTLED = phrases(
    r"""
    ainda|quase|talvez|sera que|tomara|espero
    queria (?:\w+ ){0,2}\w+r|gostaria|quem sabe|longe de|cedo pra|so depois
    ficando|comec\w+ a|um pouco|vou (?:ver|explicar)|por isso|pode estar
    n?aquela vez|la atras|ha pouco
    falta (?:\w+ )?(?:decidir|definir|fechar|pouco|muito)|mas falta
    se (?:eu |a gente )?\w+(?:ar|er|ir)
    (?:preciso|precisamos|tenho que|temos que|tem que|ter que) (?:\w+ )?<settle>
    (?:nao|nem|nunca|nada|ninguem|nenhuma|sem) (?:(?!mais|duvida|o que)\w+ ){0,2}<settled>
    ^(?:\w+ , )?(?:[oa]s?(?! gente)|meu|minha|el[ea]s?|quem) (?:\w+ ){0,3}<they_settle>
    (?:definid|decidid|aprovad|escolhid)[oa] (?:pel[oa]|por (?!mim))
    (?:marcad[oa]|aparece|fica) como|(?:assim|isso) (?:ate|enquanto)
    ^(?:entao )?[oa] (?:\w+ ){1,3}e (?:d[oa]s?|n[oa]|feit[oa]|\w+[ai]d[oa] (?:n[oa]|pel[oa]|por))
    """,
    settle=r"decidir|definir|escolher|fechar|bater|resolver",
    settled=r"decid\w+|defini\w+|fech\w+|resolvid[oa]|conclu\w+|convenc\w+|escolh\w+|bat\w+|certeza",
    they_settle=r"decid(?:e|em|iu|iram)|defin(?:e|em|iu|iram)|escolh(?:e|em|eu|eram)|opt(?:a|am|ou)"
    r"|fech(?:a|am|ou|aram)|conclu(?:i|em|iu)|aprov(?:a|ou|aram)|bat(?:e|eu|eram)|consider(?:a|am)",
)
# A step of a process: "pra finalizar, o cliente digita o CPF", "fechada a turma, abrimos outra".
_STEP = phrases(
    r"""
    ^(?!<verdict> ,)[^,]+ , (?:el[ea]s?|[oa] (?:cliente|usuari[oa]|alun[oa]|paciente|sistema))
    ^(?:\w+(?:[ai]d[oa]|ndo|ou)|feit[oa]) [oa] (?!<talk>)\w+ ,
    """,
    verdict=r"\w+ndo|em \w+|conclusao|(?:esta )?(?:decidido|definido|fechado)",
    talk=r"raciocinio|conversa|ideia|assunto|questao|martelo|conjunto|ficha|decisao|duvida|dor",
)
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
    text = sentence.text
    return bool(voices.has_borrowed(sentence) or _TOLD.search(text) or _CONDITION.match(text))

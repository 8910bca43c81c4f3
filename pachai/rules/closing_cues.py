"""The plain ways to sum up or settle a matter, to reopen it, and to say yes to the check."""

import re
from collections.abc import Sequence

from balcao.core.text.phrases import either, phrases
from pachai.rules import pain_cues, voices
from pachai.rules.sentences import Hit, Sentence

_PARTS = {
    # The start of a clause, with the words that people put first.
    "open": r"(?:^|(?<=, ))(?:(?:entao|bom|ok|beleza|pronto|enfim|pra mim|agora|acho que|ja|e"
    r"|sim|eu|ah|show|por mim|olha|mas|cara|perfeito|isso(?! esta fechado , [oa] )|ai) ){0,3}",
    "shut": r"(?=(?: (?:entao|mesmo|ai|assim|pra mim|por mim|de vez|sim|aqui|ne)){0,2}"
    r"(?:$| ,| (?:vou|vamos|pode|a gente)\b))",
    "core": r"ponto|cerne|resumo|essencial|x da questao|foco|caminho|questao|dor real"
    r"|(?:problema|dor) (?:real|de verdade|central|principal|mesmo)|verdadeir[oa] (?:problema|dor)",
}
_SUMMARIES = phrases(
    r"""
    <open>(?:resumindo|sintetizando|concluindo|recapitulando|em (?:resumo|suma|sintese|conclusao))
    <open>(?:pra (?:resumir|concluir|sintetizar|fechar(?= , (?:e|fica|vou|vamos|entao) )))
    <open>(?:em poucas palavras|moral da historia)
    <open>(?:resumo da opera|no (?:fim|final) das contas(?= (?:, )?(?:e isso|o que|[ao] \w+ e)\b))
    <open>(?:conclusao|resumo|veredi[c]?to|decisao(?: final)?)(?= , \w)|trocando em miudos
    (?:entao|enfim|portanto|ou seja|no fundo|entendi) (?:, )?(?:[ao] )(?:<core>) (?:\w+ )?e
    [ao] (?:ponto|questao) (?:central|principal|chave) e|(?:tudo )?se resume a|no fundo e isso
""",
    **_PARTS,
)
_DECISIONS = phrases(
    r"""
    <open>(?:esta |fica |ficou )?(?:tudo |mais que )?(?:decidid[oa]|definido)(?! <elsewhere>)
    (?:esta|estou|estamos|fica) (?:decidid[oa]s?|convencid[oa]s?)(?! <elsewhere>)
    <open>(?:esta |negocio |assunto |caso )?(?:fechado|fechou|fechei|fechamos|batido)<shut>
    <open>(?:esta|(?:considero o )?assunto|caso) (?:resolvido|encerrado)<shut>
    <open>(?:me |nos |a gente )?(?:decidi|decidimos|escolhi|escolhemos|optei|optamos|conclui)
    (?:ja|me) decidi|a gente (?:ja )?decidiu|(?:bat(?:i|o|emos|ido|endo|er)) o martelo
    martelo batido
    (?:tomei|tomamos) (?:a|uma|minha|nossa) decisao|decisao (?:esta )?tomada|ponto final<shut>
    (?:cheguei|chegamos) (?:a|na|num|numa|a uma?) <outcome>(?! com\b)
    concluo que
    (?:minha|nossa|a) (?:decisao|conclusao|escolha)(?: final)? (?:e|fica|esta tomada)(?! <open_yet>)
    (?:meu|o) veredi[c]?to e|<open>e isso<shut>|<open>e isso que (?:eu |a gente )?(?:vou|vamos|vai)
    <let_us> (?:registrar|anotar|fechar|cravar|oficializar)(?:<shut>|(?= <this>))
    <open>(?:registra|registre|anota|anote|crava|grava|fecha)(?:<shut>|(?= <this>))
    <open>(?:fechado|fechou|fecho|fechamos) (?:com|em|n[oa]|ness[ae]|nisso|que)(?! (?:\d|vermelho))
    <open>(?:vou|vamos) (?:de|ficar com|seguir com) (?!<travel>)\w+|<open>fico com [ao]
    (?:agora )?(?:ficou|esta) (?:bem |tudo )?claro (?:pra mim|que|o que)|agora (?:ficou|esta) claro
    <open>vai ser [ao] (?:\w+ ){1,3}mesmo<shut>|nao se fala mais nisso
    (?:entao|pronto) (?:, )?fica (?:[oa]|sendo|valendo) \w+
    (?:vamos|vou|pode|podemos) fechar (?:n[oa]|com [oa]|em) (?!\d|vermelho|negativo|fim|prej)\w+
    nao tenho mais duvidas?|<open>ja sei o que (?:eu )?(?:quero|(?:vou )?fazer)
    <open>(?:fica|vai ser) assim<shut>
    """,
    **_PARTS,
    this=r"(?:ai |isso |assim |aqui )?(?:o |um |meu |como |a |essa |minha )?(?:veredic?to|decisao)"
    r"|(?:isso|assim|nisso|ai)(?:$| ,| entao| que)",
    outcome=r"consenso|acordo|conclusao|decisao|resposta",
    let_us=r"pode|podemos|vamos|quero|vou|ja da pra",
    elsewhere=r"por (?!mim)|pel|n[oa]s? (?!minha)|em |entre |la |[oa] \w+ , [oa] ",
    open_yet=r"dificil|d[oa]s? |del[ea]|sua|minha|se |entre|muito|que nao sei|sempre"
    r"|(?:\w+[ai]d|feit)[oa]\b",
    travel=r"manha|tarde|noite|vez|casa|loja|cliente|mesa|um em|uma em|trem|aviao|ele|ela"
    r"|carro|van|caminhao|onibus|moto|uber|metro|bike|novo|mal|ferias|porta"
    r"|a conversa|o papo|calma|isso",
)
_UNREAL = re.compile(
    r"\b(?:nao|nem|nunca|nada|ninguem|sem|quase|falta|antes de|longe de|se|so|quando|assim que|ate"
    r"|talvez|preciso|precisa|queria|tenho que|dificil|cedo|sera que|depois|amanha|quem|parece que"
    r"|achei que|achava que) (?:\w+ ){0,4}$"
)
# Someone or something else is what is settled or sure.
_OTHERS = phrases(
    r"""
    chefe|socio|socia|diretoria|cliente|usuario|ele|ela|eles|elas
    ^(?:[oa]s?|meus?|minhas?|seus?|suas?) (?!<talk>)\w+(?: ja| d[eoa] \w+)?(?= $)
    """,
    talk=r"gente|assunto|tema|questao|decisao|escolha|caminho|foco|plano|rumo|dor|problema|resto"
    r"|conclusao|prioridade|direcao|solucao|ideia",
)
_PAST = phrases(r"""
    (?:ano|mes|semana) passad[oa]|em (?:19|20)\d\d|(?:ha|faz) \w+ (?:anos?|meses|tempo)|na epoca
    quando (?:eu )?\w+(?:ei|i|amos)|n?aquela vez
    (?:anos|meses) atras|no (?:comeco|inicio)|antigamente|(?:te )?(?:perguntar|contar|procurar)
""")
# Choices that are a step of the work or of the user's story, and settle nothing.
_ERRAND = re.compile(
    r" (?:(?:\w+ ){1,3}pra (?:entrevistar|testar|conversar|ouvir)|(?:abrir|montar|empreender|sair)"
    r" (?:\w+ ){0,3}(?:porque|quando|depois)|pesquisar|investigar|pensar|esperar|entender|vir)\b"
)
# Beside a pain these tell a story: "fechamos com prejuízo", "fico com a cadeira vazia".
_EVERYDAY = phrases(
    r"(?:vou|vamos) (?:de|ficar)|fico com|fech\w+ (?:com|em|n[oa])|entao (?:, )?fica"
)
_CONDITION = re.compile(r"(?:^|, )(?:mas |e |so )?(?:se|caso|quando|assim que) (?:\w+ )+, $")
_EITHER = re.compile(r"(?: \w+){0,3} ou ")
_BACKGROUND = re.compile(r"(?: \w+){0,4} (?:contexto|historia|voce entender|cenario)\b")
# In "e isso, pra mim, pesa" the first word is "and".
_ASIDE = re.compile(r" , (?:pra \w+|na verdade|claro|sinceramente|no fim|logico|obvio|sabe) , ")
# These settle the talk's own matter, whatever follows.
_ABOUT_THE_TALK = phrases(r"""
    (?:que|isso|nisso)$|(?:entao|seja|central|chave) .*\be$|questao principal|das contas
    bat(?:i|o|emos) o martelo
""")
# These hold the first word of their object.
_TRANSITIVE = phrases(r"fechar (?:n[oa]|com|em)|(?:ficar|seguir) com|fica [oa]")
# The clause ends, or what was settled follows as a clause of its own.
_COMPLETE = re.compile(
    r"(?: (?:entao|mesmo|ai|assim|isso|nisso|pra mim|por mim|de vez|sim|aqui|ne|agora|ja|tudo))*"
    r"(?:$| ,| (?:(?:de )?que|sobre|vou|vamos|pode|a gente|(?:[oa] |um |meu )?veredic?to)\b)"
)
_CHOOSING = phrases(r"(?:decid|escolh|opt)\w+|decisao|e$")
_COURSE = re.compile(r" (?:(?:de |por )?(?:nao )?(?!ser\b)\w+[aei]r|pel[oa])\b")
_PICKING = phrases(r"(?:vou|vamos) (?:de|seguir com)|fico com|escolhi")
_SHORT_NAME = re.compile(r"(?: [oa])?(?: (?!(?:d|pel|pr)[oa]s?\b)\w+){0,3}")
# These also open an answer or a dictation: "é isso mesmo, são trinta".
_LEADING_IN = phrases(r"e isso$|anot[ae]$|negocio fechado$")
STILL_OPEN = phrases(r"""
    (?:ainda )?nao (?:sei|tenho certeza|decidi|fechei|esta (?:decidido|fechado|claro))|sei la
    (?:estou|continuo|fico|sigo) (?:\w+ )?(?:(?:na|em|com) duvida|indecis[oa]|perdid[oa])|ou nao$
    ainda (?:nao$|tenho duvidas?|estou pensando)|(?:preciso|quero|vou) pensar|brincadeira|mentira
    nada (?:esta )?(?:decidido|definido|fechado)|so que nao|mudei de ideia|que nada|coisa nenhuma
    preciso (?:de mais|testar|validar|entender|ver|pesquisar|estudar)|(?<!a )(?:calma|espera)$
    pera ai$|pensando (?:bem|melhor)|nao faco ideia|e tem mais|em aberto
    nao (?:decidir|fechar)|mas (?:\w+ )?(?:ainda|talvez|antes)|^(?:ainda )?nao$|nem pensar|e se
""")
_YES = either(r"""
    sim|isso|exato|exatamente|confirm\w+|claro|com certeza|certeza|certo|certinho|correto|perfeito
    uhum|aham|positivo|pode ser|pode|e isso|esta|e|bate|faz sentido|concordo|sem duvidas?|yes|sip
    manda (?:ver|bala)|com toda certeza|definitivamente|totalmente|vamos
""")
_AGREES = re.compile(
    rf"(?:(?:ok|beleza|ah|opa|acho que|show|entao|por mim|pra mim|,) ){{0,3}}(?P<yes>{_YES})"
    rf"(?: (?:{_YES}|mesmo|ai|senhor|por favor|registrar|fechar|registra)){{0,5}}(?:$| ,)"
)
_RESERVATION = phrases(r"mas|porem|so que|nao|talvez|quase|em parte|mais ou menos|antes|e se|pera")


def find(sentence: Sentence) -> list[Hit]:
    hits = [hit for hit in sentence.find(_DECISIONS) if not hit.is_asked and _settles(hit)]
    if not sentence.is_question:
        hits += (hit for hit in sentence.find(_SUMMARIES) if not _BACKGROUND.match(hit.after))
    return [hit for hit in hits if _is_own(hit)]


def has_object(hit: Hit) -> bool:
    """Whether it acts on a thing that may be a choice, or else any part of the business."""
    if _LEADING_IN.search(hit.text) and len(hit.after.split()) > 3:
        return True
    is_a_course = _CHOOSING.search(hit.text) and _COURSE.match(hit.after)
    is_a_pick = _PICKING.search(hit.text) and _SHORT_NAME.fullmatch(hit.after)
    if is_a_course or is_a_pick or _ABOUT_THE_TALK.search(hit.text):
        return False
    return bool(_TRANSITIVE.search(hit.text) or not _COMPLETE.match(hit.after))


def agreement(sentences: Sequence[Sentence]) -> list[Hit]:
    """The yes that opens a message, unless the rest of it holds something back."""
    if not sentences or sentences[0].is_question:
        return []
    match = _AGREES.match(sentences[0].text)
    if not match or any(_RESERVATION.search(sentence.text) for sentence in sentences):
        return []
    return [Hit(sentences[0], *match.span("yes"))]


def _settles(hit: Hit) -> bool:
    if _EVERYDAY.search(hit.text) and pain_cues.is_beside(hit):
        return False
    # Between two other clauses, a lone "fechado" describes something.
    if hit.text in {"fechado", "fechou", "batido"} and hit.after and len(hit.before.split()) > 4:
        return False
    return not (
        _PAST.search(hit.before + hit.text + hit.after)
        or _CONDITION.search(hit.before)
        or any(pattern.match(hit.after) for pattern in (_ERRAND, _EITHER, _ASIDE))
    )


def _is_own(hit: Hit) -> bool:
    before = hit.clause_before
    return not (voices.is_borrowed(hit) or _UNREAL.search(before) or _OTHERS.search(before))

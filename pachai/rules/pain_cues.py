"""The plain words for a pain, its impact, and why it matters."""

import re

from balcao.core.text.phrases import either, phrases
from pachai.rules.sentences import Hit, Sentence

# "Não tem problema" takes these back.
_HARMS = phrases(
    r"""
    dor(?:es)?|doi|doe(?:m|u|ndo|r)|doloros\w+|problem(?:as?|ao|inhas?|atic\w+)|dific\w+
    impact\w+|afet(?:a|am|ou|ando|ar|ad[oa]s?|aram|ava)|prejud\w+|prejuizos?|consequencias?
    perd(?:e|em|emos|i|eu|eram|endo|er|ia|iam|as?|id[oa]s?)|perco|desperdic\w+|rombo|calotes?
    reclam\w+|queix\w+|xing\w+|frustr\w+|irrit\w+|incomod\w+|atrapalh\w+|insatisf\w+|revolt\w+
    sofr\w+|estress\w+|desgast\w+|preocup\w+|angusti\w+|desesper\w+|desanim\w+|desmotiv\w+
    exaust\w+|esgotad[oa]s?|sobrecarr\w+|sobrecarga|cansativ\w+|burnout|decepcion\w+|chatead\w+
    atras(?:os?|a|am|ou|ando|ad[oa]s?|amos|aram|ar)|demor\w+|lent(?:[oa]s?|idao)|lerd[oa]s?
    trav(?:a|am|ou|ando|ad[oa]s?|amentos?|ar|aram)|gargalos?|emperr\w+|empac\w+|encalh\w+
    err(?:os?|a|am|ou|ei|amos|ando|ar|ad[oa]s?)|falh\w+|bug\w*|defeit\w+|quebr\w+|estrag\w+
    retrabalho|refaz\w+|refaco|redigit\w+|duplicad[oa]s?|duplicidade|instavel|instabilidade
    desist\w+|abandon\w+|cancel(?:am|aram|ou|ando|amentos)|churn|evasao|inadimpl\w+|fraudes?
    caos|caotic\w+|bagunc\w+|confus\w+|confund\w+|desorganiz\w+|inferno|pesadelo|sufoco|perrengue
    horrivel|terrivel|pessim\w+|ruim|ruins|pior\w*|grave|gravissim\w+|critic[oa]|desastr\w+
    insuportavel|insustentavel|inviabiliz\w+|absurd\w+|transtornos?|vergonha|constrang\w+
    despenc\w+|desab(?:ou|aram|ando)|cai(?:u|ram|ndo)|quedas?|estour\w+|sangr\w+|corro(?:i|endo)
    multas?|multad\w+|dividas?|estornos?|devoluc\w+|chargebacks?|atritos?|friccao|brig(?:a|as|am)
    put[oa]s?|brav[oa]s?|furios\w+|raiva|odei\w+|detest\w+|medo|ansiedade|nervos[oa]s?|chor\w+
    complica(?:d[oa]s?|ndo|m)?|compromet(?:e|em|endo|eu)|imped(?:e|em|indo)|ameac\w+|riscos?
    esquec(?:e|em|o|eu|eram|endo|emos)|som(?:e|em)|sum(?:iu|iram|indo)|fog(?:e|em)|fugindo
    ferr(?:a|ou|ando|ad[oa]s?)|lasc(?:a|ou|ad[oa]s?)|fod\w+|merda|bosta|treta|zoad[oa]|penos[oa]
    encavalad\w+|apodrec\w+|vaz(?:ou|amento|ando)|urgente|pes(?:a|ando)|trabalheira|trabalhos[oa]
    (?:vai|vao|foi|foram|indo|vao tudo) (?:embora|(?:pro|pra|pros|no) (?:o |a )?concorren\w+)
    (?:vai|vao|foi|indo) (?:\w+ )?(?:pro|pra o|pelo) (?:lixo|ralo|brejo|espaco|saco)
    (?:jog\w+) ~ (?:fora|no lixo)|no vermelho|fora do ar|na mao o dia|sai (?:muito )?caro
    (?:da|deu|dando|dao) (?:\w+ ){0,2}(?:pau|trabalho|trabalhao|cano|bolo)|(?:um|de) saco
    (?:cust\w+) (?:muito|caro|\w+ caro|clientes?|vendas?|dinheiro|horas)|(?:me|nos) cust\w+
    (?:gast\w+|lev[ao]\w*|tom[ao]\w*|consom\w+|pass[ao]\w*|com(?:e|endo)) ~ <time>
    (?:queim\w+|torr\w+) ~ (?:caixa|dinheiro|grana|mil|filme|verba|marca)|com(?:e|endo) ~ margem
    tir\w+ ~ (?:sono|serio|paz)|(?:me|nos) (?:mat\w+|consom\w+|cans\w+)|matando|acab\w+ comigo
    (?:deix\w+|par(?:ou|am|aram)) de (?:\w+r)|(?:cai|caem) (?:\w+ )?(?:todo|toda|direto|muito)
    (?:fic\w+) (?:\w+ )?(?:sem|parad[oa]s?|esperando|na mao|pres[oa]s?|vazi[oa]s?|ocios[oa]s?)
    falt(?:a|am|ou|ando) (?!pouco|so|decidir|definir|fechar|ver|pensar|falar|saber)\w+|faltam
    (?:isso|que) importa|importa porque|importante porque|por causa diss[oe]|por culpa|em jogo
    (?:pedi\w+|pede\w*) (?:demissao|as contas|reembolso|o dinheiro)|apag\w+ incendio|fila enorme
    (?:nota|conversao|retencao|margem|adesao|nps|engajamento) ~ baix\w+|car[oa] demais|ach\w+ caro
    afog\w+|atolad\w+|sufoc\w+|enrol(?:o|a|am|ad[oa])|no limite|no talo|acumul\w+|empilh\w+
    eternidade|demorad\w+|abaixo d[ao] (?:meta|esperado)|(?:1|uma) estrela|avaliac\w+ negativ\w+
    larg(?:a|am|ou|aram) ~ (?:meio|metade|carrinho)|escap(?:a|am|ou|ando)|(?:reais|mil|\d+) a menos
    devendo|endivid\w+|falir|falindo|falencia|fechar as portas|venc(?:eu|em|endo|id[oa]s?)|juros
    espalhad[oa]s?|desatualiz\w+|inconsist\w+|diverg\w+|desencontr\w+|extravi\w+|roub\w+|furt\w+
    cheg\w+ (?:\w+ )?(?:fri[oa]|amassad[oa]|tarde|trocad[oa]|derretid[oa])s?|carao|mico|sem cara
    (?:fila|custo|gasto|backlog|cancelamento|chamado)s? ~ (?:cresc|dobr|tripl|dispar|explod)\w+
    (?:custo|gasto|cac|frete|taxa|aluguel)s? ~ (?:sub|aument|alt[oa]|altissim)\w*
    so (?:cresce|piora)
    (?:lig|cobr|pergunt)\w+ toda hora|vive (?:caindo|dando|fora|cheio|lotad[oa])|cobrando de mim
    cansad[oa]s?|cansa|saco cheio|de cabelo em pe|enlouquec\w+|surt\w+|pirando|doente|adoec\w+
    pression\w+|pressao|broncas?|esporro|conflitos?|discussoes|tens[oa]|panico|apavor\w+|aflit\w+
    triste\w*|chat[oa]|chatice|tedios[oa]|macante|burocra\w+|ineficien\w+|improdutiv\w+|precari\w+
    bloque(?:ia|iam|ando|ad[oa]s?)|barreiras?|obstaculos?|entraves?|empecilhos?|espant\w+|afast\w+
    desinstal\w+|rotatividade|turnover|no show|rupturas?|crash\w*|pane|incidentes?|indisponivel
    (?:queim|manch|arranh|abal|destr|detona)\w+ ~ (?:imagem|reputacao|confianca|credibilidade)
    (?:ficou|fica|esta|estamos|estou|caixa) (?:\w+ )?(?:apertad[oa]|negativ[oa]|no aperto|as moscas)
    (?:e|sao|ja sao|foram) (?:\w+ ){0,2}(?:horas|dias) (?:por|so|de espera)|na unha|um por um
    esper\w+ (?:\w+ ){0,2}(?:\d+ ?h|horas?|minutos|semanas)
    (?:mudaram|migr\w+|troc\w+) ~ concorren\w+
    (?:long|pesad|grand|alt|baix|complex|manual|devagar)\w* demais|derrub\w+|irrelevantes?|inutil
    (?:sai|saem|saindo|sairam) (?:sem|no meio|antes)|(?:estao|tao) saindo|devolv\w+ ~ dinheiro
    pouc[oa]s (?:\w+ )?(?:chegam|voltam|usam|terminam|concluem|compram|pagam|ficam|renovam|ativam)
    (?:cadeira|agenda|loja|salao|mesas?|horarios?|sala) (?:vazi|ocios|parad)[oa]s?|no escuro
    as cegas
    ate (?:meia noite|tarde da noite|altas horas)|vir\w+ (?:a )?noite|(?:so|apenas) \d+ d[oa]s
    (?:muito|muita|tanto|tanta) (?:chamado|ticket|espera|fila|falta|ligacao)s?|a toa|em vao
    acab\w+ com (?:o |a )?(?:meu|minha|nosso|nossa)|furad[oa]s?
    (?:sobra|sobrou) (?:tudo )?(?:pra|pro)
    (?:fecha|desliga|reinicia|apaga|desloga) (?:sozinh[oa]|do nada)|em excesso
    (?:contrat|atend|dorm|vend|funcion|peg|fal)\w+ (?:muito )?mal|(?:indo|vai|vao) (?:de )?mal
    procon|(?:tom|lev)\w+ ~ (?:processos?|golpes?)|(?:um|uma) (?:parto|novela|luta|tortura|zona)
    (?:com[ei]\w*|engol\w+|lev\w+) ~ (?:\w+ )?(?:lucro|margem)|<metric> (?:so )?<falls>
    (?:cancela|devolve|devolvem|faltou|fura|furam|furou)|do (?:meu|nosso) bolso|de madrugada
    """,
    metric=r"receita|faturamento|vendas?|margem|lucro|movimento|conversao|retencao|caixa|nota",
    falls=r"cai|caem|diminu\w+|encolh\w+|baix\w+|sec\w+|derret\w+|afund\w+|zerou",
    time=r"horas|dias|semanas|tempao|muito tempo|tempo demais|(?:dia|tarde|noite|manha|semana"
    r"|domingo|sabado) (?:tod|inteir)[oa]",
)


# These hurt because they are negative.
_LACKS = phrases(
    r"""
    (?:nao|nem|ninguem|nunca|mal) (?:\w+ ){0,2}(?:cons[ie]g\w+|aguent\w+)(?! (?:<think>))
    (?:nao|nem) (?:\w+ )?(?:d(?:a|ou|ao|amos|ando) conta|funcion\w+|carrega|escala|durmo|dorme)
    (?:nao|nunca) (?:\w+ )?(?:volta|voltam|voltou|voltaram|renov\w+)
    (?:nao|nunca) (?:\w+ )?(?:pag(?:o|a|am|aram)|sobra|bate|batem)
    (?:nao|nunca) (?:acha|acham|encontram?|entendem|confiam?|aparecem?|respondem?|chegam|conclu\w+m)
    (?:nao|nunca) (?:vende|vendo nada|converte\w*|terminam?|completam?|finalizam?|sabem)
    (?:ninguem|quase ninguem) (?:\w+ )?(?:<engage>)|(?:conta|caixa|mes) (?:nao|nunca) fecha
    (?:nao|nunca) (?:tenho|temos|tem) (?:\w+ )?(?:controle|visibilidade|vida|folga)
    sem (?:conseguir|dormir|receber|resposta|controle|caixa|margem|salario|saber)
    (?:nao|nem) (?:usam|leem|abrem|compram|sobrou|recebo|recebem|cresce|cobre|atendem|enxerg\w+)
    (?:nao|nem) (?:tenho|temos|sobra|da) tempo de|nao (?:sei|sabemos) (?:quanto|quem|onde|quais)
    nao (?:concilia|sincroniza|integra|abre|salva|atualiza|chega|entende|encontra|entrega|sustenta)
    nao (?:vejo|vemos|ve) (?:a cor|retorno|resultado|lucro)|nunca (?:sei|sabemos|sabe)|nao da mais
    nao (?:esta|estao) (?:vendendo|dando|fechando)
    """,
    think="explicar|dizer|definir|pensar|decidir|falar|continuar|imaginar|concluir|escolher",
    engage=r"usa|usam|entende|acha|encontra|confia|renova|volta|paga|compra|responde|le|abre|sabe"
    r"|termina|completa|preenche|aparece|atende|clica|conclui|finaliza|avisa",
)

_BRIDGE = either(r"""
    e|era|foi|esta|estao|estou|estamos|tem|tenho|temos|tive|tivemos|teve|tinha|ha|houve|existe
    vejo|vi|sinto|senti|da|deu|gera|causa|traz|chega|chegou|a|ser|me|nos|se|te|um|uma|o|de|mais
    nenhum|nenhuma|qualquer|muito|muita|muitos|tanto|tanta|tao|grande|grandes|maior|maiores|bem
    exatamente|nada|que|seja|isso|acho|diria|assim|la|nem|anda|costuma|fica|ficou|recebi|recebemos
""")
_DENIED = re.compile(rf"\b(?:nao|nem|sem|nunca|ninguem|nenhuma?|nada|zero) (?:{_BRIDGE} ){{0,5}}$")
_DISMISSED = re.compile(
    r" (?:nenhuma?|zero|nao (?:e|tem|ha|existe|tenho|temos)(?: nao)?(?: ,|$))\b"
)
_IDIOM = phrases(r"""
    dificil (?:de )?(?:dizer|explicar|saber|falar)|(?:desculpa|desculpe|foi mal) (?:\w+ )?demora
    (?:estou|meio) (?:meio )?(?:perdid|confus)[oa]|ideia (?:\w+ ){0,3}confusa|quebra cabeca
""")
_ASKS = re.compile(r"(?:e |mas )?(?:qual|quais|que|o que|voce|sera|isso|tem|existe|algum|como ass)")


def find(sentence: Sentence) -> list[Hit]:
    harms = [hit for hit in sentence.find(_HARMS) if not _is_taken_back(hit)]
    return [hit for hit in (*harms, *sentence.find(_LACKS)) if not _is_only_asked(hit)]


def is_denied(sentence: Sentence) -> bool:
    """Whether it names a pain only to take it back or to ask about it."""
    return any(_is_taken_back(hit) or _is_only_asked(hit) for hit in sentence.find(_HARMS))


def is_beside(hit: Hit) -> bool:
    """Whether the rest of the phrase's clause names a pain."""
    clause = hit.text + hit.after.partition(",")[0]
    return bool(_HARMS.search(clause) or _LACKS.search(clause))


def _is_taken_back(hit: Hit) -> bool:
    if _DENIED.search(hit.clause_before) or _DISMISSED.match(hit.after):
        return True
    idioms = _IDIOM.finditer(hit.before + hit.text + hit.after)
    return any(idiom.start() <= len(hit.before) < idiom.end() for idiom in idioms)


def _is_only_asked(hit: Hit) -> bool:
    return hit.is_asked and bool(_ASKS.match(hit.clause_before))

"""The classes of words that tell one kind of item from another, in any trade."""

import re

from balcao.core.text.phrases import either, phrases

NEGATION = phrases(r"nao|nunca|nem|ninguem|nenhum\w?|jamais|nada|sem|zero|tampouco|inexist\w+")
TROUBLE = phrases(
    r"""sinistros?|passivo|diferenca (?:entre|de|n[oa])|interditad\w+|protestad\w+|pragas?
    irregular\w+|contamin\w+|oner\w+|a receber|rescind\w+|rescis\w+|indeniz\w+
    sem (?:criterio|controle|resposta|uso|nota|cobr\w+|receber)|ressarc\w+|reembols\w+
    vag[oa]s(?! de)|cheg\w+ (?:frio|fria|tarde)|trocad[oa]s?|murch\w+|azed\w+|enferruj\w+
    emperr\w+|desperd\w+|desfalq\w+|apagao|escass\w+|inviave\w+|insuficien\w+|excess\w+
    precari\w+|deficit\w*|ineficien\w+|incomplet\w+|incorret\w+|indevid\w+|de graca|problem\w+
    atras(?:[aeo]\w*)|demor\w+|falt[aoe]\w*|perd[aeiu]\w*|perco|reclam\w+|inadimpl\w+|calote\w*
    prejui\w+|prejudic\w+|bagunc\w+|desorganiz\w+|quebr\w+|err[oa]\w*|retrabalh\w+|refaz\w*
    refeit\w+|desperdi\w+|devol\w+|cancel\w+|abandon\w+|divida\w*|endivid\w+|apert[oa]\w*
    dific\w+|ruim|ruins|pessim\w+|frac[oa]s?|cai|caiu|cairam|caindo|caem|queda\w*|despenc\w+
    diminuiu|encolh\w+|estagn\w+|parad[oa]s?|parou|trav[ao]\w*|vermelho|rotativ\w+|turnover
    demiss\w+|desmotiv\w+|sobrecarr\w+|avari\w+|ruptura\w*|encalh\w+|estrag\w+|refug\w+
    gargalo\w*|ocios\w+|vazi[oa]s?|caos|confus\w+|estour\w+|glos\w+|defeit\w+|filas?|sumi\w+
    somem?|pior\w*|car[oa]s|caro|sufoco|lixo|ralo|cheque especial|negativ\w+|esquec\w+
    jog\w+ ~ fora|multa\w*|juros|venc(?:id\w+|em?|eu|eram|endo)|roub\w+|furt\w+|desvi\w+
    acident\w+|afastad\w+|atestados?|absenteismo|evasao|churn|desist\w+|estorn\w+|falh\w+|pane
    vaz(?:a|am|ando|ou|amentos?)|mof\w+|apodrec\w+|podre\w*|queim\w+|morre\w*|mort[ea]\w*
    rejei\w+|reprov\w+|recus\w+|embora|ped\w+ (?:as |a )?contas?|horas? extras?|rombo|furo\w*
    diverg\w+|duplic\w+|extravi\w+|danific\w+|trincad\w+|rachad\w+|manchad\w+|entup\w+|sucat\w+
    briga\w*|deix\w+ de|devend\w+|devem|em aberto|fiado
    esper(?:a|am|ando)(?! (?:ter|chegar|\w+[ai]r) )|fora do (?:ar|prazo|padrao)|lent[oa]s?
    insatisf\w+|queixa\w*|trabalhistas?|autua\w+|defasad\w+|desatualiz\w+|obsolet\w+
    encostad\w+|na mao|preocup\w+|dor|sofr\w+|atrapalh\w+|no.show|remarc\w+|desmarc\w+
    descart(?:e|amos|ad[oa]s)|disparou"""
)
EXCESS = phrases(
    r"""so|apenas|somente|demais|a mais|a menos|acima|abaixo|alt[oa]s?|baix[oa]s?|pouc[oa]s?|mal
    tarde|subi\w+|sobe|dobrou|triplicou|aumentou|pulou|saltou|vivem?|de novo|toda hora
    deveria\w*|devia|contra|em vez de|ao inves|quando o \w+ (?:é|era|seria\w*)|era|eram
    esperado|ideal|previsto|velh[oa]s?|comem?|comendo|consom\w+|engol\w+|leva\w*|sobra\w*
    depend\w+|unic[oa]|de cada|ainda|acaba\w*|metade"""
)
BY_HAND = phrases(
    r"de cabeca|no olho|no chute|n(?:o|um) pape\w+|caderno|caderninho|manual\w*|a mao|cada um"
    r"|improvis\w+"
)
WELL = phrases(
    r"""bem(?! (?:mais|menos|maior|menor|pior|abaixo|acima|alt|car[oa]|pouc|ruim|frac|complic))
    em dia|tod[oa]s pag[oa]s|no prazo|otim[oa]s?|tranquil\w+|bo[am]s?|sob controle|saudave\w+
    excelentes?
    ok|certinho|caprich\w+|competente\w*|dedicad\w+|de confianca|impecave\w+|elogi\w+
    satisfeit\w+|estave\w+|fie(?:l|is)|pontua\w+|redond\w+|em ordem|resolvid\w+|direitinho
    melhorou|cresceu|cresceram|crescendo|recorde|ador\w+|confiave\w+|competitiv\w+|de sobra
    positiv\w+|satisfatori\w+|adequad\w+|regularizad\w+|regulares|norma(?:l|is)|equilibrad\w+
    tudo certo|de acordo com o mercado|dentro d[oa] (?:normal|esperado|previsto|media|prazo
    padrao|mercado)
    na media|compative\w+|folgad\w+|com folga|d(?:a|ao) conta|religiosamente|em bom estado|nota dez
    quitad[oa]s|(?:o|conforme o|como) (?:esperado|previsto|combinado)$|alinhad[oa]s? com|just[oa]s?
    validos|vigentes?|corret[oa]s?|honest\w+|cuidados[oa]s?|experientes?|motivad\w+|unid[oa]
    ponto forte|perfeit\w+|assidu\w+|de primeira|sempre (?:cumpr|entreg|pag|honr)\w+"""
)
CONTROL = phrases(
    r"""control\w+|sistema|process\w+|padr\w+|trein\w+|fichas?|indicador\w*|dre|fluxo de caixa
    crm|metas?|planej\w+|registr\w+|cadastr\w+|sab\w+|sei|conseg\w+|consig\w+|acompanh\w+
    confer\w+|med[ei]\w*|tempo|marketing|divulg\w+|propaganda|site|pos.venda|manutencao
    estoque minimo|inventario|dinheiro|lucro|margem|reserva|capital|retorn\w+|volta\w*
    renova\w*|respond\w+|paga\w*|fecha\w*|bate\w*|cobr\w+|aguent\w+|funciona\w*|aparec\w+
    preventiv\w+|contratos?|backup|ideia|conta|cresc\w+|reajust\w+"""
)
# The verb. After an article, "fatura" is an invoice.
BILLS = r"(?<!\ba )(?<!\b[dn]a )(?<!\buma )(?<!\bpela )fatura|fatur(?:o|am|amos|ando|ou|aram|ei)"
EARNS = phrases(rf"mrr|{BILLS}|faturamento|faturava|receita|vendas? (?:tota|mensa)\w+")
HAS = phrases(
    r"""tem|temos|tenho|somos|sao|possu\w+|emprega\w*|conta\w* com|trabalha\w*|atend\w+|produz\w*
    opera\w*|fundad\w+|existe|equipe|funcionari\w+|colaborador\w+|respond\w+ por|represent\w+
    anos|ticket"""
)
WISH = phrases(
    r"""metas?|objetivos?|sonh[oa]m?|esperam?(?= \w+[aei]r\b)|alvo|quero|queremos
    (?<!que )(?<!como )(?<!quando )quer(?:em)?|queria\w*|pretend\w+|gostaria\w*|almej\w+
    desej\w+|ambicao|intencao|a ideia|expectativa
    esper(?:o|amos)|sucesso (?:é|seria)|planej(?:a|amos)|mira\w*|visa"""
)
IMPROVES = phrases(
    r"""chegar|alcancar|atingir|dobrar|triplicar|reduzir|aumentar|baixar|diminuir|zerar|crescer
    melhorar|elevar|subir|faturar|lucrar|bater|sair do (?:vermelho|operacional|sufoco)
    acabar com|vender mais|recuperar|voltar a|cair"""
)
AGREED = phrases(
    r"""decid(?:i|iu|imos|iram|id[oa])|combin(?:amos|ou|aram|ei|ad[oa])|defini(?:mos|u|ram|d[oa])
    acord(?:ou|amos|aram|ad[oa])|acert(?:amos|ou-se|ad[oa])|deliber\w+|resolv(?:emos|eu|eram|i)
    aprov(?:ou|amos|aram)|(?:foi|ficou|fica) (?:aprovad|resolvid|estabelecid|determinad)[oa]
    fi(?:cou|quei|camos|caram) de|a cargo d\w+|responsave(?:l|is)|resp|encarregad[oa] de
    incumbid[oa]|se compromet\w+|comprometeu-se|se encarreg\w+|assumiu|prometeu|topou
    determinou|cabera|cabe a"""
)
# Says outright that something is not the trouble.
DISMISSES = phrases(
    r"""(?:nao|nunca|tampouco|nem|longe de|deixou de) (?:é|e|sao|era|foi|foram|seria|ser|tem sido
    chega a ser|esta sendo|parece ser|representa|constitui) (?:\w+ ){0,2}(?:problema|causa|motivo
    questao|gargalo|culpa|culpad[oa]|preocupacao|dor|caso|vilao|explicacao|razao)s?
    (?:problema|causa|motivo|questao|gargalo|culpa) (?:\w+ )?nao (?:é|e|esta|sao|era|foi
    vem)(?! \w+[ai]d[oa]\b)|nao (?:é|e|foi) (?:por )?falta d\w+
    <ill>(?: (?!e |mas |nao |nunca |longe |que |com )[a-z]+){0,4}?,? (?:(?:é|e|sao|esta|estao|ta
    segue|fica|anda
    foi|foram) )?(?:(?:praticamente|quase|muito|bem|coisa|tao) )?(?:zero|zerad\w+|minim\w+
    rar[oai]\w*|nul[oa]s?|controlad\w+|irrelevantes?|desprezive\w+|insignificantes?|irrisori\w+
    inexistentes?|residua\w+|excecao|esporadic\w+|sob controle|aceitave\w+|pouquissim\w+
    (?:resolvid|superad|sanad|solucionad|eliminad|quitad)[oa]s?|do passado|no passado
    em (?:nive\w+|patamar\w*) (?:norma|baix|aceitave|saudave)\w+|(?:acontece|ocorre|pesa
    tem)m? (?:muito |bem )?pouco|dentro d[oa] (?:normal|esperado|aceitavel|media|padrao|meta
    toleravel))(?=$|,|:| e | aqui| ha
    [ ]desde| no | em | com | para )|<ill>(?: d[aeo]s? \w+)? (?:(?:é|e|sao|esta|estao
    ta) )?(?:(?:muito
    bem) )?(?:baix\w+|pequen\w+|pouc[oa]s?|pontua\w+)(?=$|,| e )|raramente <ill>
    dificilmente <ill>|hipotese .{3,80}(?:rejeit|descart|neg|afast|refut)(?:ou|aram|ad[oa])
    nao (?:acredita|acho|acha|acredito|considera|ve|vejo|cre) .{0,60}(?:problema|causa|ameaca
    motivo|culpa\w*)|(?:nao|ninguem) (?:atribu|culp)\w+|^(?:el[ea] )?descarta (?:\w+ )?<ill>
    descartam? que
    (?:^|(?<=que ))nao (?:é|foi) (?:[oa]|pel[oa]) \w+$
    nao (?:é|sao|foi|foram) (?:[oa]s? )?responsave\w+ pel[oa]s? <ill>|desconhec\w+ (?:qualquer
    casos?)
    nao (?:é|foi) [oa]s? \w+ (?:\w+ ){0,2}que|nada a ver|nao (?:decorre|resulta|se deve)m?
    nao (?:é|sao|foi|foram|esta|estao) (?:causad|provocad|explicad|motivad|ligad|relacionad)[oa]s?
    descartad[oa] que|nao se trata d[aeo]s?(?! \w+ isolad)
    nao (?:é|e|esta) (?:isso|por isso|por ai|ai)|(?<!que )nao é$|falta de \w+ nao (?:é|e|tem|ha)
    nao tem (?:\w+ )?(?:a ver|relacao)|(?<!se )neg(?:a|ou|am|aram)(?= que| haver| ter| qualquer
    [ ]existir| a existencia| <ill>|$)|refut\w+|rechac\w+|desment\w+|inocent\w+
    (?:descart|afast|rejeit|exclu|elimin)(?:ou|aram|amos|ei|a|iu|imos|ad[oa])(?:-se)? ~ (?:hipotese
    possibilidade|suspeita|tese|ideia de que)s?|descart(?:ou|aram|amos|ei) (?:que|qualquer
    <ill>)|descartou-se
    (?:hipotese|possibilidade|suspeita) ~ (?:descartad|afastad)\w+|(?:pode|podemos) (?:descartar
    riscar)|descart\w+ .{0,60}como (?:causa|motivo|explicacao|problema)|afastou-se
    descartad[oa]s?(?=$|,| pel[oa] | logo| de (?:cara|saida))(?<!sao descartad.s)(?<!é descartad.)
    (?:foi|era) (?:um )?(?:problema|gargalo),? (?:\w+ ){0,2}nao (?:é )?mais$
    quem (?:acha|pensa|diz) que (?:\w+ ){1,2}(?:culpa|causa|motivo) .{3,50} engana\w*
    fora de (?:questao|suspeita|cogitacao)|o menor dos problemas|o de menos
    nao (?:nos |me )?(?:pesa|preocupa|incomoda|atrapalha|afeta|influi|interfere|procede)m?
    nao (?:temos|tem|tenho|ha|houve|tivemos|teve|existe) (?:\w+ )?(?:problema|queixa|reclamac
    dificuldade)\w*""",
    ill=TROUBLE.pattern,
)
# Says that something is over, untrue or only supposed. That may be a trouble, or a good thing.
RULES_OUT = phrases(
    r"""(?:descart|afast|elimin|super|isent|livr|escap|zer|encerr|san)(?:ou|amos|aram|ei|ad[oa]s?)
    exclui\w+|resolvid[oa]s?|(?:acab|cess|termin)(?:ou|aram|amos)|pararam|(?:par|deix)(?:ou|aram) de
    (?:no|do) passado|para tras|ja (?:foi|tivemos|teve)|^antes(?! d)|antigamente|livres?|independe
    mito|lenda|boato|mentira|fals[oa]|exagero|infundad\w+|engan\w+|quem (?:acha|pensa|diz)
    suspeit\w+|desconfi\w+|hipotese|receio|fosse|houvesse|[sht]a?v?eri(?:a|amos)|contrari\w+
    desconhec\w+"""
)
# What only opens a sentence, or says who said it.
_LINKS = either(
    r"""e|mas|so que|porem|entao|ai|dai|ah|bom(?=,)|olha|olhe|pois é|enfim|tipo(?! de)|ne
    alem disso|alias|inclusive|(?:agora|tambem|ainda|assim|sim|nao|cara|gente|veja|sabe
    primeiro|segundo|terceiro|por fim|por ultimo|na sequencia|em seguida|ademais)(?=,)
    outra coisa(?: é que)?|ja(?= [oa]s? )|por outro lado|para (?:piorar|completar)
    sem (?:contar|falar) que|fora isso|no entanto|contudo|oi+|ola|opa|bom dia|boa tarde
    boa noite|obs(?=:)|vale (?:\w+r) que|para el[ea](?=,)
    pel[oa]s? (?:contas?|calculos?) d\w+(?: \w+)?(?=,)|apesar disso|mesmo assim
    a boa noticia é que|na real|pelo que (?:eu )?\w+
    na (?:opiniao|visao|avaliacao) d\w+(?: \w+)?"""
)
_REPORTS = either(
    r"""(?:inform|relat|cont|coment|explic|afirm|registr|observ|ressalt|destac|acrescent|mencion
    lembr|apont|fal|constat|verific|declar|pontu|salient|reforc|confirm|admit|reconhec|esclarec
    garant|assegur|enfatiz|reiter|sublinh|conclu|not|perceb|demonstr|comunic|consign|mostr
    frisa?)(?:ou|aram|iu|eu|ado|ando|ei
    amos)(?:-se)?|(?:fez questao de|faz questao de) \w+r|reclamou|queixou-se de|entende
    acredita|desconfia|suspeita|garante|afirma|explica|relata|(?<=[ae] )acha|disse|diz|disseram
    expos|deixou claro|ficou claro"""
)
OPENING = re.compile(
    rf"(?:{_LINKS}\b[,:]?\s+|(?:segundo|conforme|de acordo com) (?:[oa] )?(?:\w+\.? ){{0,2}}\w+, "
    r"|como [oa] \w+ \w+(?:ou|sse), |(?:indagad|questionad|perguntad)[oa]s?(?: pel[oa] \w+)?, "
    # "Sobre furto, ela disse que não há" needs its topic.
    r"|(?!com |de )(?:(?!nao |sobre |quanto |relacao |respeito |pergunt|question|suspeit|hipotese)"
    rf"[a-z.,]+ ){{0,7}}{_REPORTS}(?:,? (?:ainda|tambem|outrossim),?)? que "
    r"(?!(?:isso )?(?:nao|nunca)(?: \w+)?$))+"
)
SEQUENCE = re.compile(
    r"(?:(?:primeiro|primeiramente|depois(?: disso)?|em seguida|na sequencia|a seguir|ai|dai"
    r"|entao|e"
    r"|por fim|por ultimo|no fi(?:m|nal)(?! d)|finalmente|so entao|logo depois|feito isso"
    r"|ao final)\b,? )+"
)
# About the meeting, the people in it or the chat, and not about the firm.
SMALL_TALK = phrases(
    r"""o?brigad[oa]s?|agradec\w+|abracos?|abs|att|atenciosamente|cordialmente|boas.vindas
    desculp\w+|valeu|vlw|(?:a|da|na|esta|essa|desta|nossa|proxima) (?:reuniao|conversa|ata
    gravacao|call|visita)|reuniram\w*|lavr\w+|nada mais|segue\w*|anexo|anotei|anotacoes
    minhas notas|gravando|cafezinho|cafe|almocar|chovendo|kk+|ha(?:ha)+|ja volto|pera\w*
    um (?:minuto|momento|instante|segundo)|te (?:falo|mando|conto|aviso|passo|ligo)|voces?
    a disposicao|qualquer (?:coisa|duvida)|me (?:ouv|escut)\w+|bom dia|boa tarde|boa noite
    tchau|testando|meu cel\w*|beijos?|lembrancas|para (?:ciencia|conhecimento)|em copia|pausa
    retomamos|intervalo|estacionei|boas festas|feliz \w+"""
)

# A share of a whole, or one figure set against another.
CONTRAST = phrases(
    r"""(?:de|em|a) cada|\d/\d|um (?:terco|quarto|quinto)|o (?:dobro|triplo)|ao passo que
    enquanto|ante|contra|vs|quando (?:[oa] |deveria|devia|antes)\w*
    (?:mais|menos|maior|menor) (?:\w+ )?(?:do )?que|de \d\S*(?: \w+)? para \d\S*|mas"""
)
# Tells of the meeting itself.
MEETING = phrases(
    r"""(?:a|da|na|esta|essa|desta|nossa|proxima) (?:reuniao|conversa|ata|gravacao|call|visita
    tarde)|conversamos|conversei|daqui a pouco|(?:ja|eu) volto|continuar$|tenho reuniao
    te (?:falo|mando|conto|aviso|passo)|resumindo|papo|atendi|me recebeu
    (?:abriu|comecou|iniciou|encerrou) (?:\w+ndo|a \w+ao|os trabalhos)
    apresent(?:ou|aram)(?:-se)?|expos|a palavra|historia|apanhado|resumo|relatorio$
    foi (?:diret|clar|franc|sincer)[oa]|acabei de|estive|visitei|anotei|anotacoes|agradec\w+
    o?brigad[oa]|(?:d?[oa]|d?este|n?esse) (?:encontro|e-?mail|audio)|pauta|lid[ao] e aprovad[ao]
    em copia|para (?:ciencia|conhecimento)|pausa|retomamos|beijos?|microfone|a camera|repara nao
    nao (?:houve|deu) tempo (?:de|para) (?:ver|visitar|falar|tratar|olhar|conhecer)|de sala
    nao repar[ae]|sai de la|costumo|nos despedimos
    ^(?:cheguei|voltei|fui embora|almocamos|encerramos|terminamos|sai as)"""
)
# What a firm charges or is set up to spend, which is no loss.
PRICE = phrases(
    r"preco|mensalidade|diaria|ticket|cobr[ao]\w*|custos? (?:fix|variav)\w+|folha|aluguel|salario"
    r"|pro.labore|lucro|investi\w+|cada|sai a"
)
GROWTH = phrases(
    r"""(?:vendas?|faturamento|receita|lucro|margem|movimento|procura|carteira|matriculas
    producao|ticket|ocupacao) ~ (?:subi|cresc|aument|dobr|melhor)\w+"""
)
REFERS_BACK = re.compile(
    r"(?:so |hoje )?(?:isso|isto|nisso|com isso|o que|ou seja|sao|da|dao|foram"
    r"|ja (?:foram|sao|deu)|deu"
    r"|coisa de|resultado"
    r"|no (?:total|fim)|ao todo|somando|el[ea]s?|ess[ea]s?|est[ea]s?|tal|impacto|equivale"
    r"|representa)\b"
    r"|.*\b(?:por isso|com isso|nisso|disso|nessa brincadeira|por causa disso|so ai)\b"
)
ALSO = phrases(
    r"tambem|alem disso|outr[oa] (?:coisa|problema|ponto|dor|queixa)|fora isso|sem contar|por fim"
    r"|por ultimo|ademais|para (?:piorar|completar)|(?:segund|terceir|quart)[oa](?=[,:]| \w+ é)"
)

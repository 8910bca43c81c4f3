"""Which words are bad news for a firm of any trade, and which name what it needs."""

import re
from enum import Enum, auto

from balcao.core.text.phrases import phrases
from consultor.rules.listening import cues


class Pole(Enum):
    ILL = auto()
    NEED = auto()


# The usual suspects and what they do. To name one is not yet to complain of it.
SUSPECT = phrases(
    r"""concorren\w+|sazonal\w+|crise|pirat\w+|pendenci\w+|pendentes?|debitos?|emprestimos?
    financiamentos?|agiota|assalt\w+|fraud\w+|golpes?|arromb\w+|vandal\w+|invas\w+|sabot\w+
    doenc\w+|doentes?|surtos?|infec\w+|infest\w+|intoxic\w+|fung\w+|cupi(?:m|ns)|ratos?|baratas
    carrapatos?|parasit\w+|lesa?o|lesoes|machuc\w+|alergi\w+|colicas?|febre|virus|bichos?
    enchentes?|alag\w+|geadas?|granizo|estiagem|secas?|incendios?|infiltr\w+|goteiras?|umidade
    ferrugem|corros\w+|desgast\w+|sujeira|barulho|ruidos?|cheiro|odor|danos?|conflit\w+|atritos?
    desentend\w+|desavenc\w+|discuss\w+|resistencia|greves?|faltos\w+|indisciplin\w+|ma vontade
    preguic\w+|desleix\w+|descuid\w+|neglig\w+|incidentes?|ocorrencias?|intercorrenc\w+
    imprevist\w+|transtorn\w+|contratemp\w+|aborrec\w+|encrenc\w+|estresse|sustos?|surpresas?
    enrosco|perrengue|anorma\w+|anomal\w+|estranh\w+|suspeit[oa]s?|graves?|inconsist\w+
    discrep\w+|distorc\w+|diferencas?|(?:in|des)conformidad\w+|ressalvas?|restric\w+|objec\w+
    critica\w*|denuncia\w*|notificac\w+|notificad\w+|advert\w+|penalidad\w+|infrac\w+|embarg\w+
    litigi\w+|processad\w+|processos? (?:na justica|judicia\w+|contra)|ac(?:ao|oes) (?:na
    judicia\w+)|protestos?|chargebacks?|contestac\w+|obstacul\w+|entraves?|empecilhos?|barreiras?
    impedim\w+|impeditiv\w+|limitac\w+|limitante|ameac\w+|riscos?|vil(?:ao|a|oes)|culp\w+
    interrup\w+|paradas?|paralis\w+|instabil\w+|instave\w+|oscil\w+|desabastec\w+|carencia|fuga
    debandada|saida de (?:\w+ )?(?:clientes?|alunos?|gente|funcionari\w+|pessoal)|abus\w+|exager\w+
    troca de (?:pessoal|gente|funcionari\w+)|superlot\w+|engano\w*|equivoc\w+|peso|pesad[oa]s?
    impacto|influencia|interferencia|reflexo|efeito|a desejar|pontos? (?:frac|critic
    de atenc)\w+|calcanhar|drama|fantasma|tormento|pesadelo
    dilema|sangria|buraco|mortalidade|desgost\w+|descontent\w+|reincid\w+|recall|tombos?|colis\w+
    batidas?|explos\w+|curto.circuito|cortes? de \w+|racionamento|bloquei\w+|penhor\w+|execuc\w+
    sonega\w+|adulter\w+|falsific\w+|propina|assedio|fofoca\w*|rixas?|ciumes?|panelinha\w*
    corpo mole|ma fe|desonest\w+|sobrepreco|superfatur\w+|saturad\w+|saturacao|ociosidade
    sobrando|defasage\w+
    sem fundos?|retiradas? (?:acima|a mais|indevid\w+)|manchas?|trincas?|bolhas?|riscad\w+
    rasg\w+|amassad\w+|empen\w+|bolor|carunch\w+|insetos?|formigas?|lagartas?|pulgas?"""
)
# What nothing ought to be.
FLAWED = phrases(
    r"""velh[oa]s?|antiquad\w+|ultrapassad\w+|inchad\w+|salgad[oa]|abusiv\w+|suj[oa]s?|lotad[oa]s?
    cara$
    apertad\w+|pequen[oa]s?|umid[oa]s?|escur[oa]s?|abafad\w+|escondid\w+|mal \w+|ma|maus?
    complicad\w+|critic[oa]s?
    alarmantes?|relevantes?|significativ\w+|expressiv\w+|frequentes?|recorrentes?|comum|comuns
    gross[oa]s?|grosseir\w+|relapso\w*|desatent\w+|despreparad\w+|desqualific\w+|desanimad\w+
    cansad\w+|descapitaliz\w+|desregulad\w+|descalibr\w+|inferior\w*|defasagem|comprometid[oa] com d
    (?:acima|fora) d[oa] (?:mercado|media|normal|comum|curva|realidade|limite)
    abaixo d[oa] (?:mercado
    media|piso)|responsave\w+ pel[oa]s? (?:\w+ )?(?:queda|perda|atraso|avaria|prejuizo|defeito)s?"""
)
HARMS = phrases(
    r"""afet\w+|assust\w+|espant\w+|afugent\w+|afast(?:a|am|ou|aram)|incomod\w+|pes(?:a|am|ou|ar
    aram|ando|ado)|impact\w+|influ\w+|interfer\w+|compromet(?:e|em|eu|er)|abal\w+|limit(?:a|am|ou)
    derrub\w+|inviabiliz\w+|ameac\w+|atrapalh\w+|desanim\w+|desestimul\w+|inib\w+|restring\w+
    sufoc\w+|corro(?:i|em|eu)|deterior\w+|desbot\w+|descasc\w+|descol\w+|deform\w+|derret\w+
    fur(?:a|am|ou|aram)|enrol(?:a|am|ou)|engan\w+|ment(?:e|em|iu)|burl\w+|trapace\w+|vacil\w+
    pis\w+ na bola|d\w+ (?:cano|o cano|bolo|pau|zebra)|pendur\w+|reclam\w+|protest\w+|resist\w+ a
    demit\w+|dispens(?:ou|amos)|fech\w+ (?:as portas|no vermelho)|sa\w+ do ar|trav\w+|apag(?:a|ou)
    superaquec\w+|esquent\w+ demais|migr\w+ para|troc\w+ (?:a gente|de fornecedor|de loja)
    (?:lev|peg|tir|met)\w+ (?:\w+ ){0,2}(?:para casa|do caixa|escondido|a mao)|(?:vend
    ped)\w+ por fora
    recu(?:a|ou|aram)|esfri\w+|minguo?u|sum\w+|desaparec\w+|larg(?:a|am|ou|aram)|se acident\w+
    imped\w+|encarec\w+|agrav\w+|decepcion\w+|desagrad\w+|aflig\w+|castig\w+|doi|chi(?:a|am|ou)
    tir(?:a|am|ou|aram|ado|ando) (?:\w+ )?(?:o sono|clientes?|fregues\w*|alunos?|vendas?|movimento
    ninguem|nada)|levou (?:\w+ )?(?:ninguem|clientes?)|deix\w+ (?:\w+ ){0,2}na mao|mex\w+ com (?:a
    o|nos)|f(?:az|ez|azem) (?:\w+ )?(?:diferenca|falta|cocega\w*|mal)|d(?:a|ao|eu|ava|ado
    eram) (?:\w+ )?trabalho|dev(?:e|emos|o|ia)(?= nada| a | para|$)|ach\w+ (?:caro|ruim)|queix\w+
    pens\w+ em sair|(?:sa(?:i|em|iu|iram|indo))(?= daqui| da empresa| por | em \w+ anos|$)
    fal\w+ mal
    ped\w+ (?:o dinheiro de volta|desconto|reembolso|troca|para sair)|mud\w+ nada n[oa]s?
    question(?:a|am|ou) o (?:preco|valor)|questionad[oa]s?|contestad[oa]s?|pechinch\w+|engui\w+
    adoec\w+|fog(?:e|em)|fugi\w+
    explica\w*(?= (?:[oa]s?|isso|ess[ea]|nada)\b(?! \w+ (?:ao|para|pro))|$)|justifica(?= [oa] que)
    procede\w*|sustent(?:a|ou)$|tem (?:\w+ )?(?:a ver|relacao)|entra n[ao] (?:conta|lista) d
    precis(?:a|am|amos|o|ou|aram|ei) (?:de|\w+[aei]r)
    necessi\w+|depend\w+|recorr\w+|exig\w+ (?:atencao|acao|mudanca)|chama\w* (?:a )?atencao"""
)
ILLS = (SUSPECT, HARMS, FLAWED)
NEED = phrases(
    rf"""{cues.CONTROL.pattern}|criterios?|rotinas?|regras?|politicas?|procedim\w+|protocolos?
    roteiros?|checklists?|manua(?:l|is)|escalas?|triagem|tabelas?|planilhas?|relatorios?|agendas?
    diarios? de|livros? de|orde(?:m|ns) de (?!despejo|prisao)\w+|formularios?|termos? de
    cronogramas?|calendarios?|orcamentos?|planos? de (?!saude)\w+|previs\w+|programacao|gestao
    gerent\w+|supervis\w+|lider\w*|responsave\w+|substitut\w+|sucess\w+|organiz\w+|comunicac\w+
    integrac\w+|alinhament\w+|reuni\w+|feedback|avaliac\w+|pesquisas?|analises?|calcul\w+|contagem
    concilia\w+|revis\w+|inspec\w+|vistori\w+|rastre\w+|monitor\w+|anot\w+|historico d[oa]s?
    document\w+|comprov\w+|recibos?|notas?|assinatur\w+|clausulas?|garantias?|seguro|alvara
    licencas?|laudos?|certific\w+|etiquet\w+|identificacao|sinalizac\w+|separac\w+|limites?
    alcada|autonomia|visibilidade|visao|nocao|clareza|informac\w+|dados|numeros?|confirmacao
    lembretes?|avisos?|respostas?|follow.?up|prospec\w+|captac\w+|fideliz\w+|estrategia|foco
    presenca|vendas?|vendedor\w*|clientes?|fregues\w*|alunos?|pacientes?|pedidos?|demanda|procura
    movimento|publico|candidat\w+|mao de obra|(?<!\ba )gente|pessoal|funcionari\w+|equipe|braco
    espaco|lugar|vagas?|estrutura|capacidade|equipamentos?|ferramentas?|material|pecas?|estoque
    gerador|cameras?|caixa|troco|verba|credito|folego|folgas?|ferias|resultados?|sobra\w*|solucao
    comprometimento|engajamento|interesse|disciplina|experiencia|qualific\w+|capacit\w+|preparo
    suficient\w+|adequad\w+|definid\w+|clar[oa]s?|formal\w*|atualiz\w+|direito|confianca|quem
    copias?|epis?|uniformes?|horarios?|automa\w+|ventilac\w+|iluminac\w+|refrigerac\w+|cobertura
    protec\w+|seguranca|alarme|extintor\w*|estacionamento|acesso|placas?|fachada|vitrine|catalogo
    software|aplicativo|computador\w*|balanca|hierarquia|organograma|divisao|definicao|prioridades?
    cargos?|carreira|incentivos?|premi\w+|cotac\w+|negociac\w+|precific\w+|apurac\w+|fechamento
    balanco|balancete|contabilidade|auditoria|fiscalizacao d|testes?|amostra\w*|diagnostico|dialogo
    contato|relacionamento|recompra|indicac\w+|anuncios?|redes? socia\w+|instagram|alternativas?
    outr[oa]s?$|como|onde|ninguem|alguem|o telefone|a tempo|no prazo|para \w+[aei]r|jeito
    condic\w+"""
)
# Beyond the firm's reach. That one of these does nothing is good news.
OUTSIDE = phrases(
    r"concorren\w+|crise|sazonalidade|chuvas?|clima|seca|calor|frio|dolar|cambio|inflacao|economia"
    r"|inverno|verao|pandemia|pirataria|eleic\w+|reajuste|aumento d[eo] preco"
)
# What is done about a trouble, and ought to be.
REMEDY = phrases(
    rf"""{cues.CONTROL.pattern}|(?:resolv|evit|reduz|cobr|trat|avis|anot|olh|analis|investig|apur
    corrig|consert|repar|repo|repass|recuper|atend|ouv|escut|lig|cuid|lanc|calcul|cont|comunic|quit
    negoci|renegoci|pun|descont|separ|justific|entend|descobr|impe|segur|suport|aceit|lid|venc
    compens|inclu|prev|tom|assum|admit|reconhec|enxerg|toler|aprend|fiscaliz|vigi)\w*"""
)
# What ought to go down. Anything else ought to go up.
_COST = phrases(
    r"""custos?|despesas?|gastos?|aluguel|energia|luz|agua|impostos?|tarifas?|taxas?|fretes?|folha
    insumos?|materia.prima|combustivel|diesel|dolar|consumo|contas? de|prazo de entrega
    preco d[oa]s? (?!noss)\w+"""
)
_GAIN = phrases(
    r"""vendas?|faturamento|receita|lucro|margem|salarios?|ticket|movimento|producao|clientes
    alunos|precos?|tabela|procura|demanda|mensalidades?|diaria|ocupacao|conversao|empresa|negocio
    produtividade|qualidade|carteira|caixa|dinheiro|pagamento|pix|repasse|comissao"""
)


def ill_at(plain: str) -> re.Match[str] | None:
    """The bad news that a text opens with."""
    found = (words.match(plain) for words in (cues.TROUBLE, *ILLS))
    return next(filter(None, found), None)


def of(phrase: str) -> Pole | None:
    """By the first word that has one: "controle de perdas" is needed, and "perda de peças" not."""
    found = [
        (match.start(), rank, pole)
        for rank, (words, pole) in enumerate(
            ((cues.TROUBLE, Pole.ILL), (SUSPECT, Pole.ILL), (NEED, Pole.NEED))
        )
        if (match := words.search(phrase))
    ]
    return min(found)[2] if found else None


def should_fall(subject: str) -> bool | None:
    """None for what is neither a cost nor a gain."""
    if of(subject) is Pole.ILL or _COST.search(subject):
        return True
    return False if _GAIN.search(subject) else None

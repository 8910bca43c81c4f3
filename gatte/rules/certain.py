"""What a message says beyond doubt.

These rules also read answers inside forms, so each looks for a request and not for a word: a
shop has attendants, operators and complaining customers of its own.
"""

import re
import unicodedata
from collections.abc import Iterator

from balcao.core.rules.text import fold
from gatte.rules.spelling import standardise


def _any(options: str) -> str:
    """A pattern for any of the options, which white space separates; `_` stands for a space."""
    return "(?:" + "|".join(options.split()).replace("_", " ") + ")"


def _phrases(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_PAUSE = re.compile(r"[.,;:!?\n()…]+| - ")
_GREETING = _any("""
    oi+e? ola oie oii ole alo opa oba eai eae iae e_ai e_ae ei hey hello hi salve saudacoes fala
    fala_ai bo[ma]_(?:dia|tarde|noite|madrugada) boas? dia tarde noite bd
""")
_COURTESY = _any("""
    por_favor por_gentileza favor gentileza urgente urgentemente urgencia com_urgencia agora ja logo
    rapido ai aqui entao so apenas mesmo pelo_amor_de_deus socorro ok sim
""")

_SPELT_DIGITS = {
    name: digit
    for digit, names in enumerate(
        (
            "zero",
            "um primeir[ao]",
            "dois segund[ao]",
            "tres terceir[ao]",
            "quatro quart[ao]",
            "cinco quint[ao]",
            "seis sext[ao]",
            "sete setim[ao]",
            "oito oitav[ao]",
            "nove non[ao]",
        )
    )
    for name in names.split()
}
_CHOOSING = _any("""
    eu quero queria escolho escolhi prefiro vou_de vou_na vou_no pode_ser seria digitei e a o na no
    seleciono selecionar escolher marca marco fico_com vai vamos para_mim minha escolha vou_querer
    acho_que manda opcao numero nro nr num n item alternativa menu do de por_favor essa ai mesmo
    entao
""")
_CHOICE = re.compile(rf"(?:{_GREETING} )*(?:{_CHOOSING} )*(\w+)(?: {_CHOOSING})*")
_NOT_A_CHOICE = re.compile(r"[$%+]|(?<![\w ])-\d|^-\d")


def menu_digit(text: str) -> int | None:
    """The digit of a message that only picks an option: `4`, `4.`, `opção 4`, `4️⃣`, `quatro`."""
    if len(text) > 80 or _NOT_A_CHOICE.search(text):
        return None
    plain = "".join(str(unicodedata.digit(char, char)) for char in fold(text))
    plain = re.sub(r"\b(?:no?|num)\W*(?=\d)", "numero ", plain)
    plain = standardise(re.sub(r"\b(op[a-z]*|numero|item)(?=\d)", r"\1 ", plain))
    choice = _CHOICE.fullmatch(plain)
    if choice is None:
        return None
    picked = choice[1]
    if re.fullmatch(r"0?\d[ao]?", picked):
        return int(picked.rstrip("ao"))
    # Alone, "segunda" and "quinta" are days of the week.
    named = re.search(r"\b(?:opcao|alternativa|item|a|o)\b", plain)
    for name, digit in _SPELT_DIGITS.items():
        if re.fullmatch(name, picked) and (named or "[" not in name):
            # In "quero um", the word is an article.
            return None if picked == "um" and "quer" in plain and not named else digit
    return None


_MENU = _any("""
    menus? mneu meni manu_principal opcoes inicio iniciar comecar recomecar start comeco
""")
_ABOUT_THE_MENU = _any("""
    eu me quero queria gostaria preciso pode poderia ver rever mostra mostrar mostre manda mandar
    mande envia enviar envie abre abrir abra exibir exibe volta voltar volte retornar ir leva passa
    repete repetir cade qual quais sao tem e o a os as ao do de das no para principal inicial
    anterior novamente novo lista disponiveis atendimento voce voces vamos
""")
_ADDRESSEE = _any("pessoal gente gatte equipe galera amig[oa]s? a_todos moc[oa] time tecnologia")
_PADDING = _phrases(_GREETING, _COURTESY, _ADDRESSEE)
_MENU_REQUEST = re.compile(rf"(?:(?:{_ABOUT_THE_MENU}|{_MENU}) )+")


def asks_for_menu(text: str) -> bool:
    """Whether the message is a request for the menu, or a greeting and nothing more."""
    if len(text) > 120:
        return False
    plain = standardise(text)
    rest = _PADDING.sub("", plain).split()
    if not rest:
        return bool(re.match(rf"(?:{_ADDRESSEE} )?{_GREETING}\b", plain)) and plain not in {
            "dia",  # these three also answer "when?" and "how was it?"
            "tarde",
            "noite",
            "boa",
        }
    names_it = any(re.fullmatch(_MENU, word) for word in rest)
    # "quero começar" may be about the product; "começar de novo" is not.
    starting = {"comecar", "iniciar"} & set(rest) and {"quero", "queria", "preciso"} & set(rest)
    return names_it and not starting and bool(_MENU_REQUEST.fullmatch(" ".join(rest) + " "))


_WANT = _any("""
    quero queria quer preciso precisava precisando precisamos queremos gostaria prefiro preferia
    desejo precisa_de necessito exijo solicito solicitar aguardo aguardando esperando querendo pedi
    peco pedindo
""")
_ARTICLE = _any("o a os as um uma algum alguma outr[oa] seus? suas? de dos? das? e qualquer")
_ARTICLES = rf"(?:(?:{_COURTESY}|{_ARTICLE}) ){{0,4}}"
_HUMAN = _any("""
    (?:ser_|seres_|atendimento_|suporte_|atendente_|ajuda_|pessoa_|contato_)?human[oa]s? human
    atendimento_(?:humanizado|pessoal|ao_vivo) carne_e_osso quem_e_gente ser_vivo
    (?:pessoas?|gente|alguem|atendimento|atendente)_(?:de_verdade|real|reais|viv[ao])
""")
_ATTENDANT = rf"(?:{_HUMAN}|atendentes?)"
_INDIVIDUAL = _any("""
    alguem pessoas? (?<!\\ba_)(?<!\\bpara_)gente operadora? gerente gerencia supervisora?
    responsavel funcionari[oa]s? colaborador(?:a|es)? agente chefe superior coordenadora?
""")
_STAFF = _any("""
    tecnic[oa]s? suporte analista especialista consultora? equipe pessoal moc[oa] menin[oa] rapaz
    don[oa] financeiro setor atendimento representante departamento (?<=um_de_)voces diretora?
    ninguem
""")
_ANYONE = rf"(?:{_ATTENDANT}|{_INDIVIDUAL}|{_STAFF})"
_ROBOT = _any("""
    robos? maquina ia inteligencia_artificial assistente_virtual gravacao (?<=do_)automatico
    (?:atendimento|respostas?|mensagem|mensagens)_(?:automatic[oa]s?|prontas?|eletronico|virtual)
""")
_TALK = _any("""
    falar fala falo fale conversar converso conversa tratar contato resolver atendimento papo ideia
    continuar seguir chat
""")
_HAND_OVER = _any("""
    passa passar passe transfere transferir transfira transferid[oa] transferencia encaminha
    encaminhar encaminhe encaminhad[oa] direciona direcionar direcione direcionad[oa] conecta
    conectar conecte repassa escala escalar redireciona
""")
_FETCH = _any("""
    cade chama chame chamar chamem bota coloca poe arruma arranja libera aciona manda me_da me_ve
    me_passa
""")
_END = rf"(?=(?: {_COURTESY})*$)"
_TO = r"(?:(?:ai|aqui|para|que|pode|poderia|possa|consegue|vai|disponivel|por favor) ){0,3}"
_SERVE_ME = _any("""
    me_atend(?:er|a|e|endo) me_respond(?:er|a|e) (?:falar|fala|fale|conversar)_comigo para_responder
    assum(?:ir|e|a)_(?:a_conversa|o_atendimento|aqui) n[ao]_(?:conversa|linha|chat)
""")

_PERSON_REQUEST = _phrases(
    # "falar com um técnico"
    rf"{_TALK} (?:(?:direto|diretamente|pessoalmente|isso|e|{_COURTESY}) ){{0,2}}(?:com|cum|co)"
    rf" {_ARTICLES}(?!ninguem){_ANYONE}",
    rf"falar {_ARTICLES}{_ATTENDANT}",
    rf"(?:atendid[oa]|atendimento) (?:por|pel[oa]) {_ARTICLES}{_ANYONE}",
    # "quero ver isso com uma pessoa"
    rf"(?:{_WANT}|posso|so) (?:(?!{_WANT} |nao |problema |erro |demonst|apresent)\w+ ){{0,6}}"
    rf"com (?:(?:uma? |algum )?atendente|uma pessoa|alguem|{_HUMAN}){_END}",
    # "me passa pro suporte"
    rf"me (?:{_HAND_OVER}|coloca|coloque|poe|bota|joga|manda|liga) (?:{_COURTESY} )?"
    rf"(?:para|a|ao|com|na fila) {_ARTICLES}{_ANYONE}",
    rf"{_HAND_OVER} (?:(?:{_COURTESY}|eu|isso|(?:a |o )?\w+ (?:atendimento|conversa|caso)) )?"
    rf"(?:para|ao|com) {_ARTICLES}(?:{_ATTENDANT}|alguem|uma pessoa|agente|suporte|tecnico"
    r"|analista|especialista|supervisor)",
    rf"(?:pede|peca|pode pedir) para (?:alguem|uma pessoa|uma? {_ATTENDANT})",
    rf"(?:me transf(?:ere|ira|erir)|ser transferid[oa]|transferir (?:o )?atendimento){_END}",
    # "quero um atendente", "chama o gerente"
    rf"(?:{_WANT}|{_FETCH}) {_ARTICLES}(?:{_ATTENDANT}|{_ANYONE} {_HUMAN})",
    rf"(?:{_WANT}|{_FETCH}) {_ARTICLES}{_INDIVIDUAL}"
    rf"(?:{_END}| d[aoe] (?:suporte|equipe|atendimento|gate|voces)| {_TO}me ajud\w+)",
    rf"(?:chama|chame|chamar) {_ARTICLES}{_STAFF}(?: do suporte)?(?: para mim)?{_END}",
    rf"(?:transf(?:ere|ira|erir)(?: me)? para (?:um|algum|o)|^passa) {_ANYONE}{_END}",
    # "alguém pode me atender?", "tem gente aí?"
    rf"(?:{_ATTENDANT}|alguem|pessoa|gente|tecnico|funcionario) {_TO}{_SERVE_ME}(?! bem| mal)",
    rf"{_ANYONE} {_TO}(?:me atender|(?:falar|conversar) comigo)",
    rf"{_FETCH} {_ARTICLES}{_ANYONE} n[ao] (?:conversa|linha|chat)",
    rf"{_ATTENDANT} {_TO}me ajud[ae]r?",
    rf"(?:{_ATTENDANT}|alguem(?: do suporte)?) {_TO}me (?:lig(?:a|ar|ue)|cham[ae]r?)",
    rf"(?:alguem|pessoa|{_ATTENDANT}) (?:ai )?(?:para|com quem) (?:eu )?(?:possa )?"
    r"(?:falar|conversar)",
    r"(?:alguem|pessoa|gente) (?:de carne e osso|que nao seja (?:um )?robo)",
    r"(?:falar|conversar) com quem (?:manda|resolv\w+|entend\w+|decid\w+|possa)",
    rf"so (?:uma? )?(?:pessoa|{_ATTENDANT}) (?:\w+ )?resolve\w*",
    rf"{_WANT} que {_ARTICLES}{_HUMAN}",
    rf"(?:tem|ha|existe|teria) {_ARTICLES}(?:{_HUMAN}|(?:atendentes?|alguem|pessoa|gente)"
    rf"(?:{_END}| disponive\w+| online| livre| atendendo| para (?:eu )?(?:falar|conversar)))",
    rf"^(?:algum|alguma|nenhum) {_ANYONE} (?:disponivel|online|livre|ai)",
    rf"(?:^|tem )(?:alguem|{_ATTENDANT}) (?:ai|alem do robo|(?:do suporte )?por favor)",
    rf"^alguem{_END}",
    # "prefiro que um atendente explique", "preciso da ajuda de uma pessoa"
    rf"{_WANT} que (?:um atendente|uma pessoa|alguem) (?:me \w+|veja isso|explique|responda)",
    rf"(?:ajuda|auxilio|atendimento|opcao) de (?:uma? |algum )?(?:atendente|pessoa|alguem){_END}",
    rf"(?:esperar|aguardar) (?:por )?{_ARTICLES}{_ATTENDANT}",
    rf"(?:precisa|tem que|tem como|pode) ser (?:com )?(?:uma pessoa|um atendente){_END}",
    # Nobody in a shop is called "um humano", but the bot is asked whether it is one.
    r"(?<!\be )(?<!\bou )(?<!\bcom )(?<!parece )(?<!\be uma )(?<!\bcom uma )"
    r"(?:(?:um|algum) (?:ser )?humano|atendimento (?:humano|real)"
    r"|(?:pessoa|alguem|ninguem) (?:de verdade|real))(?! ou )",
    # "chega de robô"
    r"(?:nao (?:quero|vou|gosto de|aguento|falo com)(?: mais)?|chega de|cans(?:ei|ad[oa]) d\w+"
    r"|odeio|detesto|desisto d\w+|ja deu d\w+|me recuso a|nao sou obrigado a"
    r"|sai[ro]? d\w+|me tira d\w+) "
    r"(?:(?:ficar )?(?:fala|conversa)\w* com |ser atendid[oa] por |saber de )?"
    rf"(?:um |uma |o |esse |essa )?{_ROBOT}(?! d[eoa] )",
    r"(?:^sai|desliga (?:o|esse)|^sem) robo",
)
_BARE_PERSON = re.compile(
    rf"{_ARTICLES}(?:com )?{_ARTICLES}"
    rf"(?:{_ATTENDANT}(?: {_ATTENDANT})*|operador|uma pessoa)"
)
# What follows shows that the person works for the customer, or that sales is who is wanted.
_SOMEONE_ELSE = re.compile(
    r" (?:d[oa]s? (?:caixa|balcao|loja|banco|sefaz|turno|minha|meu|nossa|nosso|contabilidade"
    r"|operadora|ifood|stone|cielo|internet)|daqui|aqui d[ao]|fisica|juridica|nov[oa]|a mais"
    r"|no (?:sistema|pdv|caixa|cadastro)|cadastrad\w+|(?:so )?(?:consiga|veja|tenha|acesse)"
    r"|nao (?:consegue|conseguiu|loga|entra)|[oa] (?:comanda|mesa|venda|pedido|backup|caixa)"
    r"|(?:d[oe] |do setor (?:de )?)?(?:comercial|vendas))\b"
)
# The words before a request deny it, put it in the past or make it a task in the customer's shop.
_NOT_ASKED = re.compile(
    r"\b(?:(?:nao|nem) (?:(?:eu|me|vou|vai|e|ha|mais|estou|tem|ser) ){0,2}"
    r"(?:(?:quero|queria|precis\w+|necessario|necessidade|desejo|pedi|querendo|pretendo|questao)"
    r" (?:(?:mais|de|da|que|para|me|ser|nem|eu|ajuda) ){0,4})?"
    r"|sem (?:precisar |ter que |necessidade )?(?:de |me )?|dispenso "
    r"|(?:acabei|acabo|depois|gostei) de |(?:consegui|tive que|fui|foi|apos|adorei|bom|otimo) "
    r"|obrigado (?:por|pelo) |(?:entrei|entrou|tive) (?:em )?|(?:clientes?|fregues) (?:\w+ )?)$"
)
_SHOP_TASK = re.compile(
    r"\b(?:cadastr\w+|login|senha|permiss\w+|comiss\w+|usuario|comanda|mesa|acesso|perfil)\b"
)
_ABOUT_TALKING = re.compile(rf"\b(?:{_TALK}|me|{_HUMAN}|{_ROBOT})\b")
_TRIMMED = _phrases(_GREETING, _COURTESY)
_INSISTING = _phrases(_HUMAN, "por favor|por gentileza|urgente|agora|logo|chega|nada|nao \\w+")


def _clauses(text: str) -> list[str]:
    said = " ".join(word for word in text.replace("\n", " . ").split() if "@" not in word)
    return [clause for part in _PAUSE.split(said) if (clause := standardise(part))]


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - 60) : found.start()]


def _is_a_request(found: re.Match[str]) -> bool:
    phrase, before, clause = found[0], _before(found), found.string
    if _SOMEONE_ELSE.match(clause, found.end()):
        return False
    if _SHOP_TASK.search(phrase) and not _ABOUT_TALKING.search(phrase):
        return False
    # "vou falar com o gerente" and "preciso falar com o dono antes" are about the writer's boss.
    later = before.endswith("vou ") or clause.startswith((" antes", " primeiro"), found.end())
    if later and not re.search(_ATTENDANT, phrase):
        return False
    # "não tem atendente?" and "não consegui falar com um atendente" both ask for one.
    if phrase.startswith(("tem ", "existe ", "ha ", "nao ")) or before.endswith("nao consegui "):
        return True
    # Speech puts the negation last: "precisa chamar atendente não".
    return not _NOT_ASKED.search(before) and clause[found.end() :] != " nao"


def _mentions_of_a_person(clauses: list[str]) -> Iterator[bool]:
    """For each phrase shaped like a request for a person, whether it is one."""
    for clause in clauses:
        yield from map(_is_a_request, _PERSON_REQUEST.finditer(clause))


def _is_only(pattern: re.Pattern[str], clause: str) -> bool:
    return len(clause) < 200 and bool(pattern.fullmatch(" ".join(_TRIMMED.sub("", clause).split())))


def asks_for_person(text: str) -> bool:
    """Whether the writer wants a person instead of the bot."""
    clauses = _clauses(text)
    if any(_mentions_of_a_person(clauses)) or _is_only(_BARE_PERSON, " ".join(clauses)):
        return True
    # After a name, a lone "atendente" is a job title. Beside a plea or a refusal it is a request.
    return any(
        _is_only(_BARE_PERSON, clause)
        and bool(_INSISTING.search(" ".join(clauses[max(0, at - 1) : at + 2])))
        for at, clause in enumerate(clauses)
    )


_GRIEVANCE = _any("reclamacao reclamacoes queixa denuncia insatisfacao indignacao descontentamento")
_AUTHORITY = _any("""
    procon ouvidoria ouvidor reclame_aqui consumidor_gov defesa_do_consumidor pequenas_causas
    juizado
""")
_FILE = _any("""
    fazer faco registrar registro registre registra abrir abro abre abra formalizar formalizo
    protocolar deixar deixo prestar apresentar enviar mandar manifestar tenho fazendo registrando
    registrada anota anote
""")
_THE_FIRM = _any("voces a_gate (?:a|essa|sua|esta)_empresa")
_COMPLAINT = _phrases(
    rf"(?:{_FILE}|{_WANT}) (?:(?:aqui|ai|uma|um|a|minha|outra|nova|de|formalmente) ){{0,4}}"
    rf"{_GRIEVANCE}",
    rf"{_GRIEVANCE} (?:formal|oficial|contra)",
    rf"(?:canal|setor|email|e mail|protocolo) (?:de|para) {_GRIEVANCE}",
    rf"(?:{_WANT}|vou|vim|venho|irei|onde|como|quem) (?:(?:de|eu|posso|faco|para|aqui) ){{0,3}}"
    r"(?:reclamar|reclamo|denunciar)",
    _AUTHORITY,
    rf"(?:vou|vamos|irei|iremos) (?:te |lhes? )?processar{_END}",
    rf"process(?:ar|o|arei) {_THE_FIRM}",
    r"(?:entr\w+|acion\w+|ir|vou|vamos|vai|resolver|lev\w+|vemos|ve)(?: \w+){0,2} n?a justica",
    r"(?:acao|processo|medidas?|vias?|notificacao) (?:judicia\w+|extrajudicial|legais|cabiveis)",
    rf"(?:acao|processo) (?:contra|em) {_THE_FIRM}",
    r"entrar com (?:uma? )?(?:acao|processo)",
    rf"vai (?:ter|dar|virar) processo{_END}",
    r"(?:acion\w+|chamar|procurar|falei com) (?:o |um |a )?(?:meu |minha |nosso )?"
    r"(?:advogad[oa]|juridico)",
    r"(?:procurar|buscar|atras d\w+) (?:os )?meus direitos",
)
_BARE_COMPLAINT = re.compile(r"(?:e )?(?:uma )?(?:reclamacao|reclamacoes|reclamar|queixa|denuncia)")
# The customer's own customers complain too, and Procon also inspects shops.
_ANOTHER_QUARREL = _phrases(
    r"(?:o|um|uma|a|meus?|minha|os) (?:clientes?|fregues) (?:\w+ ){0,3}"
    r"(?:vai|vao|quer|querem|foi|ameac\w+|disse|abriu|fez)",
    r"(?:fiscal|fiscalizacao|exigencia|norma|regra|lei|multa) do procon",
    r"procon (?:exige|pede|obriga|pediu|exigiu|manda|veio|passou)",
    r"procon n[oa] (?:cupom|nota|rodape|etiqueta)",
    r"(?:reclamacao|reclamacoes|queixa) d[eoa]s? (?:um |uma |meus? )?clientes?",
    r"(?:nota|reputacao|avaliacao|avaliacoes|vi|bem avaliad\w+) (?:\w+ ){0,3}no reclame aqui",
)
_NOT_COMPLAINING = re.compile(
    r"\b(?:nao|nem|sem|nada|nenhuma) (?:(?:eu|quero|queria|vou|vim|estou|precis\w+|pretendo|tenho"
    r"|e|de|do|o|no|na|ao|que|para|a|uma|nenhuma|caso|fazer|abrir|entrar|ir"
    r"|acionar|com|mais) ){0,4}$"
)


def _mentions_of_a_complaint(clauses: list[str]) -> Iterator[bool]:
    """For each phrase shaped like a formal complaint, whether it is one."""
    for clause in clauses:
        elsewhere = _ANOTHER_QUARREL.search(clause)
        for found in _COMPLAINT.finditer(clause):
            # "se não, vou no Procon" is a threat.
            before = _before(found).replace("se nao ", "senao ")
            yield not elsewhere and not _NOT_COMPLAINING.search(before)


def complains_formally(text: str) -> bool:
    """Whether the writer files a complaint, or turns to the ombudsman, Procon or a court."""
    clauses = _clauses(text)
    return any(_mentions_of_a_complaint(clauses)) or any(
        _is_only(_BARE_COMPLAINT, clause) for clause in clauses[:2]
    )


_MERE_MENTION = _phrases(
    r"(?:cada|meus?|minhas?|noss[oa]s?|quant[oa]s|por|sou|sou [oa]) (?:atendentes?|pessoas?)",
    r"nao (?:quero|precis\w+) (?:\w+ ){0,3}(?:ninguem|atendente|humano)",
    r"(?:sem|dispenso) (?:atendente|reclamacao)",
    r"(?:cadastr|adicion|inclu|exclu|remov|bloque|trein|contrat)\w+ (?:\w+ ){0,2}"
    r"(?:atendentes?|pessoas?|operador)",
    r"(?:falei|falando|conversei|falou|falamos) com (?:o |a |um |uma )?(?:atendente|tecnico)",
    r"(?:falar|conversar) com (?:[oa] )?(?:meus?|minhas?|noss[oa]|a gente|sefaz|contador)",
    r"(?:^|que |mas |e )[oa] atendente (?:\w+ ){0,2}\w+(?:ou|eu|iu|ava|isse)",
    r"(?:plano|acesso|licenca|sistema) para (?:\w+ )?pessoas?",
    r"alguem (?!me )(?!atend|respond)\w+ndo",
    r"nao e (?:bem )?(?:uma )?reclamacao",
    r"(?:nenhuma|nada a|nada que|nada para) reclam\w+",
    rf"(?:e|com) (?:uma? )?(?:pessoa|gente|humano|atendente) (?:\w+ )?ou (?:e |com )?(?:uma? )?"
    rf"(?:{_ROBOT}|automatico)",
    r"(?:sou|aqui e) (?:[oa] )?(?:responsavel|gerente|supervisora?|operadora?)",
    r"(?:prefiro|pode ser|serve) (?:com )?(?:o )?robo",
    r"(?:falar|falo|conversar) (?:sobre|de uma?|d[oa]|com voce$|com o contador)",
    r"(?:erro|corpo|direitos|recursos) humanos?",
    r"clientes? (?:\w+ )?reclam\w+",
    r"(?:ao|nao|para) processar|processar (?:[oa]s?) (?!gate|empresa)\w+",
)


# A name, perhaps with a job title, or an e-mail address: "Pessoa" is a common surname.
_INTRODUCTION = re.compile(
    r"(?:[A-ZÀ-Ý][a-zà-ÿ]+,? (?:e |d[aeo]s? )?){0,5}(?:[A-ZÀ-Ý][a-zà-ÿ]+|(?<=, )atendente)"
    r"|[^@\s]+@\S+"
)


def declines_escalation(text: str) -> bool:
    """Whether the text names a person or a complaint only to deny it, or to tell of others."""
    clauses = _clauses(text)
    mentions = [*_mentions_of_a_person(clauses), *_mentions_of_a_complaint(clauses)]
    if mentions:
        return not any(mentions)
    return any(map(_MERE_MENTION.search, clauses)) or bool(_INTRODUCTION.fullmatch(text.strip()))

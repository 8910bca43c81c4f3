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
    por_favor por_gentileza favor gentileza urgente urgentemente urgencia com_urgencia agora ja
    logo rapido ai aqui entao so apenas mesmo pelo_amor_de_deus socorro ok sim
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
    opcao numero nro nr num n item alternativa menu do de por_favor essa ai mesmo entao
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
    if re.fullmatch(r"0?\d", picked):
        return int(picked)
    # Alone, "segunda" and "quinta" are days of the week.
    named = "opcao" in plain or "alternativa" in plain
    for name, digit in _SPELT_DIGITS.items():
        if re.fullmatch(name, picked) and (named or "[" not in name):
            return digit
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
    desejo necessito exijo solicito solicitar aguardo aguardando esperando
""")
_ARTICLES = rf"(?:(?:{_COURTESY}|{_any('o a os as um uma algum alguma outr[oa] seus? suas? de dos? das? e qualquer')}) ){{0,4}}"
_HUMAN = _any("""
    humanos? humana ser_humano seres_humanos atendimento_(?:humano|humanizado|pessoal|real)
    suporte_humano (?:pessoas?|gente|alguem|atendimento)_(?:de_verdade|real|reais|viv[ao]|de_carne)
    carne_e_osso human
""")
_ATTENDANT = rf"(?:{_HUMAN}|atendentes?)"
_STAFF = _any("""
    alguem pessoas? gente operadora? tecnic[oa]s? suporte gerente gerencia supervisora? responsavel
    analista especialista consultora? funcionari[oa] colaboradora? agente equipe pessoal moc[oa]
    rapaz dono chefe superior coordenadora? financeiro setor atendimento representante
""")
_ANYONE = rf"(?:{_ATTENDANT}|{_STAFF})"
_ROBOT = _any("""
    robos? maquina ia inteligencia_artificial assistente_virtual gravacao
    (?:atendimento|respostas?|mensagem|mensagens)_(?:automatic[oa]s?|prontas?|eletronico|virtual)
""")
_TALK = _any("falar fala falo conversar converso tratar contato resolver atendimento papo ideia")
_HAND_OVER = _any("""
    passa passar passe transfere transferir transfira transferid[oa] transferencia encaminha
    encaminhar encaminhe encaminhad[oa] direciona direcionar direcione direcionad[oa] conecta
    conectar conecte repassa
""")
_END = rf"(?=(?: {_COURTESY})*$)"
_SERVE_ME = _any("me_atender me_atenda me_atende me_responder me_responda me_responde falar_comigo")

_PERSON_REQUEST = _phrases(
    rf"{_TALK} (?:(?:direto|diretamente|pessoalmente|{_COURTESY}|e) ){{0,2}}(?:com|cum|co)"
    rf" {_ARTICLES}{_ANYONE}",
    rf"falar {_ARTICLES}{_ATTENDANT}",
    rf"me (?:{_HAND_OVER}|coloca|coloque|poe|bota|joga|manda|liga) (?:{_COURTESY} )?"
    rf"(?:para|a|ao|com) {_ARTICLES}{_ANYONE}",
    rf"{_HAND_OVER} (?:(?:{_COURTESY}|eu|isso|(?:o |a |meu |minha )(?:atendimento|conversa|caso)) )?"
    rf"(?:para|a|ao|com) {_ARTICLES}(?:{_ATTENDANT}|alguem|suporte|tecnico|setor|uma pessoa)",
    rf"(?:{_WANT}|cade|chama|chame|chamar|chamem|me (?:da|ve|arruma|passa)) {_ARTICLES}{_ATTENDANT}",
    rf"(?:{_WANT}|cade|chama|chame|chamar|chamem) {_ARTICLES}"
    rf"(?:alguem|pessoa|gerente|supervisora?|responsavel|operadora?)"
    rf"(?:{_END}| d[aoe] (?:suporte|equipe|atendimento|gate|voces))",
    rf"(?:atendid[oa]|atendimento) (?:por|pel[oa]) {_ARTICLES}{_ANYONE}",
    rf"(?:alguem|pessoa|{_ATTENDANT}) (?:(?:ai|para|que|pode|poderia|possa|consegue|vai|disponivel"
    rf"|por favor) ){{0,3}}{_SERVE_ME}",
    rf"{_ATTENDANT} (?:(?:ai|para|que|pode|poderia|possa) ){{0,3}}me (?:ajud|lig|cham)\w+",
    rf"(?:tem|ha|existe|teria) {_ARTICLES}(?:{_HUMAN}|(?:atendentes?|alguem|pessoa|gente)"
    rf"(?:{_END}| disponive\w+| online| livre| atendendo| para (?:eu )?(?:falar|conversar|atender)))",
    rf"(?:nao (?:quero|vou|gosto de|aguento)(?: mais)?|chega de|cansei d\w+|cansad[oa] d\w+|odeio"
    rf"|detesto|sair d\w+|me tira d\w+) (?:(?:ficar )?(?:fala|conversa)\w* com |ser atendid[oa] por )?"
    rf"(?:um |uma |o |esse |essa )?{_ROBOT}(?! d[eoa] )",
)
_BARE_PERSON = re.compile(
    rf"{_ARTICLES}(?:com )?{_ARTICLES}(?:{_ATTENDANT}(?: {_ATTENDANT}| e osso)*|operador|pessoa)"
)
# Whoever is named belongs to the customer's own business, or is the subject of a sentence.
_SOMEONE_ELSE = re.compile(
    r" (?:d[oa]s? (?:caixa|balcao|loja|banco|sefaz|turno|minha|meu|nossa|nosso|contabilidade"
    r"|operadora|ifood|stone|cielo)|daqui|aqui d[ao]|fisica|juridica|nov[oa]|a mais"
    r"|no (?:sistema|pdv|caixa|cadastro)|cadastrad\w+|(?:so )?(?:consiga|possa|veja|tenha|acesse)"
    r"|(?:d[oe] |do setor (?:de )?)?(?:comercial|vendas))\b"
)
# The words just before a request that deny it, put it in the past or give it to someone else.
_NOT_ASKED = re.compile(
    r"\b(?:(?:nao|nem) (?:(?:eu|me|vou|vai|e|ha|mais|estou|tem|ser) ){0,2}"
    r"(?:(?:quero|queria|precis\w+|necessario|necessidade|desejo|pedi|querendo|pretendo|faco questao)"
    r" (?:(?:mais|de|que|para|me|ser|nem|eu) ){0,3})?"
    r"|sem (?:precisar |ter que |necessidade )?(?:de |me )?|dispenso |(?:acabei|acabo|depois) de "
    r"|(?:vou|consegui|tive que|fui|foi|apos|obrigado por|adorei|gostei de|(?:bom|otimo)) )$"
)


def _clauses(text: str) -> list[str]:
    return [clause for part in _PAUSE.split(text) if (clause := standardise(part))]


def _stands(found: re.Match[str]) -> bool:
    """Whether the words before a request leave it a request."""
    before = found.string[max(0, found.start() - 60) : found.start()]
    # "não tem atendente?" and "não consegui falar com um atendente" both ask for one.
    if found[0].startswith(("tem ", "existe ", "ha ")) or before.endswith("nao consegui "):
        return True
    return not _NOT_ASKED.search(before)


def _mentions_of_a_person(clauses: list[str]) -> Iterator[bool]:
    """For each phrase shaped like a request for a person, whether it is one."""
    for clause in clauses:
        for found in _PERSON_REQUEST.finditer(clause):
            declined = clause[found.end() :] == " nao" and not found[0].startswith(("nao", "tem"))
            yield _stands(found) and not declined and not _SOMEONE_ELSE.match(clause, found.end())


def _is_only(pattern: re.Pattern[str], clause: str) -> bool:
    return bool(pattern.fullmatch(" ".join(_TRIMMED.sub("", clause).split())))


_TRIMMED = _phrases(_GREETING, _COURTESY)


def asks_for_person(text: str) -> bool:
    clauses = _clauses(text)
    if any(_mentions_of_a_person(clauses)):
        return True
    if _is_only(_BARE_PERSON, " ".join(clauses)):
        return True
    # After a name, a lone "atendente" is a job title; with "por favor" it is a request.
    return any(
        _is_only(_BARE_PERSON, clause)
        and bool(re.search(rf"\b(?:{_HUMAN}|{_COURTESY})\b", " ".join(clauses[at : at + 2])))
        for at, clause in enumerate(clauses)
    )


_GRIEVANCE = _any("reclamacao reclamacoes queixa denuncia insatisfacao indignacao")
_AUTHORITY = _any("""
    procon ouvidoria ouvidor reclame_aqui consumidor_gov defesa_do_consumidor pequenas_causas
    juizado
""")
_FILE = _any("""
    fazer faco registrar registro registre registra abrir abro abre abra formalizar formalizo
    protocolar deixar deixo prestar apresentar enviar mandar manifestar tenho fazendo registrando
    registrada anota anote
""")
_COMPLAINT = _phrases(
    rf"(?:{_FILE}|{_WANT}) (?:(?:aqui|uma|um|a|minha|outra|nova|de|registrada|formalmente) ){{0,4}}"
    rf"{_GRIEVANCE}",
    rf"{_GRIEVANCE} (?:formal|oficial|contra)",
    rf"(?:canal|setor|email|e mail|protocolo) (?:de|para) {_GRIEVANCE}",
    rf"(?:{_WANT}|vou|vim|venho|irei|onde|como|quem) (?:(?:de|eu|posso|faco|para|aqui) ){{0,3}}"
    r"(?:reclamar|reclamo|denunciar)",
    rf"(?:(?:{_WANT}|vou|acionar|ir|chamar|abrir|reclamar|falar|com|n[oa]|a?o|a) ){{0,4}}{_AUTHORITY}",
    r"(?:vou|vamos|irei|iremos) (?:te |lhes? )?processar(?= voces| a gate| (?:a|essa|sua) empresa|$)",
    r"processar (?:voces|a gate|(?:a|essa|sua) empresa)",
    r"(?:entrar|entrando|entrarei|acionar|ir|vou|resolver|levar)(?: \w+){0,2} (?:na|a) justica",
    r"(?:acao|processo|medidas?|vias?|notificacao) (?:judicia\w+|extrajudicial|legais|cabiveis)",
    r"(?:acao|processo) contra (?:voces|a gate|a empresa)",
    r"(?:acionar|acionei|acionando|chamar|procurar) (?:o |um |a )?(?:meu |minha |nosso )?"
    r"(?:advogad[oa]|juridico)",
    r"(?:procurar|buscar|atras d\w+) (?:os )?meus direitos",
)
_BARE_COMPLAINT = re.compile(r"(?:e )?(?:uma )?(?:reclamacao|reclamacoes|reclamar|queixa|denuncia)")
# The customer's own customers complain too, and inspectors visit shops.
_ANOTHER_QUARREL = re.compile(
    r"\b(?:(?:clientes?|fregues|consumidor) (?!(?:de voces|ha|desde|a|da gate)\b)(?:\w+ ){0,3}"
    r"(?:vai|vao|quer|querem|foi|ameac\w+|disse|abriu|fez)|(?:fiscal|fiscalizacao|exigencia|norma"
    r"|regra|lei|telefone|dados|numero) d[oa](?= procon.* (?:cupom|nota|etiqueta))"
    r"|(?:fiscal|fiscalizacao|exigencia|norma|regra|lei) d[oa])\b"
    r"|\bprocon (?:exige|pede|obriga|pediu|exigiu|manda)\b"
    r"|\b(?:reclamacao|reclamacoes|queixa) d[eo]s? (?:um |meus? )?clientes?\b"
    r"|\bnao (?:e|seria) (?:uma |bem uma )?reclamacao\b"
)


def _mentions_of_a_complaint(clauses: list[str]) -> Iterator[bool]:
    for clause in clauses:
        elsewhere = _ANOTHER_QUARREL.search(clause)
        for found in _COMPLAINT.finditer(clause):
            before = clause[max(0, found.start() - 60) : found.start()]
            yield not elsewhere and not _NOT_COMPLAINING.search(before)


_NOT_COMPLAINING = re.compile(
    r"\b(?:nao|nem|sem|nada|nenhuma) (?:(?:eu|quero|queria|vou|vim|estou|precis\w+|pretendo|tenho"
    r"|e|de|do|o|que|para|a|uma|nenhuma|caso|fazer|abrir|entrar|com|mais) ){0,4}$"
)


def complains_formally(text: str) -> bool:
    """Whether the writer files a complaint, or turns to the ombudsman, Procon or a court."""
    clauses = _clauses(text)
    return any(_mentions_of_a_complaint(clauses)) or any(
        _is_only(_BARE_COMPLAINT, clause) for clause in clauses[:2]
    )


def declines_escalation(text: str) -> bool:
    """Whether the text is shaped like a request or complaint that it denies or lays on others."""
    clauses = _clauses(text)
    mentions = [*_mentions_of_a_person(clauses), *_mentions_of_a_complaint(clauses)]
    return bool(mentions) and not any(mentions)

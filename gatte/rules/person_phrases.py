"""The ways of asking for a person, by kind. `person_requests` weighs what surrounds them."""

from gatte.rules.people import (
    ANYONE,
    ATTENDANT,
    DEPARTMENT,
    HUMAN,
    INDIVIDUAL,
    NAME,
    ROBOT,
    ROLE,
    SOMEBODY,
    STAFF,
)
from gatte.rules.phrasing import COURTESY, END, GREETING, WANT, any_of, phrases

_ARTICLE = any_of(
    "o a os as um uma algum alguma outr[oa] [st]eus? [st]uas? de dos? das? e qualquer"
)
ARTICLES = rf"(?:(?:{COURTESY}|{_ARTICLE}) ){{0,4}}"
TALK = any_of("""
    falar fala falo fale conversar converso conversa tratar contato resolver atendimento papo ideia
    continuar seguir chat dialogar interagir palavra palavrinha prosa prosear comunicar hablar
""")
_HAND_OVER = any_of("""
    passa passar passe transfere transferir transfira transferid[oa] transferencia encaminha
    encaminhar encaminhe encaminhad[oa] direciona direcionar direcione direcionad[oa] conecta
    conectar conecte repassa escala escalar redireciona redirecionar repassar transferisse passasse
    encaminhasse volta voltar devolve
""")
_FETCH = any_of("""
    cade chama chame chamar chamem bota coloca poe arruma arranja libera aciona manda me_da me_ve
    me_passa chamasse traz traga bote coloque colocar botar ponha arrume arranje arrumar desenrola
    consegue providencia acione acionar libere procuro procurando
""")
_BETWEEN = any_of("""
    ai aqui dai para que pode poderia possa consegue vai disponivel por_favor de_voces da_gate
    d[oa]_(?:suporte|equipe|empresa) vem vir venha
""")
_TO = rf"(?:{_BETWEEN} ){{0,4}}"
_SERVE_ME = any_of("""
    (?:me|nos)_(?:atend|respond)(?:er|a|e|endo|esse) (?:falar|fala|fale|conversar|falasse)_comigo
    para_(?:responder|atender) me_dar_(?:uma_)?atencao me_(?:ouvir|escutar) assumir(?:_daqui)?
    (?:olhar|ler|ver|lendo|vendo)_(?:essa|esta|a|as|minhas?)_(?:conversa|mensage\\w+)
    assum(?:ir|e|a)_(?:a_conversa|o_atendimento|aqui) n[ao]_(?:conversa|linha|chat)
""")
_START = rf"^(?:(?:{GREETING}|e|sera que|por favor|por acaso) )*"
_THERE = any_of("""
    (?:por_)?ai(?!_que) online on disponive\\w+ livre atendendo do_outro_lado na_escuta acordad[oa]
    lendo me_(?:ouvindo|lendo|escutando) de_plantao na_empresa trabalhando_(?:ai|hoje)
    nesse_(?:chat|numero|zap)
""")
_OUTSIDER = any_of("""
    meus? minhas? noss[oa]s? gente contador\\w* contabil\\w* banco sefaz receita soci[oa] client\\w+
    fornecedor\\w* vendedor\\w* comercial consultor\\w* robo assistente ia ifood stone cielo marido
    esposa familia companhia vivo claro tim enel samu uber prefeitura inss detran policia medic[oa]
    mae pai don[oa] patrao sistema maquin\\w+
""")
# "máquina de cartão" and "robô do delivery" are other machines.
_THE_BOT = rf"(?:(?:um|uma|o|esses?|essas?) )?{ROBOT}(?! d[eoa] (?!voces|merda|novo))"

_TALKING = phrases(
    # "falar com um técnico"
    rf"{TALK} (?:(?:direto|diretamente|pessoalmente|isso|e|{COURTESY}) ){{0,2}}(?:com|cum|co|con"
    rf"|ca|coa)"
    rf" {ARTICLES}(?!ninguem){ANYONE}",
    rf"falar {ARTICLES}{ATTENDANT}",
    rf"(?:atendid[oa]|atendimento) (?:por|pel[oa]) {ARTICLES}{ANYONE}",
    # "quero ver isso com uma pessoa"
    rf"(?:{WANT}|posso|so) (?:(?!{WANT} |nao |problema |erro |demonst|apresent)\w+ ){{0,6}}"
    rf"com (?:(?:uma? |algum )?atendente|uma pessoa|alguem|{HUMAN}){END}",
    rf"(?:so|melhor|preferia|prefiro) (?:falando|conversando) com {ARTICLES}{ANYONE}",
    r"(?:suporte|chat|atendimento) (?:ao vivo|de verdade|com pessoa)",
    rf"(?:{WANT}|posso) (?:de )?(?:falar|conversar) com (?:el[ea]|outr[oa]|um de voces){END}",
    # Whoever is not known to be an outsider may be an employee.
    rf"{WANT} (?:de )?(?:falar|conversar) com (?:[oa]|uma?|algum|seu|dona) (?!{_OUTSIDER})[a-z]+",
    rf"(?:explicar|contar|mostrar|perguntar|audio|falar) (?:\w+ ){{0,3}}para {ARTICLES}{SOMEBODY}",
    rf"{WANT} (?:o |um )?(?:contato|retorno) de (?:uma?|algum) {ANYONE}",
    r"(?:talk|speak) (?:to|with) (?:an? )?(?:human|person|agent|someone)",
)
_BEING_TRANSFERRED = phrases(
    # "me passa pro suporte"
    rf"{_HAND_OVER} (?:(?:{COURTESY}|eu|me|isso|(?:\w+ )?(?:atendimento|conversa|caso|mensagem)) )?"
    rf"(?:para|ao|a uma?) {ARTICLES}(?:{ANYONE}(?: {ROLE})?{END}|outr[oa]{END}|quem )",
    rf"^(?:me )?transf(?:erir|ere|erencia){END}",
    rf"me {_HAND_OVER} para el[ea]|^passa para el[ea]$|escala\w* (?:\w+ ){{0,3}}(?:nivel|n2)",
    rf"me (?:coloca|coloque|poe|bota) na fila(?:{END}| d[eo] atend\w+)",
    rf"(?:pede|peca|pedir|avisa|avise|fala|diz) (?:para )?{ARTICLES}{ANYONE} {_TO}"
    r"(?:me (?:retorn|cham|respond|procur|lig|atend)\w+|entrar em contato|ligar)",
    rf"me (?:{_HAND_OVER}|coloca|coloque|poe|bota|joga|manda|liga) (?:{COURTESY} )?"
    rf"(?:para|a|ao|com|na fila) {ARTICLES}{ANYONE}",
    rf"{_HAND_OVER} (?:(?:{COURTESY}|eu|isso|(?:a |o )?\w+ (?:atendimento|conversa|caso)) )?"
    rf"(?:para|ao|com) {ARTICLES}(?:{ATTENDANT}|alguem|uma pessoa|agente|suporte|tecnico"
    r"|analista|especialista|supervisor)",
    rf"(?:pede|peca|pode pedir) para (?:alguem|uma pessoa|uma? {ATTENDANT})",
    rf"(?:me transf(?:ere|ira|erir)|ser transferid[oa]|transferir (?:o )?atendimento){END}",
)
_SENDING_FOR = phrases(
    # "quero um atendente", "chama o gerente"
    rf"(?:cade|cham[ae]r?) {ARTICLES}(?:{NAME}|{DEPARTMENT}|{STAFF})(?: d[oa] {DEPARTMENT})?"
    rf"(?: ai)?(?: para mim)?{END}",
    rf"{WANT} {ARTICLES}(?:(?:pessoal|povo|alguem|moc[oa]|rapaz) d[oa] \w+"
    rf"|(?:setor|departamento) \w+)",
    rf"(?:{WANT}|{_FETCH}) {ARTICLES}(?:alguem|uma pessoa|gente) (?:que|com quem) "
    rf"(?!consiga|veja)\w+",
    rf"(?:{WANT}|{_FETCH}) (?:de )?(?:um|uma|algum|alguma) (?:{INDIVIDUAL}|tecnico) "
    r"(?:ai \w+|aqui|para mim)",
    rf"{WANT} (?:d?[oa] )(?:mesm[oa] (?:tecnic[oa]|moc[oa]|rapaz|pessoa|atendente)"
    rf"|{NAME}(?: d[oa] {DEPARTMENT})?{END}|don[oa] d(?:essa|a) (?:empresa|gate))",
    rf"procur(?:o|ando) (?:por |pel)?[oa] {NAME}{END}",
    rf"{_START}(?:pode )?cham[ae]r? [oa] (?!{_OUTSIDER})[a-z]+(?: de voces| para mim)?{END}",
    rf"(?:cair|chegar|chego) (?:nao|em|n[oa]) {ARTICLES}{ATTENDANT}|voce tem "
    rf"(?:um |algum )?{ROLE}$",
    rf"{WANT} (?:\w+ ){{1,6}}com (?:uma? )?{HUMAN}",
    rf"{WANT} que (?:uma?|algum|alguma) {ANYONE} me (?!contate)\w+",
    rf"(?:consigo|acho|encontro|chamo|peco) (?:uma?|algum|o) {ATTENDANT}"
    rf"|(?:aguardando|esperando) atendimento{END}",
    rf"^volta [oa] {ATTENDANT}{END}|avis[ae] [oa] {NAME} que (?:eu )?(?:{WANT}|estou)",
    rf"{WANT} ser atendid[oa]{END}",
    rf"(?:opcao|numero|digit\w+|aperto|botao) (?:\w+ )?(?:para|d[eo]) (?:o |um )?{ATTENDANT}",
    rf"(?:{WANT}|{_FETCH}) {ARTICLES}(?:{ATTENDANT}|{ANYONE} {HUMAN})",
    rf"(?:{WANT}|{_FETCH}) {ARTICLES}{INDIVIDUAL}"
    rf"(?:{END}| d[aoe] (?:suporte|equipe|atendimento|gate|voces)| {_TO}me ajud\w+)",
    rf"(?:chama|chame|chamar) {ARTICLES}{STAFF}(?: do suporte)?(?: para mim)?{END}",
    rf"(?:transf(?:ere|ira|erir)(?: me)? para (?:um|algum|o)|^passa) {ANYONE}{END}",
)
_BEING_SERVED = phrases(
    # "alguém pode me atender?", "tem uma moça pra me explicar?"
    rf"(?:(?:uma?|algum|alguma) {ANYONE}|{ATTENDANT}) {_TO}me "
    rf"(?:ajud|explic|expliq|orient|auxili)(?:a|ar|e|ue)",
    rf"(?:tem|cade) {ARTICLES}{ANYONE} {_TO}{_SERVE_ME}",
    rf"^ninguem {_TO}(?:me )?(?:atende|responde|atender|responder)(?: ai| aqui)?(?: nao)?$",
    rf"(?:{ATTENDANT}|alguem|pessoa|gente|tecnico|funcionario) {_TO}{_SERVE_ME}(?! bem| mal)",
    rf"{ANYONE} {_TO}(?:me atender|(?:falar|conversar) comigo)",
    rf"{_FETCH} {ARTICLES}{ANYONE} n[ao] (?:conversa|linha|chat)",
    rf"{ATTENDANT} {_TO}me ajud[ae]r?",
    rf"(?:{ATTENDANT}|alguem(?: do suporte)?) {_TO}me (?:lig(?:a|ar|ue)|cham[ae]r?)",
    rf"(?:alguem|pessoa|{ATTENDANT}) (?:ai )?(?:para|com quem) (?:eu )?(?:possa )?"
    r"(?:falar|conversar)",
    r"(?:alguem|pessoa|gente) (?:de carne e osso|que nao seja (?:um )?robo)",
    r"(?:falar|conversar) com quem (?:manda|resolv\w+|entend\w+|decid\w+|possa)",
    rf"so (?:uma? )?(?:pessoa|{ATTENDANT}) (?:\w+ )?resolve\w*",
    rf"{WANT} que {ARTICLES}{HUMAN}",
)
_ANYBODY_THERE = phrases(
    # "tem gente aí?", "a Fernanda está?"
    rf"(?:tem|ha|existe|teria) {ARTICLES}(?:{SOMEBODY}|ninguem) {_THERE}(?: nao)?",
    rf"(?:tem|ha|existe) (?:algum|alguma|uma?) {ANYONE} {_THERE}",
    rf"{_START}(?:algum |alguma )?{SOMEBODY} (?:esta )?{_THERE}{END}",
    rf"{_START}(?:[oa] )?(?:{NAME}|{ROLE}|{ATTENDANT}|don[oa]|tecnico)(?: d[oa] {DEPARTMENT})? "
    rf"(?:ainda )?(?:se encontra|esta(?: {_THERE})?)(?: hoje)?{END}",
    rf"tem {SOMEBODY} (?:ai )?ou nao",
    rf"(?:tem (?:uma?|algum) \w+|{SOMEBODY}) (?:por )?ai para (?:me )?(?:ajudar|atender|responder)",
    rf"{_START}cade (?:voces|todo mundo){END}",
    rf"{_START}nao tem {ARTICLES}{ANYONE}(?: ai)?(?: nao)?$|voces nao tem {ROLE}(?: nao)?$",
    r"ninguem (?:trabalha|trabalhando|atendendo) (?:ai|nessa empresa)(?: nao)?",
    rf"(?:tem|ha|existe|teria) {ARTICLES}(?:{HUMAN}|(?:atendentes?|alguem|pessoa|gente)"
    rf"(?:{END}| disponive\w+| online| livre| atendendo| para (?:eu )?(?:falar|conversar)))",
    rf"^(?:algum|alguma|nenhum) {ANYONE} (?:disponivel|online|livre|ai)",
    rf"(?:^|tem )(?:alguem|{ATTENDANT}) (?:ai|alem do robo|(?:do suporte )?por favor)",
    rf"^alguem{END}",
)
_PREFERRING = phrases(
    rf"(?:espero|esperando|aguardando|e nada de) (?:por )?{ARTICLES}{SOMEBODY}",
    rf"(?:ajuda|auxilio|atencao|orientacao|atendimento) de (?:uma?|algum|alguma) {ANYONE}",
    r"(?:contato|atendimento|conversa) mais human[oa]",
    # "prefiro que um atendente explique", "preciso da ajuda de uma pessoa"
    rf"{WANT} que (?:um atendente|uma pessoa|alguem) (?:me \w+|veja isso|explique|responda)",
    rf"(?:ajuda|auxilio|atendimento|opcao) de (?:uma? |algum )?(?:atendente|pessoa|alguem){END}",
    rf"(?:esperar|aguardar) (?:por )?{ARTICLES}{ATTENDANT}",
    rf"(?:precisa|tem que|tem como|pode) ser (?:com )?(?:uma pessoa|um atendente){END}",
    # Nobody in a shop is called "um humano", but the bot is asked whether it is one.
    r"(?<!\be )(?<!\bou )(?<!\bcom )(?<!parece )(?<!\be uma )(?<!\bcom uma )"
    r"(?:(?:um|algum) (?:ser )?humano|atendimento (?:humano|real)"
    r"|(?:pessoa|alguem|ninguem) (?:de verdade|real))(?! ou )",
)
_TIRED_OF_THE_BOT = phrases(
    rf"(?:saco cheio|fart[oa]|de cara|irritad[oa]|enjoei|sem paciencia) "
    rf"(?:d\w+|com|para) {_THE_BOT}",
    rf"nao (?:\w+ ){{0,3}}(?:papo|conversa|converso|falo|falar|conversar|paciencia) (?:com|para) "
    rf"(?:{_THE_BOT}|computador)",
    rf"(?:tira|tirar|desativa|para com|pare com|pula|some) (?:o |esse |essa )robo{END}",
    rf"(?:inferno|droga|porcaria|merda|raiva|saco|bosta|lixo|odio) d\w+ {_THE_BOT}",
    rf"(?:so tem|sem ser|que nao seja|alem d[oe]) {_THE_BOT}",
    r"(?:robo|ia) (?:e |muito )*(?:inutil|burr[oa]|idiota|chat[oa]|lixo|pessim[oa]|horrivel)",
    r"atendimento nao (?:automati|robotiz)\w+",
    rf"^robo nao{END}",
    r"robo (?:\w+ )?(?:nao (?:me )?(?:serve|resolve|ajuda|entende|presta|adianta))",
    rf"cham[ae]r? outr[oa]{END}",
    rf"(?:perdendo|perder|perco) (?:meu )?tempo com {_THE_BOT}|robo so (?:enrola|repete|atrapalha)",
    rf"nao (?:falo|converso) mais com {_THE_BOT}",
    r"nao e com voce que (?:eu )?quero falar",
    # "chega de robô"
    r"(?:nao (?:quero|vou|gosto de|aguento|falo com)(?: mais)?|chega de|basta de"
    r"|cans(?:ei|ad[oa]) d\w+"
    r"|odeio|detesto|desisto d\w+|ja deu d\w+|me recuso a|nao sou obrigado a"
    r"|sai[ro]? d\w+|me tira d\w+) "
    r"(?:(?:ficar )?(?:fala|conversa)\w* com |ser atendid[oa] por |saber de )?"
    rf"{_THE_BOT}",
    r"(?:^sai|desliga (?:o|esse)|^sem) robo",
)
REQUESTS = (
    _TALKING,
    _BEING_TRANSFERRED,
    _SENDING_FOR,
    _BEING_SERVED,
    _ANYBODY_THERE,
    _PREFERRING,
    _TIRED_OF_THE_BOT,
)
# Only a person makes a phone call.
CALL = phrases(
    r"receber (?:uma? )?(?:ligacao|telefonema)",
    rf"{_START}(?:podem? |poderiam? )?(?:lig(?:a|ue|uem|ar) aqui(?: na loja)?|telefonar)",
    r"(?:toque|alo) no (?:meu )?(?:celular|telefone)|(?:atendimento|contato) "
    r"(?:por telefone|telefonico)",
    r"(?:me|nos) (?:lig(?:a|ue|uem|am|ar|arem|asse|assem)|telefon(?:a|e|ar|em))",
    r"(?:lig(?:a|ue|uem|ar|arem)|telefon(?:a|ar)) "
    r"(?:aqui |ai )?(?:para (?:mim|eu|a gente|nos)|no meu)",
    rf"(?:{WANT}|espero|faz|fazer|me dar?|me de|retorn\w+) "
    rf"(?:\w+ ){{0,2}}(?:ligacao|ligada|ligadinha|telefonema"
    r"|chamada (?:de voz|de video|comigo))",
    r"(?:prefiro|ser|retorno|falar|conversar|resolver|explicar|explico|atendid[oa]) "
    r"(?:(?!nao )\w+ ){0,2}"
    r"(?:por|pelo|no|ao) (?:telefone|ligacao|voz)",
)

"""Each table maps a result to the messages, separated by "|", that must give it."""

import pytest

from gatte.bot.commands import Back, Cancel, Confirm, Fill, Menu, Start
from gatte.bot.reading import classifiers, digits, emails, local, mood, ratings
from gatte.bot.scene import Heard
from gatte.bot.services.rehearsal import StrangersScene
from gatte.conversations.rules.memory import Draft, Expectation, Kind, Offer, Slot
from gatte.conversations.rules.states import State
from gatte.flows.rules.definition import DEMO
from gatte.flows.rules.program import MOVE
from gatte.tickets.rules.states import Priority
from tests.gatte.chatting import NOW

pytestmark = pytest.mark.usefixtures("db", "either_way")


def read(text, state=State.AI_FREE, *, booked=None, **memory):
    scene = type("Scene", (StrangersScene,), {"booked_demo": booked})(NOW)
    scene.state, scene.memory = state, scene.memory.model_copy(update=memory)
    return local.read(Heard(text), scene).commands


def stored(text, state, slot):
    fills = (each for each in read(text, state) if isinstance(each, Fill) and not each.is_doubtful)
    return next((each.value for each in fills if each.slot is slot), None)


def table(examples):
    rows = [(text, result) for result, texts in examples.items() for text in texts.split("|")]
    return pytest.mark.parametrize(("text", "expected"), rows)


@table(
    {
        "Ana": "ana|Oi, meu nome é Ana|sou a ana da padaria Sol|ANA 😊|aqui é a Ana, tudo bem?"
        "|boa tarde! me chamo ana e preciso de ajuda|Ana aqui|pode me chamar de Ana|dona Ana"
        "|nome: ana.|é Ana|Ana\nPadaria Sol",
        "João da Silva": "joão da silva|JOÃO DA SILVA|meu nome eh João Da Silva, do mercado X",
        "Maria do Socorro": "maria do socorro",
        "Fernando D'Ávila": "fernando d'ávila",
        "Ana-Clara P. Costa e Silva": "ana-clara p. costa e silva",
        "Olavo Simões": "olavo simões",
        "Nam Okada": "Nam Okada",
        None: "123|oi|bom dia|por que precisa do meu nome|ana@loja.com|não quero dizer|sim|kkkk"
        "|o pdv não abre|sistema travando|quanto custa?|prefiro não informar|obrigado|asdfgh|👍"
        "|meu nome é|cancelar|impressora quebrada|balança desregulada",
    }
)
def test_names(text, expected):
    assert stored(text, State.TICKET_FLOW_S1, Slot.NAME) == expected


@table(
    {
        "ana@loja.com.br": "ana@loja.com.br|é Ana@Loja.com.br.|ana @ loja.com.br|_ana@loja.com.br_"
        "|ana arroba loja ponto com ponto br|ana@loja,com.br|email:ana@loja.com.br, obrigada"
        "|não é x@y.com, é ana@loja.com.br|ana@loja.com.br e não x@y.com",
        "a.b+c@gmail.com": "manda pro <a.b+c@gmail.com>",
        None: "ana@loja|ana.loja.com|não tenho|@loja.com|a..b@loja.com|a@b@loja.com",
    }
)
def test_emails(text, expected):
    assert emails.email(text) == expected


@table(
    {
        "Padaria Sol": "padaria sol|trabalho na Padaria Sol|é a padaria sol|sou da Padaria Sol"
        "|o nome da empresa é Padaria Sol.|minha empresa se chama padaria sol, em Curitiba",
        "JK Peças LTDA": "JK Peças LTDA",
        "Loja do Zé": "Loja do Zé",
        "Bom Dia Supermercados": "Bom Dia Supermercados|oi, é o Bom Dia Supermercados",
        "3M": "3M",
        "Autônomo": "não tenho empresa|sou autônoma",
        None: "123|por que?|não quero informar|a@b.com|oi|ok|voltar",
    }
)
def test_companies(text, expected):
    assert stored(text, State.LEAD_FLOW_S2, Slot.COMPANY) == expected


@table(
    {
        True: "PDV|emissor de nota|certificado A1|não sei ainda, algo pra estoque|erp|quero tudo",
        False: "oi|sim|123|???|não sei|cancelar|asdfgh",
    }
)
def test_interests(text, expected):
    assert stored(text, State.LEAD_FLOW_S3, Slot.INTEREST) == (text if expected else None)


@table(
    {
        True: "pdv não abre|impressora travou|erro 539|erro no SPED|não consigo cancelar a nota"
        "|sem internet|não imprime|TEF parou|não sei emitir nota|não lembro a senha",
        False: "erro|ajuda|me ajuda por favor|tá dando erro|não funciona|pdv|oi bom dia|123456"
        "|quero abrir um chamado|asdf asdf|não sei|estou com um problema urgente",
    }
)
def test_descriptions(text, expected):
    assert stored(text, State.TICKET_FLOW_S3, Slot.DESCRIPTION) == (text if expected else None)


@table(
    {
        Priority.LOW: "1|baixa|não é urgente|sem pressa|pode esperar|n eh urgente|só uma dúvida",
        Priority.MEDIUM: "2.|média|normal|não é tão urgente|não é crítico, é médio"
        "|atrapalha mas consigo trabalhar",
        Priority.HIGH: "opção 3|ALTA|urgente|não, é urgente|não pode esperar|atrapalha muito"
        "|alta mas não crítica|3 - um caixa sem rede",
        Priority.CRITICAL: "4️⃣|crítica|muito urgente|a loja tá parada|não consigo vender"
        "|parou tudo|urgente, estamos sem vender|n consigo emitir nota",
        None: "5|0|não sei|banana|qual a diferença de alta pra crítica?|tenho 2 lojas",
    }
)
def test_priorities(text, expected):
    assert stored(text, State.TICKET_FLOW_S4, Slot.PRIORITY) == expected


@table(
    {
        True: "sim|S|siiim|pode ser|👍🏽|isso mesmo|quero|claro que sim|confirmo|pode",
        False: "não|n|nãooo|agora não|👎|claro que não|não, obrigado|não pode ser|quero não",
        None: "ok|talvez|não sei|quero ver os planos|quanto custa?|oi|não entendi"
        "|pode ser amanhã?|não abre o pdv|pode ser sexta às 10|isso é pago",
    }
)
def test_yes_and_no(text, expected):
    first = read(text, asked=Expectation(kind=Kind.OFFER, subject=Offer.PERSON))[0]
    assert (first.agrees if isinstance(first, Confirm) else None) is expected


@table(
    {
        5: "5|nota 5|5 obrigado|⭐⭐⭐⭐⭐|cinco|5 estrelas|5/5|5️⃣|ótimo atendimento, nota 5!|5 ⭐"
        "|5, a Marina foi muito atenciosa",
        3: "3.|opção 3|dou 3|⭐️⭐️⭐️",
        1: "1|um|nota 1, péssimo|uma estrela",
        None: "0|6|10|nota 10|4,5|2 caixas parados|um abraço|a nota 3 deu erro|obrigado",
    }
)
def test_ratings(text, expected):
    rates = ratings.read(text, classifiers.current(), is_latest=True)
    assert (rates[0].grade if rates else None) == expected


@table(
    {
        True: "obrigado|Muito obrigada pela ajuda!|vlw|👍|🙏🏻|ok|tchau|blz, até mais"
        "|obg, bom dia|deu certo, valeu",
        False: "obrigado, mas o pdv travou|bom dia|oi 😊|não resolveu|👎||valeu, e o boleto",
    }
)
def test_thanks(text, expected):
    assert ratings.is_afterword(text, classifiers.current(), awaits_rating=False) is expected


@table(
    {
        True: "nota 10|0|péssimo|atendimento horrível|não gostei",
        False: "7|bom dia|o sinal está ruim no caixa|obrigado|não",
    }
)
def test_grades_off_the_scale(text, expected):
    rates = ratings.read(text, classifiers.current(), is_latest=True)
    assert [each.grade for each in rates] == [None] * expected


@table(
    {
        Cancel: "cancelar|Cancela!|quero cancelar|deixa pra lá|sair|não, cancela|não quero mais",
        Back: "voltar|volta pfv|voltar pra pergunta anterior",
        Menu: "menu|*MENU*|voltar ao menu|menu principal|início|voltar pro menu",
        None: "não consigo cancelar a nota|cancelar nota|o menu sumiu|não|parou",
    }
)
def test_commands(text, expected):
    kinds = {type(each) for each in read(text, State.TICKET_FLOW_S3)} & {Cancel, Back, Menu}
    assert kinds == {expected} - {None}


@table(
    {
        True: "tem app?|quanto custa|vcs atendem sábado|oi, como faço pra emitir nota|qual o prazo"
        "|queria saber o preço|pq precisa do email|tem como parcelar",
        False: "Ana|quando abro o pdv ele trava|como combinado, segue|o pdv não abre|pode ser"
        "|tem um erro na tela|veja loja.com/p?id=3|o que acontece é que trava",
    }
)
def test_questions(text, expected):
    assert mood.is_question(text) is expected


@table(
    {
        ("email", "x@y.com"): "errei o email, é x@y.com|o e-mail certo é x@y.com"
        "|ops, é x@y.com|troca meu email pra x@y.com|meu email não é a@b.com, é x@y.com",
        ("email", None): "errei o email|meu e-mail tá errado|quero corrigir o email"
        "|errei o email, é x@y|não é esse email",
        ("name", "Ana"): "meu nome na verdade é Ana|errei o nome, é ana"
        "|na verdade me chamo Ana|meu nome não é Ane, é Ana|meu nome é Ana, não Ane"
        "|não, meu nome é Ana",
        ("name", None): "digitei meu nome errado|meu nome não é Ane",
        ("company", "Padaria Sol"): "errei o nome da empresa, é Padaria Sol"
        "|na verdade a empresa é padaria sol",
        None: "o email da nota sai errado|meu nome é Ana|x@y.com|meu email é x@y.com"
        "|o nome do produto está errado|não consigo alterar o email|não recebi o email"
        "|errei o nome do cliente|o email não chega|quero trocar de empresa no sistema"
        "|minha empresa não emite nota|erro no email|não tenho email|email não|erro ao enviar email"
        "|a empresa não é do simples",
    }
)
def test_corrections(text, expected):
    draft = Draft(answers={Slot.NAME: "Ane", Slot.EMAIL: "a@b.com", Slot.COMPANY: "Sol"})
    fills = (
        each for each in read(text, State.TICKET_FLOW_S3, draft=draft) if isinstance(each, Fill)
    )
    assert next(((each.slot, each.value) for each in fills if each.is_correction), None) == expected


@table(
    {
        "move": "quero remarcar|preciso reagendar a demo"
        "|dá pra mudar o horário da reunião?"
        "|passa a demonstração pra sexta|não vou poder ir na reunião|remarcar pra sexta"
        "|cancela a demo e marca pra outro dia|não quero cancelar a demo, só remarcar",
        "cancel": "cancelar a demo|não, cancela minha reunião|pode desmarcar"
        "|não quero mais a demonstração|a demo de amanhã, pode cancelar",
        None: "cancelar|cancelar a nota|como remarcar preços"
        "|não quero cancelar a demo|na demo vocês mostram como cancelar uma nota?"
        "|como desmarcar a opção de imprimir",
    }
)
def test_demo_changes(text, expected):
    first = read(text, booked=NOW.replace(day=9))[-1]
    is_move = isinstance(first, Start) and first.flow in (DEMO, MOVE)
    is_cancel = isinstance(first, Cancel) and first.is_of_demo and first.is_explicit
    assert ("move" if is_move else "cancel" if is_cancel else None) == expected


@table(
    {
        4: "4| 4. |04|4️⃣|❹|*4*|opção 4|op4|nº 4|quatro|a quarta|quero a 4",
        1: "a primeira|primeira|um",
        None: "|44|4 caixas|1 e 2|4,5|R$ 4|-4|4h|A1|quarta|quero um",
    }
)
def test_choices(text, expected):
    assert digits.choice(text) == expected


@table(
    {
        "ana.lima@x.com": "ana. lima@x.com|ana .lima@x.com|é ana . lima@x.com|ana,lima@x.com",
        "analima@x.com": "ana lima@x.com",
        None: "ana.lima@x.com|é lima@x.com|email lima@x.com|Ana, lima@x.com|ok. lima@x.com"
        "|pode mandar pra lima@x.com|ana_lima@x.com|meu email: a-b.c@x.com",
    }
)
def test_mended_addresses(text, expected):
    assert emails.mended(text) == expected

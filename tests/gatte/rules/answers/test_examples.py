"""Each table maps a result to the messages, separated by "|", that must give it."""

import pytest

from gatte.rules import answers
from gatte.rules.answers import Command, Correction, DemoChange, Priority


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
    assert answers.name(text) == expected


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
    assert answers.email(text) == expected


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
    assert answers.company(text) == expected


@table(
    {
        True: "PDV|emissor de nota|certificado A1|não sei ainda, algo pra estoque|erp|quero tudo",
        False: "oi|sim|123|???|não sei|cancelar|asdfgh",
    }
)
def test_interests(text, expected):
    assert answers.interest(text) == (text if expected else None)


@table(
    {
        True: "pdv não abre|impressora travou|erro 539|erro no SPED|não consigo cancelar a nota"
        "|sem internet|não imprime|TEF parou|não sei emitir nota|não lembro a senha",
        False: "erro|ajuda|me ajuda por favor|tá dando erro|não funciona|pdv|oi bom dia|123456"
        "|quero abrir um chamado|asdf asdf|não sei|estou com um problema urgente",
    }
)
def test_descriptions(text, expected):
    assert answers.description(text) == (text if expected else None)


@table(
    {
        Priority.LOW: "1|baixa|não é urgente|sem pressa|pode esperar|n eh urgente|só uma dúvida",
        Priority.MEDIUM: "2.|média|normal|não é tão urgente|não é crítico, é médio"
        "|atrapalha mas consigo trabalhar",
        Priority.HIGH: "opção 3|ALTA|urgente|não, é urgente|não pode esperar|atrapalha muito"
        "|alta mas não crítica|3 - um caixa sem rede|n consigo emitir nota",
        Priority.CRITICAL: "4️⃣|crítica|muito urgente|a loja tá parada|não consigo vender"
        "|parou tudo|urgente, estamos sem vender",
        None: "5|0|não sei|banana|qual a diferença de alta pra crítica?|tenho 2 lojas",
    }
)
def test_priorities(text, expected):
    assert answers.priority(text) is expected


@table(
    {
        True: "sim|S|siiim|pode ser|👍🏽|isso mesmo|ok, obrigado|tá bom|quero|sem problema"
        "|claro que sim|confirmo|tudo bem|pode",
        False: "não|n|nãooo|agora não|👎|claro que não|não, obrigado|tá errado|outro dia"
        "|não pode ser|quero não",
        None: "talvez|não sei|sim, mas às 15h|quero ver os planos|quanto custa?|oi|não entendi"
        "|pode ser amanhã?|não abre o pdv|pode ser sexta às 10|isso é pago",
    }
)
def test_yes_and_no(text, expected):
    assert answers.yes_no(text) is expected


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
    assert answers.rating(text) == expected


@table(
    {
        True: "obrigado|Muito obrigada pela ajuda!|vlw|👍|🙏🏻|ok|tchau|blz, até mais"
        "|obg, bom dia|deu certo, valeu",
        False: "obrigado, mas o pdv travou|bom dia|oi 😊|ok?|não resolveu|👎||valeu, e o boleto",
    }
)
def test_thanks(text, expected):
    assert answers.is_thanks(text) is expected


@table({True: "tchau|flw|obrigado, até mais", False: "obrigado|tchau, mas e o boleto"})
def test_farewells(text, expected):
    assert answers.is_farewell(text) is expected


@table(
    {
        True: "nota 10|0|péssimo|atendimento horrível|não gostei|bom",
        False: "7|bom dia|o sinal está ruim no caixa|obrigado|não",
    }
)
def test_grades_off_the_scale(text, expected):
    assert answers.is_off_the_scale(text) is expected


@table(
    {
        Command.CANCEL: "cancelar|Cancela!|quero cancelar|deixa pra lá|sair|não, cancela"
        "|não quero mais",
        Command.BACK: "voltar|volta pfv|voltar pra pergunta anterior",
        Command.MENU: "menu|*MENU*|voltar ao menu|menu principal|início|voltar pro menu",
        None: "não consigo cancelar a nota|cancelar nota|o menu sumiu|não cancela|não|"
        "|cancelar a demo|parou",
    }
)
def test_commands(text, expected):
    assert answers.command(text) is expected


@table(
    {
        True: "tem app?|quanto custa|vcs atendem sábado|oi, como faço pra emitir nota|qual o prazo"
        "|queria saber o preço|pq precisa do email|tem como parcelar",
        False: "Ana|quando abro o pdv ele trava|como combinado, segue|o pdv não abre|pode ser"
        "|tem um erro na tela|veja loja.com/p?id=3|o que acontece é que trava",
    }
)
def test_questions(text, expected):
    assert answers.is_question(text) is expected


@table(
    {
        Correction("email", "x@y.com"): "errei o email, é x@y.com|o e-mail certo é x@y.com"
        "|ops, é x@y.com|troca meu email pra x@y.com|meu email não é a@b.com, é x@y.com",
        Correction("email", None): "errei o email|meu e-mail tá errado|quero corrigir o email"
        "|errei o email, é x@y|não é esse email",
        Correction("name", "Ana"): "meu nome na verdade é Ana|errei o nome, é ana"
        "|na verdade me chamo Ana|meu nome não é Ane, é Ana|meu nome é Ana, não Ane"
        "|não, meu nome é Ana",
        Correction("name", None): "digitei meu nome errado|meu nome não é Ane",
        Correction("company", "Padaria Sol"): "errei o nome da empresa, é Padaria Sol"
        "|na verdade a empresa é padaria sol",
        None: "o email da nota sai errado|meu nome é Ana|x@y.com|meu email é x@y.com"
        "|o nome do produto está errado|não consigo alterar o email|não recebi o email"
        "|errei o nome do cliente|o email não chega|quero trocar de empresa no sistema"
        "|minha empresa não emite nota|erro no email|não tenho email|email não|erro ao enviar email"
        "|a empresa não é do simples",
    }
)
def test_corrections(text, expected):
    assert answers.correction(text) == expected


@table(
    {
        DemoChange.MOVE: "quero remarcar|preciso reagendar a demo"
        "|dá pra mudar o horário da reunião?"
        "|passa a demonstração pra sexta|não vou poder ir na reunião|remarcar pra sexta"
        "|cancela a demo e marca pra outro dia|não quero cancelar a demo, só remarcar",
        DemoChange.CANCEL: "cancelar a demo|não, cancela minha reunião|pode desmarcar"
        "|não quero mais a demonstração|a demo de amanhã, pode cancelar",
        None: "quero agendar uma demo|cancelar|cancelar a nota|como remarcar preços"
        "|não quero cancelar a demo|na demo vocês mostram como cancelar uma nota?"
        "|como desmarcar a opção de imprimir",
    }
)
def test_demo_changes(text, expected):
    assert answers.demo_change(text) is expected

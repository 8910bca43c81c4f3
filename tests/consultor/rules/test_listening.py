import tomllib
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.text import classifier
from benchmarks import minutes
from consultor.rules import actions, listening, planner
from consultor.rules.brief import Appointment, Sheet, Task, Unanswered
from consultor.rules.catalog import Adapter, Domain
from consultor.rules.items import Attached, Nature, Period, Quantity
from consultor.rules.listening import Act, learning, natures, querying
from consultor.rules.planner import asking
from tests.consultor.rules.starter import ADAPTERS, TODAY, blank, hear, learn, told

FLEET = "Quantos caminhões rodam hoje, entre próprios e agregados?"
CARGO = "Que tipo de carga vocês transportam?"
RECIPES = "Os pratos e produtos têm ficha técnica atualizada?"


def facts(text, brief=None):
    return {item.key: item.value for item in learn(text, brief).items if item.key}


def items(text):
    return [(item.nature, item.quote) for item in learn(text).items if not item.key]


def test_the_shipped_classifier_was_trained_on_these_examples():
    fingerprint = classifier.fingerprint(natures.examples(), natures.SENSES)
    assert fingerprint in natures.shipped().name, "Run `make trained`."


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("O cliente é a Transportes Serra Azul, de Lages", "Transportes Serra Azul"),
        ("aqui é o Marcos da Rota Sul, temos 12 caminhões", "Rota Sul"),
        ("a empresa se chama doce sabor e vende bolos", "doce sabor"),
        ("to atendendo a Bella Moda, uma loja virtual", "Bella Moda"),
        ("sou dona da Padaria Pão de Mel", "Padaria Pão de Mel"),
        ("Cliente novo: Sorriso Pleno, uma clínica em Maringá", "Sorriso Pleno"),
        ("ATA DE REUNIÃO – FAZENDA BOA VISTA\n\nO leite azeda.", "Fazenda Boa Vista"),
        ("Estive hoje na Pingo de Gente com a diretora", "Pingo de Gente"),
        ("Presentes: Ivo, Lia\n\nNa conversa com a Via Leve, vimos as perdas.", "Via Leve"),
        ("Presentes: Ana, Lia\n\nNa conversa com a Ana Paula, vimos as perdas.", ""),
        ("sou a Marina e tenho uma padaria em Curitiba", ""),
        ("VALE AZUL | reunião de 14/12\n\nO leite azeda.", "Vale Azul"),
        ("Passei a tarde na Pedra Lisa com o dono", "Pedra Lisa"),
        ("entrego para a Padaria Central", ""),
        ("temos 12 chamados perdidos por semana", ""),
        ("o motorista se chama Jair", ""),
        ("temos um produto chamado Limpa Tudo", ""),
        ("tenho uma pequena padaria chamada Pão Bom", "Pão Bom"),
        ("Transcrição, Porto Manso\n\nO leite azeda.", "Porto Manso"),
    ],
)
def test_the_firm_is_named_by_its_own_name(text, name):
    assert learn(text).company == name


@pytest.mark.parametrize(
    ("text", "sector"),
    [
        ("tenho 12 caminhões", "transporte"),
        ("minha cliente é dona de uma clínica odontológica", "saude"),
        ("somos um escritório de contabilidade que atende transportadoras", "servicos"),
        ("tenho uma fábrica de embalagens para padarias e restaurantes", "industria"),
        ("a transportadora atrasa tudo, e eu tenho uma loja virtual", "ecommerce"),
        ("quero um diagnóstico da minha padaria", "alimentacao"),
        ("Tenho uma distribuidora de bebidas e o motorista sai tarde", "geral"),
        ("tenho uma clínica veterinária", "geral"),
        ("tenho uma clínica e os tutores reclamam", "geral"),
        ("aqui é o Ivo da farmácia", "varejo"),
        ("tenho uma empresa de mudanças", "transporte"),
        ("somos uma tabacaria", "geral"),
        ("vendo para construtoras", None),
        ("o motorista sai tarde", None),
        ("tenho uma funcionária que falta muito", None),
    ],
)
def test_the_sector_is_what_the_firm_is(text, sector):
    guess = hear(text).guess
    assert (guess and guess.sector) == sector


def test_a_stated_trade_is_surer_than_a_hint():
    stated, hinted = hear("tenho uma transportadora").guess, hear("tenho 12 caminhões").guess
    assert (stated.is_stated, hinted.is_stated) == (True, False)
    assert stated.score > 0.9 > 0.6 > hinted.score


def test_an_adapter_that_the_firm_added_takes_its_own_trade():
    adapters = [*ADAPTERS.values(), Adapter(sector="hotelaria", name="Hotelaria", tags=["pousada"])]
    assert listening.hear("tenho uma pousada", blank(), adapters).guess.sector == "hotelaria"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Faturamos R$ 210 mil por mês. O plantão fatura só R$ 14 mil.",
            {"faturamento": "R$ 210 mil por mês", "faturamento_plantao": "R$ 14 mil"},
        ),
        (
            "o delivery fatura 30 mil e a empresa fatura 100 mil",
            {"faturamento_delivery": "30 mil", "faturamento": "100 mil"},
        ),
        (
            "Receita de 90 mil, sendo 20 mil das encomendas",
            {"faturamento": "90 mil", "faturamento_encomendas": "20 mil"},
        ),
        ("o faturamento da filial é 40 mil", {"faturamento_filial": "40 mil"}),
        ("faturam uns R$ 620 mil por mês", {"faturamento": "uns R$ 620 mil por mês"}),
        ("fatura 1,2 milhão ao ano", {"faturamento": "1,2 milhão ao ano"}),
        ("faturamos 200 mil, aliás, 230 mil", {"faturamento": "230 mil"}),
        ("somos doze pessoas e 3 lojas", {"funcionarios": "doze pessoas", "lojas": "3 lojas"}),
        ("ticket de R$ 89,90, margem de 8%", {"ticket_medio": "R$ 89,90", "margem": "8%"}),
        ("a inadimplência tá em 15%", {"inadimplencia": "15%"}),
        (
            "recebo em 45 dias e pago fornecedor em 28 dias",
            {"prazo_recebimento": "45 dias", "prazo_pagamento": "28 dias"},
        ),
        ("a receita situa-se em R$ 520 mil", {"faturamento": "R$ 520 mil"}),
        ("as vendas giram em torno de R$ 230 mil", {"faturamento": "em torno de R$ 230 mil"}),
        ("temos 4 fornos", {"fornos": "4 fornos"}),
        ("quero faturar 500 mil, hoje faturamos 300 mil", {"faturamento": "300 mil"}),
        ("temos 12 caminhões e 3 caminhões parados", {"frota": "12 caminhões"}),
        ("o concorrente fatura 900 mil", {}),
        ("perdi 3 clientes", {}),
        ("o faturamento caiu 20%", {}),
        ("tem 3 meses que não vendo", {}),
    ],
)
def test_figures_are_kept_as_they_were_said(text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    ("nature", "texts"),
    [
        (
            Nature.PROBLEM,
            "não temos controle de validade|o freguês não volta|não vendemos nada em janeiro"
            "|a carne passa do ponto na vitrine|de cada dez visitas, só uma fecha"
            "|faz 3 meses que as vendas caem|manda mercadoria errada toda semana"
            "|quando chove, ninguém aparece|o preço está errado em 20% dos produtos",
        ),
        (
            Nature.DENIAL,
            "Não atendemos convênio|o frete não é o problema|o pessoal não falta"
            "|Quanto aos atrasos, nada a reclamar|calote a gente não tem"
            "|os fornecedores entregam em dia|nunca tivemos furto"
            "|achei que fosse o ponto, mas não é|a inadimplência é baixíssima",
        ),
        (Nature.GOAL, "quero faturar 400 mil até junho|preciso reduzir os custos"),
        (Nature.DECISION, "decidi fechar aos domingos|vamos trocar de contador"),
        (Nature.FACT, "as vendas cresceram 10%|vendemos para hospitais|Vende bem"),
    ],
)
def test_a_statement_is_one_item_of_its_kind(nature, texts):
    assert [items(text) for text in texts.split("|")] == [[(nature, t)] for t in texts.split("|")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Tenho uma clínica e o lucro caiu. Não atendemos convênio.",
            [("problem", "o lucro caiu"), ("denial", "Não atendemos convênio")],
        ),
        (
            "preço não é o problema, o problema é a demora",
            [("denial", "preço não é o problema"), ("problem", "o problema é a demora")],
        ),
        (
            "a receita caiu, e não é porque o preço subiu",
            [("problem", "a receita caiu, e não é porque o preço subiu")],
        ),
        ("fatura 300 mil mas não sobra nada", [("problem", "não sobra nada")]),
        (
            "as entregas atrasam demais, faz um ishikawa",
            [("problem", "as entregas atrasam demais")],
        ),
        (
            "O pão sobra. Isso dá uns 3 mil por mês.",
            [("problem", "O pão sobra. Isso dá uns 3 mil por mês")],
        ),
    ],
)
def test_a_message_is_cut_into_one_matter_each(text, expected):
    assert items(text) == expected


def in_minutes(text):
    """What a paragraph gives, among others."""
    opening = "Presentes: Bia, Ivo\n\nEstive na loja. Faturam 90 mil. São 8 pessoas."
    found = items(f"{opening}\n\n{text}.\n\nA Bia vai cotar o seguro até sexta. Até logo.")
    return [each for each in found if each[1] in text]


@pytest.mark.parametrize(
    "text",
    [
        "Assalto eles nunca sofreram",
        "Não existe pendência com a prefeitura",
        "Tampouco se notam avarias",
        "A concorrência, segundo ele, não mudou nada no movimento",
        "Quanto ao contador, nada a reclamar",
        "Sobre furto, a sócia disse que não há",
        "Sobre rotatividade, a equipe é a mesma há oito anos",
        "O diesel não subiu",
        "Nem o frete nem a embalagem pesam",
        "A perda de tecido está sob controle",
        "Os encargos estão quitados",
        "O gerente refutou a tese de desvio",
        "Ela não acha que o atendimento tenha piorado",
        "Perguntei de calote e responderam que nunca houve",
        "Desconfiamos da balança, mas a aferição estava correta",
        "Pensei em sazonalidade. Os números mostram que não",
        "Ele achava que havia furto. Olhando as câmeras, viu que não",
        "Ninguém atribui a perda ao transporte",
        "Não falta freguês, pelo contrário, há fila",
        "A queda não é causada pelo frete",
        "Ninguém da loja anda desmotivado",
        "Os pais não acham a mensalidade cara",
        "Todos pagam antes, então calote não existe",
        "E cupim? Nada, a vistoria veio limpa",
        "Os clientes não estão saindo por causa do preço",
        "Não há calote, porque ninguém leva sem pagar",
        "Não há calote. Isso porque tudo é pago antes",
        "Costureira, que costuma ser a queixa do ramo, aqui não falta",
        "Nunca ficamos sem embalagem",
    ],
)
def test_a_cause_that_is_ruled_out_is_one_denial_with_its_topic_and_its_reason(text):
    ((nature, quote),) = in_minutes(text)
    assert nature is Nature.DENIAL
    assert text.endswith(quote)
    assert len(text) - len(quote) < 3


@pytest.mark.parametrize(
    "text",
    [
        "Ninguém cobra os atrasados",
        "O concorrente cobra bem menos",
        "Controle de perdas não existe",
        "Os erros não são registrados",
        "A inadimplência não diminui",
        "A dívida não para de crescer",
        "Não passa um dia sem reclamação",
        "O freguês não devolve o casco",
        "O cliente não paga em dia",
        "A perda de flores não é pequena: R$ 2 mil por mês",
        "O inventário, que devia ser mensal, nunca é feito",
        "As fichas somem e não há cópia",
        "Perguntei se havia inventário e ela disse que não",
        "Sobre os atrasos, o dono admite que são frequentes",
    ],
)
def test_a_negated_need_is_a_problem(text):
    assert [nature for nature, _ in in_minutes(text)] == [Nature.PROBLEM]


@pytest.mark.parametrize(
    ("text", "natures"),
    [
        ("Mando cópia ao contador, para conhecimento", ""),
        ("Lida e aprovada a ata do mês passado", ""),
        ("Os dois irmãos dividem a administração", "fact"),
        ("O problema não é o preço, e sim o prazo", "denial problem"),
        ("Cliente não falta, o que falta é braço", "denial problem"),
        ("O preço não assusta, mas a entrega demora", "denial problem"),
        ("Somem R$ 3 mil por mês em botijões. Ninguém anota o que sai", "problem cause"),
        ("Somem R$ 3 mil por mês em botijões. Também não há inventário", "problem problem"),
        ("O couro mofa, R$ 2 mil por mês. O Ivo explicou que ele seca no chão", "problem cause"),
        ("Olhamos o depósito e muita peça quebra. O frete não atrasa", "problem denial"),
        ("Se a quebra baixar para 2%, já fico feliz", "goal"),
    ],
)
def test_in_minutes_only_what_shows_a_trouble_of_its_own_is_a_problem(text, natures):
    assert [nature for nature, _ in in_minutes(text)] == natures.split()


@pytest.mark.parametrize(
    ("text", "is_a_problem"),
    [
        ("o plantão fatura 14 mil e custa 22 mil", True),
        ("O plantão fatura 14 mil. Só que custa 22 mil", True),
        ("o plantão custa 22 mil e fatura 14 mil", True),
        ("o plantão fatura 14 mil e custa 6 mil", False),
    ],
)
def test_a_part_that_costs_more_than_it_earns_is_a_problem_and_keeps_its_revenue(
    text, is_a_problem
):
    assert ((Nature.PROBLEM, text) in items(text)) is is_a_problem
    assert facts(text) == {"faturamento_plantao": "14 mil"}


@pytest.mark.parametrize("gap", [" 2.6 ", "\n2.6 ", "\n2.6\t"])
def test_a_sections_number_is_no_part_of_its_item(gap):
    found = items(f"2.5 O guincho quebra.{gap}Na chuva perdemos R$ 3 mil por mês.")
    assert [quote for _, quote in found] == [
        "O guincho quebra",
        "Na chuva perdemos R$ 3 mil por mês",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Não identifiquei qualquer troca de exames",
        "Ninguém da portaria chega atrasado",
        "Não teve um mês em que o aluguel atrasasse",
        "Não há sócio que não pague",
        "O rendimento da safra não é nada ruim",
        "A luz seria um problema se não houvesse o gerador",
        "Não falta queixa do barulho",
        "O sócio não descarta a hipótese de furto",
        "Ela achava que havia desvio",
        "Não vendemos por aplicativo",
    ],
)
def test_what_may_be_a_trouble_or_its_denial_is_left_to_confirm(text):
    assert items(text) == in_minutes(text) == [(Nature.DOUBT, text)]


@pytest.mark.parametrize(
    ("text", "is_a_problem"),
    [
        ("Sobre furto, o inventário bateu par por par", False),
        ("De ácaro, nem sinal", False),
        ("Indagada sobre queixas das famílias, a diretora respondeu negativamente", False),
        ("Calote ela desconhece: os hotéis depositam no dia", False),
        ("Sobre o estoque, falta peça toda semana", True),
        ("Sobre inadimplência, é o nosso maior problema", True),
        ("De madrugada, ninguém atende o telefone", True),
        ("A inadimplência subiu", True),
        ("As peças voltam com defeito", True),
    ],
)
def test_a_trouble_that_is_only_named_is_no_problem(text, is_a_problem):
    assert (Nature.PROBLEM in dict(items(text))) == is_a_problem


def test_the_cause_of_a_doubt_is_no_finding():
    text = "Ninguém da portaria chega atrasado porque o ônibus para na porta"
    assert items(text) == [(Nature.DOUBT, text)]


def test_a_loss_with_its_sum_is_never_held_back():
    text = "Não há mês em que não se percam R$ 4 mil em flores"
    assert items(text) == [(Nature.PROBLEM, text)]


@pytest.mark.parametrize(
    ("text", "nature"),
    [
        ("Falta de aluno? De jeito nenhum", "denial"),
        ("Tem atraso? Não", "denial"),
        ("Eles têm fluxo de caixa? Não", "problem"),
        ("falta de pedido? longe disso", "denial"),
        ("Tem controle de estoque? Imagina", "problem"),
        ("Retrabalho? Toda semana", "problem"),
    ],
)
def test_a_question_that_its_writer_answers_is_one_item(text, nature):
    assert items(text) == [(nature, text)]


UNSURE = told("geral", "Ninguém da portaria chega atrasado", "Não falta queixa do barulho")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("o do barulho é problema", {2: "problem"}),
        ("a portaria não é problema", {1: "denial"}),
        ("o da portaria foi descartado", {1: "denial"}),
        ("isso é uma causa", {2: "cause"}),
        ("o frete não é problema", {}),
    ],
)
def test_a_doubt_is_settled_by_a_word(text, expected):
    assert {each.item: each.to.nature for each in learn(text, UNSURE).corrections} == expected


@pytest.mark.parametrize(
    "text",
    [
        "A Joyce vai cotar o seguro até o dia 31 do corrente",
        "A Joyce vai cotar o seguro até o fim do corrente mês, sem falta",
        "A Joyce vai cotar o seguro impreterivelmente até 31 de março deste ano, às 14h",
        "Vamos cotar o seguro, tarefa da Joyce, até 31 deste mês",
        "Sobrou pra Joyce cotar o seguro até 31/03",
        "Incumbiu-se Joyce de cotar o seguro até 31/03",
        "A Joyce fica com cotar o seguro até 31/03",
    ],
)
def test_a_task_keeps_no_word_of_its_owner_or_date(text):
    (task,) = learn(text).items
    assert (task.label, task.owner, task.due) == ("Cotar o seguro", "Joyce", date(2027, 3, 31))


def test_a_speaker_owns_what_they_take_on():
    talk = (
        "IVO: Oi.\nLIA: Oi.\nIVO: A carta é comigo, até sexta.\nLIA: Eu vou ligar pro banco amanhã."
    )
    assert [each.owner for each in learn(talk).items] == ["Ivo", "Lia"]


def test_a_request_inside_a_pasted_email_is_for_its_own_reader():
    email = "Prezada Ana,\n\nO forno quebra. Pode mandar o relatório?\n\nAtenciosamente,\nRui"
    heard = hear(f"{email}\n\nfaz o diagnóstico")
    assert heard.said(Act.REQUEST, Act.QUESTION) == ["faz o diagnóstico"]


def test_each_problem_has_its_domain():
    found = learn("Bom dia! As vendas não sobem e o caixa vive apertado.").items
    assert [each.domain for each in found] == [Domain.REVENUE, Domain.FINANCE]


@pytest.mark.parametrize(
    "text",
    [
        "As vacinas vencem porque ninguém olha a validade",
        "As vacinas vencem. Isso acontece porque ninguém olha a validade.",
        "As vacinas vencem. O motivo, segundo a Bruna, é que ninguém olha a validade.",
        "Problemas:\n- As vacinas vencem\n  - ninguém olha a validade",
    ],
)
def test_a_cause_is_about_its_problem(text):
    problem, cause = learn(text).items
    assert (cause.nature, cause.quote) == (Nature.CAUSE, "ninguém olha a validade")
    assert cause.about == problem.quote == "As vacinas vencem"


@pytest.mark.parametrize(
    ("text", "amount", "unit", "period"),
    [
        ("fatura 14 mil e custa 23 mil, prejuízo de 9 mil por mês", 9000, "R$", Period.MONTH),
        ("perdemos R$ 5.400,50 ao ano, de uma receita de 2 mi", "5400.5", "R$", Period.YEAR),
        ("40 peças de R$ 90 cada voltam, R$ 3,6 mil mensais", 3600, "R$", Period.MONTH),
        ("todo dia vão sete mil e quinhentos pro lixo", 7500, "R$", Period.DAY),
        ("somem dois mil e meio todo mês", 2500, "R$", Period.MONTH),
        ("devemos um milhão e meio", 1_500_000, "R$", None),
        ("o faturamento de 300 mil caiu 20%", 20, "%", None),
        ("desde 2024, no dia 5 às 14h, a fila leva 50 minutos", 50, "minutos", None),
    ],
)
def test_a_problems_quantity_is_what_is_at_stake(text, amount, unit, period):
    found = listening.reread(text, Nature.PROBLEM, TODAY).quantity
    assert found == Quantity(Decimal(amount), unit, period)


@pytest.mark.parametrize("text", ["fatura 14 mil e custa 22 mil", "caiu de 300 mil para 210 mil"])
def test_a_loss_that_was_not_said_is_not_made_up(text):
    assert listening.reread(text, Nature.PROBLEM, TODAY).quantity is None


@pytest.mark.parametrize(
    ("text", "title", "owner", "due"),
    [
        (
            "A Cida vai cotar três fornecedores até sexta",
            "Cotar três fornecedores",
            "Cida",
            (3, 12),
        ),
        ("Cotar frete – Rui – 15/04", "Cotar frete", "Rui", (4, 15)),
        ("Rui: cotar frete (15/04)", "Cotar frete", "Rui", (4, 15)),
        ("a bia ficou de ligar pro banco amanha", "Ligar pro banco", "Bia", (3, 9)),
        ("Até o dia 20 a Rute fecha o balanço", "Fechar o balanço", "Rute", (3, 20)),
        ("A Sra. Lia enviará o ofício em 15 dias", "Enviar o ofício", "Lia", (3, 23)),
        ("A contagem fica com o Téo, até o fim do mês", "A contagem", "Téo", (3, 31)),
        ("Trocar a lona. Responsável: Jair. Prazo: 02/04.", "Trocar a lona", "Jair", (4, 2)),
        ("A Bia vai renegociar o prazo até sexta", "Renegociar o prazo", "Bia", (3, 12)),
        ("Decidimos parar de vender a prazo", "Parar de vender a prazo", "", None),
        ("Decidimos pedir um prazo de 60 dias", "Pedir um prazo de 60 dias", "", None),
        ("Cotar frete, Rui, prazo 15/04", "Cotar frete", "Rui", (4, 15)),
        ("Fica assim: o Rui troca a lona até sexta", "Trocar a lona", "Rui", (3, 12)),
        ("quem vai pintar o muro é a Marta", "Pintar o muro", "Marta", None),
        ("As vigas serão reforçadas pelo Rui até sexta", "Reforçar as vigas", "Rui", (3, 12)),
        ("O muro será pintado pela Marta até sexta", "Pintar o muro", "Marta", (3, 12)),
        (
            "As fichas vão ser refeitas pelo Dr. Ivo até 15/04",
            "Refazer as fichas",
            "Dr. Ivo",
            (4, 15),
        ),
        (
            "Os avisos serão enviados pelo WhatsApp até sexta",
            "Os avisos serão enviados pelo WhatsApp",
            "",
            (3, 12),
        ),
        ("Decidimos fechar de segunda a quarta", "Fechar de segunda a quarta", "", None),
    ],
)
def test_a_decision_has_its_task_owner_and_date(text, title, owner, due):
    (found,) = learn(text).items
    assert found.nature is Nature.DECISION
    assert (found.label, found.owner, found.due) == (title, owner, due and date(2027, *due))


@pytest.mark.parametrize(
    "text",
    [
        "O cliente manda foto, o Nelson mede, a Cida compra o aço, o Jair solda",
        "mapeia isso: o cliente manda foto, o Nelson mede, a Cida compra o aço e o Jair solda",
        "O cliente manda foto; o Nelson mede; a Cida compra o aço; à noite Jair solda",
        "cliente manda foto -> nelson mede -> cida compra o aço -> jair solda",
        "O cliente manda foto. Depois o Nelson mede. Aí a Cida compra o aço. Por fim, Jair solda.",
        "Fluxo\n1. Manda foto (Cliente)\n2. Nelson: mede\n3. Cida compra o aço\n4. Jair solda",
    ],
)
def test_a_narrated_process_gives_its_steps_in_their_lanes(text):
    assert [(each.nature, each.owner, each.label) for each in learn(text).items] == [
        (Nature.STEP, "Cliente", "Manda foto"),
        (Nature.STEP, "Nelson", "Mede"),
        (Nature.STEP, "Cida", "Compra o aço"),
        (Nature.STEP, "Jair", "Solda"),
    ]


def test_complaints_in_a_row_are_no_process():
    found = items("O cliente reclama do prazo, o vendedor erra o pedido, o motorista chega tarde")
    assert {nature for nature, _ in found} == {Nature.PROBLEM}


@pytest.mark.parametrize(
    ("act", "texts"),
    [
        (
            Act.REQUEST,
            "faz um gráfico de vendas por mês|faz uma apresentação|manda por e-mail|traduz isso"
            "|pode gerar o 5w2h?|quero uma análise swot|pesquise o preço do diesel|refaz"
            "|faz o diagnóstico, o plano e a apresentação"
            "|preciso de um contrato de aluguel|vamos pro plano|e se eu subir o preço 5%?"
            "|cria um cartão: ligar pro contador, Ana, até sexta|me lembra amanhã de ligar",
        ),
        (Act.QUESTION, "quais são as hipóteses|por que o lucro caiu?|como faço pra vender mais?"),
        (Act.GREETING, "oi, tudo bem?"),
        (Act.THANKS, "valeu, obrigado!"),
        (Act.ASSENT, "ok, pode seguir"),
        (Act.SHRUG, "não sei|ele não soube dizer"),
        (Act.CHAT, "vou almoçar, já volto|kkkk|👍"),
    ],
)
def test_only_a_statement_gives_items(act, texts):
    for text in texts.split("|"):
        heard = hear(text, blank("transporte", open_question=CARGO))
        assert ([part.act for part in heard.parts], heard.learned.items) == ([act], ()), text


@pytest.mark.parametrize(
    ("sector", "question", "text", "expected"),
    [
        ("transporte", FLEET, "uns 14", {"frota": "uns 14"}),
        ("transporte", FLEET, "temos 20 funcionários", {"funcionarios": "20 funcionários"}),
        ("transporte", FLEET, "perdemos 5 mil por mês", {}),
        ("transporte", FLEET, "azul", {}),
        ("transporte", CARGO, "grãos e fertilizante", {"tipo_carga": "grãos e fertilizante"}),
        ("transporte", CARGO, "a gente leva soja", {"tipo_carga": "a gente leva soja"}),
        ("transporte", CARGO, "os motoristas vivem pedindo demissão", {}),
        ("transporte", CARGO, "meu filho tá doente hoje", {}),
        ("transporte", CARGO, "A Cida vai cotar pneus até sexta", {}),
        ("alimentacao", RECIPES, "não, só os bolos", {"ficha_tecnica": "não, só os bolos"}),
    ],
)
def test_only_an_answer_is_saved_under_the_open_question(sector, question, text, expected):
    assert facts(text, blank(sector, open_question=question)) == expected


MINUTES = """Reunião de 01/03/2027 – Vidraçaria Luz
Presentes: Ana, Rui
Pauta: perdas e prazos

Problemas
- O vidro trinca no corte, **R$ 4 mil** por mês

Quem tem a chave do depósito?

Ações
- Trocar o disco – Rui – sexta

Obrigado a todos!"""


@pytest.mark.parametrize(
    "saved", [str, str.upper, lambda text: text.replace("\n", "\r\n"), lambda text: f"\ufeff{text}"]
)
def test_minutes_give_their_items_and_count_days_from_the_meeting(saved):
    heard = hear("", files=[Attached("ata.txt", saved(MINUTES))])
    problem, decision = heard.learned.items
    assert (problem.nature, problem.quantity.amount, problem.file) == ("problem", 4000, "ata.txt")
    assert (decision.owner.title(), decision.due) == ("Rui", date(2027, 3, 5))
    assert (heard.learned.company, heard.parts) == ("Vidraçaria Luz", ())


def test_only_what_stands_outside_pasted_minutes_asks_for_work():
    heard = hear(f"{MINUTES}\n\nfaz o diagnóstico")
    assert heard.said(Act.REQUEST, Act.QUESTION) == ["faz o diagnóstico"]


def test_items_past_the_limit_are_counted_and_problems_are_the_last_to_go():
    filler = " ".join(f"Vendemos para a loja número {n}." for n in range(150))
    heard = hear(f"{filler} O estoque vive parado.")
    assert len(heard.learned.items) == learning.MOST_ITEMS
    assert heard.left_out == 151 - learning.MOST_ITEMS
    assert heard.learned.items[-1].quote == "O estoque vive parado"


CASE = told(
    "geral",
    "Faturamos R$ 210 mil por mês. O plantão fatura só R$ 14 mil.",
    "temos 12 caminhões e 20 funcionários",
    "O plantão dá prejuízo de R$ 9 mil por mês",
    "A Cida vai cotar o seguro até sexta",
    "as vacinas vencem na geladeira",
)


def changes(text, brief=CASE):
    heard = hear(text, brief)
    assert not heard.learned.items
    assert not heard.unclear
    return {
        each.item: each.to and (each.text or each.to.text) for each in heard.learned.corrections
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("na verdade são 15 caminhões", {3: "15 caminhões"}),
        ("errei, são 15, não 12", {3: "15 caminhões"}),
        ("não é 210, é 230", {1: "R$ 230 mil por mês"}),
        ("Errei. O faturamento é 230 mil", {1: "R$ 230 mil por mês"}),
        ("corrige o faturamento para 230 mil", {1: "R$ 230 mil por mês"}),
        ("na verdade é 210 mil por ano", {1: "R$ 210 mil por ano"}),
        ("corrigindo: o plantão fatura 16 mil", {2: "R$ 16 mil"}),
        ("na verdade o prejuízo é de 11 mil", {5: "O plantão dá prejuízo de R$ 11 mil por mês"}),
        ("apaga o que eu disse do plantão", {2: None, 5: None}),
        ("tira o problema do plantão", {5: None}),
        ("apaga isso", {7: None}),
        ("quem vai cotar é o Jair, não a Cida", {6: "Cotar o seguro – Jair – até 12/03/2027"}),
        ("quem vai cotar o seguro é a Marta", {6: "Cotar o seguro – Marta – até 12/03/2027"}),
        ("quem vai cotar o seguro vai ser o Téo", {6: "Cotar o seguro – Téo – até 12/03/2027"}),
        ("o seguro fica com a Ana", {6: "Cotar o seguro – Ana – até 12/03/2027"}),
        ("muda o prazo da cotação para dia 20", {6: "Cotar o seguro – Cida – até 20/03/2027"}),
    ],
)
def test_a_correction_changes_the_item_that_it_means(text, expected):
    assert changes(text) == expected


def test_an_item_is_retyped_and_keeps_its_words():
    (change,) = learn("isso não é problema, é causa", CASE).corrections
    assert (change.item, change.to.nature) == (7, Nature.CAUSE)
    assert change.text == "as vacinas vencem na geladeira"


@pytest.mark.parametrize(
    "text", ["apaga o que eu disse do estacionamento", "na verdade são 30", "apaga tudo"]
)
def test_a_correction_that_fits_none_or_several_changes_nothing(text):
    heard = hear(text, CASE)
    assert (heard.unclear, heard.learned.corrections, heard.learned.items) == ((text,), (), ())


@pytest.mark.parametrize(
    "text",
    [
        "o faturamento é 230 mil",
        "na verdade o telhado pinga",
        "a troca do seguro de vida fica com a Ana",
    ],
)
def test_news_is_no_correction(text):
    learned = learn(text, CASE)
    assert (len(learned.items), learned.corrections) == (1, ())


@pytest.mark.parametrize(
    ("text", "kept"),
    [("vale o de 230", "230 mil"), ("o segundo", "230 mil"), ("mantém 210", "R$ 210 mil por mês")],
)
def test_a_conflict_is_settled_by_its_figure_or_its_place(text, kept):
    rival = replace(CASE.evidence[0], id=9, text="230 mil", key="", rival=1)
    assert changes(text, replace(CASE, evidence=[*CASE.evidence, rival])) == {1: kept}


@pytest.mark.parametrize("name", ["a mensalidade", "a diária", "o ticket médio"])
def test_a_bare_price_is_corrected(name):
    assert changes(f"na verdade {name} é 420", told("geral", f"{name} é 390")) == {1: "420"}


NIGHT = "A turma da noite tem 6 alunos e dá prejuízo de 3 mil"
FEES = "Perdemos 9 mil por mês com comissão nas reservas dos quartos"
GAS, OVEN = "A conta de gás subiu 30%", "O forno velho vive quebrando"
TROUBLES = told("geral", NIGHT, FEES, GAS, OVEN)


@pytest.mark.parametrize(
    ("task", "about"),
    [
        ("pintar o vestiário dos alunos", ""),
        ("chamar o telhadista para ver os quartos", ""),
        ("trocar a lâmpada que queima à noite", ""),
        ("fechar a turma da noite", NIGHT),
        ("renegociar a comissão", FEES),
        ("cotar o conserto do forno", OVEN),
    ],
)
def test_a_decision_is_tied_only_to_a_problem_that_it_is_plainly_about(task, about):
    (found,) = learn(f"A Ana vai {task} até sexta", TROUBLES).items
    assert found.about == about


@pytest.mark.parametrize(
    "start", ["isso é", "o forno velho é a", "o forno não é problema, é", "marca o forno como"]
)
def test_an_item_retyped_as_a_cause_is_tied_to_what_it_explains(start):
    learned = learn(f"{start} causa da conta de gás", TROUBLES)
    (cause,) = TROUBLES.knowing(learned, TROUBLES.adapter).said(Nature.CAUSE)
    assert (cause.text, cause.based_on) == (OVEN, (3,))


def test_a_cause_keeps_its_effect_or_asks_for_it():
    (cause,) = learn("o vazamento é a causa da conta de gás", TROUBLES).items
    assert (cause.nature, cause.about) == (Nature.CAUSE, GAS)
    problem, cause = learn("a calha é a causa do mofo na parede", TROUBLES).items
    assert cause.about == problem.quote == "mofo na parede"
    assert hear("isso não é problema, é causa do mofo", TROUBLES).unclear


@pytest.mark.parametrize(
    "text",
    [
        "No inverno saem 60 alunos",
        "saem 4 funcionários por mês",
        "à noite são 40 alunos",
        "temos 25 pacientes novos por mês",
        "na safra temos 30 caminhões",
        "80 clientes pagam no pix",
    ],
)
def test_a_flow_or_a_part_is_noted_but_not_as_the_firms_count(text):
    assert [item.key for item in learn(text).items] == [""]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("O forno quebrou três vezes este ano e gastamos R$ 27 mil com conserto", 1),
        ("O caminhão quebrou 2 vezes. Gastamos R$ 7 mil com guincho", 1),
        ("Atrasamos 5 obras e pagamos R$ 40 mil de multa", 1),
        ("O forno quebrou três vezes e perdemos R$ 8 mil com calote de cliente", 2),
    ],
)
def test_a_cost_that_follows_its_trouble_is_one_problem(text, count):
    assert [nature for nature, _ in items(text)] == [Nature.PROBLEM] * count


NOW, FRIDAY = datetime(2027, 3, 8, 9, tzinfo=UTC), datetime(2027, 3, 12, 10, tzinfo=UTC)
BOOKED = blank(
    cards=[Task("Trocar a lona", "", "Rui", None)], checkins=[Appointment(1, FRIDAY, "")]
)
MOVED = actions.ChangeCheckin(1, FRIDAY.replace(day=16))
PUT_OFF = actions.ChangeCard("Trocar a lona", "", "", date(2027, 3, 16), False)


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("não vou poder no check-in de sexta, passa pra dia 16", MOVED),
        ("o check-in de sexta não vai dar, fica pra dia 16", MOVED),
        ("Não vou poder no check-in de sexta. Passa pra dia 16", MOVED),
        ("não vou poder no check-in de sexta, cancela", actions.ChangeCheckin(1, None)),
        ("o check-in foi adiado para dia 16", MOVED),
        ("remarcar a reunião para 16/03", MOVED),
        ("o check-in foi cancelado", actions.ChangeCheckin(1, None)),
        ("o cartão da lona atrasou, joga pra dia 16", PUT_OFF),
        ("a tarefa da lona ficou pra dia 16", PUT_OFF),
        ("decidimos cancelar o cartão da lona", replace(PUT_OFF, due=None, is_removed=True)),
    ],
)
def test_news_of_a_check_in_or_a_card_changes_it_and_gives_no_item(text, change):
    heard = hear(text, BOOKED)
    assert (heard.learned.items, planner.errands(heard, BOOKED, NOW)) == ((), (change,))


@pytest.mark.parametrize(
    "text",
    [
        "muito hóspede cancela na hora do check-in",
        "decidimos cancelar o cartão de crédito",
        "o check-in não foi cancelado",
    ],
)
def test_the_firms_own_check_ins_and_cards_ask_for_nothing(text):
    assert not hear(text, BOOKED).said(Act.REQUEST)


@pytest.mark.parametrize(
    "rest", [", passa o check-in pra dia 16", " e o check-in ficou pra dia 16"]
)
def test_news_beside_a_moved_check_in_is_still_noted(rest):
    heard = hear(f"O forno quebrou{rest}", BOOKED)
    assert [item.quote for item in heard.learned.items] == ["O forno quebrou"]
    assert planner.errands(heard, BOOKED, NOW) == (MOVED,)


def test_a_corrected_trade_replaces_the_first():
    brief = told("transporte", "tenho uma transportadora")
    text = "na verdade não é transportadora, é uma distribuidora"
    assert changes(text, brief) == {1: "distribuidora"}
    assert hear(text, brief).guess.sector == "geral"


PIECES = [
    *("tenho uma", "padaria", "12", "caminhões", "fatura", "R$ 3,5 mil", "não", "e", ",", "?", "."),
    *("\n", "\n\n", "\n- ", "\n# ", " | ", "\t", ":", "–", "→", "**", "(", ")", "Ações", "Fluxo"),
    *(
        "a Cida",
        "vai cotar",
        "até sexta",
        "31/02",
        "porque",
        "apaga",
        "na verdade",
        "p/",
        "e\u0301",
    ),
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map(" ".join))
def test_whatever_is_heard_stands_in_its_source(text):
    heard = hear(text, replace(CASE, open_question="Quantos funcionários a empresa tem?"))
    corrected = [each.to for each in heard.learned.corrections if each.to]
    assert all(item.quote and item.quote in text for item in (*heard.learned.items, *corrected))
    assert all(part.text in text for part in heard.parts)
    for nature in Nature:
        assert listening.reread(text, nature, TODAY).quote == text


@pytest.mark.parametrize("path", sorted(minutes.FOLDER.glob("*.toml")), ids=lambda path: path.stem)
def test_the_sample_minutes_lose_no_item_amount_owner_or_date(path):
    firm = tomllib.loads(path.read_text("utf-8"))
    checked = minutes.checks(firm, list(ADAPTERS.values()))
    missed = [(name, detail) for name, is_right, detail in checked if not is_right]
    assert [each for each in missed if not each[0].endswith(("precision", "sector"))] == []


@pytest.mark.parametrize(
    ("text", "nature"),
    [
        ("Também não é preço", "denial"),
        ("Nem é atendimento", "denial"),
        ("Tampouco é localização", "denial"),
        ("Não é lucrativo", "problem"),
    ],
)
def test_a_bare_suspect_is_denied_and_a_judgement_is_not(text, nature):
    assert hear(f"O lucro caiu. {text}.").learned.items[-1].nature == nature


@pytest.mark.parametrize(
    "text",
    [
        "O polimento não entra na fatura, são 900 reais por mês",
        "O site não fatura, são 900 reais por mês de prejuízo",
    ],
)
def test_what_goes_unbilled_is_no_revenue(text):
    assert facts(text) == {}


@pytest.mark.parametrize(
    "aside",
    [
        "Tem mais uma.",
        "Próxima reunião em 22/07.",
        "Oi, Lia, segue a ata de ontem, lá não tinha internet.",
        "Pessoal, acabei de sair de lá, vou contar antes que eu esqueça.",
    ],
)
def test_what_only_tells_of_the_meeting_is_no_item(aside):
    told = "Fatura 90 mil. Tem 8 funcionários. O forno quebra. A massa estraga. O caixa não fecha."
    assert items(f"Presentes: Ivo\n\n{told}\n\n{aside}") == items(f"Presentes: Ivo\n\n{told}")


def test_one_question_and_its_answer_are_a_transcript():
    (found,) = learn("Consultor: Vocês têm problema com furto?\nDona: De jeito nenhum.").items
    assert (found.nature, "furto" in found.quote) == (Nature.DENIAL, True)


@pytest.mark.parametrize(("denied", "meant"), [("o preço", "o prazo"), ("vender", "receber")])
def test_what_the_problem_is_instead_is_a_problem(denied, meant):
    assert items(f"O problema não é {denied}, é {meant}") == [
        (Nature.DENIAL, f"O problema não é {denied}"),
        (Nature.PROBLEM, f"é {meant}"),
    ]


def test_a_decision_that_acts_on_a_cause_is_about_its_problem():
    *_, decision = learn(
        "A massa estraga porque a câmara fria vive aberta. O Rui vai vedar a câmara fria até sexta"
    ).items
    assert decision.about == "A massa estraga"


SHEETS = [Sheet(1, "vendas.csv", headers=("Data", "Cliente", "Vendedor", "Valor"))]


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("muito desconto por vendedor", Act.STATEMENT),
        ("sem controle de estoque", Act.STATEMENT),
        ("e o frete muito caro", Act.STATEMENT),
        ("sem problema de inadimplência", Act.STATEMENT),
        ("desconto por vendedor", Act.QUESTION),
        ("e a equipe desmotivada", Act.STATEMENT),
        ("sem os cancelados", Act.QUESTION),
        ("e as devoluções", Act.QUESTION),
        ("e o mais caro", Act.QUESTION),
    ],
)
def test_a_complaint_is_no_follow_up_to_a_query(text, act):
    assert [part.act for part in hear(text, blank(sheets=SHEETS, is_querying=True)).parts] == [act]


@pytest.mark.parametrize("text", ["ticket médio por cliente", "top 3 produtos", "vendas por mês"])
def test_a_query_with_no_sheet_is_not_the_clients_words(text):
    assert (hear(text).said(Act.QUESTION), items(text)) == ([text], [])


@pytest.mark.parametrize(
    ("text", "is_a_reply"),
    [
        ("Valor", True),
        ("pode ser o valor", True),
        ("clientes sumindo", False),
        ("o cliente reclama", False),
    ],
)
def test_news_does_not_complete_a_query_that_got_a_question_back(text, is_a_reply):
    brief = blank(sheets=SHEETS, unanswered=Unanswered("lucro por vendedor", "Qual coluna?"))
    now = datetime(2027, 3, 8, tzinfo=UTC)
    assert bool(asking.completed(text, hear(text, brief), brief, now)) is is_a_reply


def test_a_reply_to_ones_own_question_is_no_follow_up_to_a_query():
    brief = blank(sheets=SHEETS, is_querying=True)
    assert [it.nature for it in learn("Calote? Longe disso", brief).items] == [Nature.DENIAL]


@pytest.mark.parametrize(("header", "is_on_data"), [("Data", False), ("Check-in", True)])
def test_check_ins_are_the_engagements_unless_a_sheet_has_them(header, is_on_data):
    brief = blank(sheets=[Sheet(1, "reservas.csv", headers=(header, "Valor"))])
    assert querying.is_a_query("quantos check-ins temos em março?", brief) is is_on_data

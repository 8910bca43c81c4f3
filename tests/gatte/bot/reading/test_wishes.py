"""Each table maps a result to the messages, separated by "|", that must give it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.bot.reading import classifiers
from gatte.bot.reading.acts import Act
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.wishes import MAX_CHARACTERS, MAX_CLAUSES
from gatte.conversations.rules.intents import ESCALATING


@pytest.fixture(params=["words", pytest.param("embeddings", marks=pytest.mark.slow)])
def trained(request):
    if request.param == "embeddings":
        request.getfixturevalue("real_models")
    classifiers.warm_up()
    return classifiers.current()


def rows(table):
    return [(text, result) for result, texts in table.items() for text in texts.split("|")]


def misread(table, read):
    return [(text, given) for text, expected in rows(table) if (given := read(text)) != expected]


def acts(trained, text):
    return [wish.act for wish in trained.wishes(text)]


def test_short_forms_are_certain(trained):
    table = {
        Act.YES: "sim|S|siiim|pode ser|👍🏽|isso mesmo|quero|claro que sim|confirmo|sim, por favor",
        Act.NO: "não|n|nãooo|agora não|👎|não, obrigado|quero não|não cancela"
        "|não precisa de atendente",
        Act.GIVE_UP: "cancelar|Cancela!|quero cancelar|deixa pra lá|sair|não, cancela"
        "|não quero mais",
        Act.BACK: "voltar|volta pfv|voltar pra pergunta anterior",
        Act.SKIP: "não tenho|pular|prefiro não informar|não tenho e-mail",
        Act.MENU: "*MENU*|voltar ao menu principal|início|oi, menu por favor",
        Act.GREETING: "oiii|Olá, bom dia pessoal 👋|opa, olá, boa noite",
        Act.THANKS: "Muito obrigada pela ajuda!|vlw|🙏🏻|❤️",
        Act.ACKNOWLEDGE: "ok|vou aguardar|vou verificar|vou pensar|vou testar",
        Act.WAIT: "um momento|pera aí|já te mando",
        Act.PERSON: "atendente|o pdv travou, quero falar com uma pessoa",
        Act.INFO_PRODUCT: "produtos",
        Act.INFO_PLAN: "planos",
        Act.INFO_CERTIFICATE: "certificado",
        Act.BOOK: "demonstração",
        Act.TICKET: "abrir chamado",
        Act.BUY: "quero uma proposta",
    }
    assert misread(table, lambda text: (w := trained.wishes(text)[0]).is_certain and w.act) == []


def test_what_was_once_misread_is_read(trained):
    table = {
        Act.LEAVING: "quero cancelar o sistema",
        Act.PROBLEM: "o tef caiu|deu rejeição 539|meu certificado venceu e não consigo emitir nota"
        "|Sou a Rita Alves, rita@example.com, o caixa trava ao fechar",
        Act.NOT_SOLVED: "não resolveu, continua fechando",
        Act.FEEDBACK: "obrigada, vc foi melhor que muito atendente|muito bom, a Ana resolveu",
        Act.HAS_QUESTION: "não quero abrir chamado, só tirar uma dúvida",
        Act.SOLVED: "ah voltou aqui, deixa",
        Act.MOVE_BOOKING: "dá pra mudar para quinta?|pode passar para as 17h?",
        Act.DETAIL: "é a 4.2",
        Act.INFO_COMPANY: "quem são vocês?|o que vocês fazem?",
        Act.UNKNOWN: "|?!|sdkjfh wkejr",
    }
    assert misread(table, lambda text: acts(trained, text)[0]) == []


def test_most_messages_that_are_no_example_are_read(trained):
    table = {
        Act.PERSON: "consegue chamar alguém da loja pra mim|atendenet|esse bot não dá, quero gente"
        "|queria ver essa cobrança com um humano|me transfira ao encarregado",
        Act.COMPLAINT: "amanhã cedo tô no procom|vou pôr no ReclameAqui|vou acionar a advogada",
        Act.LEAVING: "preciso encerrar nosso plano|vamos rescindir com vcs",
        Act.TICKET: "vcs abrem um ticket pra mim?|tô precisando do suporte técnico",
        Act.PROBLEM: "bom dia, a balança do açougue pifou|a blusa chegou rasgada|o portal nao loga",
        Act.NOT_SOLVED: "refiz tudo e continua travado|o erro voltou hj cedo",
        Act.CHANGE_TICKET: "pode fechar aquele ticket|reabram meu chamado",
        Act.MY_CERTIFICATE: "qnd q o meu a3 vai expirar",
        Act.INFO_PLAN: "vcs cobram qto de mensalidade",
        Act.BOOK: "queria agendar uma consulta pra minha mãe",
        Act.MOVE_BOOKING: "consigo passar a consulta pra segunda?|quinta não vou poder mais",
        Act.CANCEL_BOOKING: "desmarque a reunião de quarta",
        Act.ASK_BOOKING: "minha demo ficou pra que horas",
        Act.ACKNOWLEDGE: "tá, vou conferir depois|vou aguardar vcs",
        Act.WAIT: "só um segundinho|perai que já mando",
        Act.SOLVED: "agora funcionou direitinho|pronto, já consegui",
        Act.NO: "não precisa de ticket não|não quero atendente nenhum",
        Act.SKIP: "eu não tenho e-mail nenhum",
        Act.DETAIL: "são 7 máquinas|começou no domingo|me chamo Heitor",
        Act.OUT_OF_SCOPE: "quem venceu a libertadores|me passa uma receita de torta",
    }
    assert len(misread(table, lambda text: acts(trained, text)[0])) <= 0.1 * len(rows(table))


def test_a_mention_or_a_refusal_is_not_escalated(trained):
    texts = (
        "o atendente do caixa não consegue logar|precisa de atendente não|já falei com o atendente"
        "|não quero falar com atendente|quero cadastrar um atendente|Fernando Pessoa|Ana, atendente"
        "|o cliente quer falar com o gerente|tem gente esperando na fila|você é humano?"
        "|a balança caiu, o técnico não me responde|a conexão do suporte na linha caiu"
        "|atendente@loja.com.br|ouvidoria@loja.com.br|falei com a Bruna e ela resolveu"
        "|não quero fazer reclamação, só avisar|os clientes estão reclamando da fila"
        "|o cliente ameaçou ir no procon|como ponho o telefone do procon no cupom"
        "|vou processar a folha amanhã|erro ao processar|pode me ligar no 11988887777"
        "|cansei dessa máquina de cartão|preciso de alguém pra cuidar do cachorro"
    )
    escalated = [
        text
        for text in texts.split("|")
        if any(w.act.intent in ESCALATING and w.mood is Mood.PLAIN for w in trained.wishes(text))
    ]
    assert len(escalated) <= 1, escalated


def test_questions_to_firms_in_other_trades_start_nothing(trained):
    texts = (
        "como faço para cancelar a excursão|pessoa física pode alugar o galpão?"
        "|o que é usucapião|até quando aceitam proposta no leilão"
        "|qual o prazo do recurso da perícia|taxa de cartório"
        "|com quem falo sobre a formatura|quero saber sobre a castração"
        "|tem que levar toalha?|preciso de informação sobre o passe livre"
        "|como cadastrar a biometria|quem pode votar"
        "|como envio as fotos do sinistro|quais documentos pra abrir a conta do menor"
        "|posso transferir o ingresso pra outra pessoa?|como contratar um aprendiz pela escola"
    )
    harmless = {Act.FAQ, Act.OUT_OF_SCOPE, Act.UNKNOWN, *(a for a in Act if a.startswith("info"))}
    assert [text for text in texts.split("|") if not set(acts(trained, text)) <= harmless] == []


def test_each_of_several_wishes_comes_with_its_clause_by_priority(trained):
    found = trained.wishes("oi, quanto custa o plano anual? e quero abrir um chamado")
    assert [wish.act for wish in found] == [Act.TICKET, Act.INFO_PLAN]
    found = trained.wishes("quero abrir chamado e saber sobre certificado")
    assert [(wish.act, wish.clause) for wish in found] == [
        (Act.TICKET, "quero abrir chamado"),
        (Act.INFO_CERTIFICATE, "saber sobre certificado"),
    ]


def test_a_complaint_outranks_a_request_for_a_person(trained):
    found = trained.wishes("quero um atendente, senão vou ao Procon")
    assert [(wish.act, wish.mood) for wish in found] == [
        (Act.COMPLAINT, Mood.CONDITION),
        (Act.PERSON, Mood.PLAIN),
    ]


def test_a_single_wish_keeps_the_whole_message(trained):
    text = "oi, a impressora travou e não imprime mais, obrigada"
    assert [(wish.act, wish.clause) for wish in trained.wishes(text)] == [(Act.PROBLEM, text)]


def test_a_refused_wish_is_dropped_beside_a_real_one(trained):
    assert acts(trained, "não quero abrir chamado, quero saber o preço do plano") == [Act.INFO_PLAN]
    assert acts(trained, "não quero abrir ticket agora, tenho uma pergunta") == [Act.HAS_QUESTION]


def test_a_wish_has_the_mood_of_the_clause_that_carries_it(trained):
    table = {
        Mood.PLAIN: "pode abrir um chamado?|não vou estar na cidade, cancela a demo|tem alguém aí?"
        "|não, cancela a demo|cancela a demo. Qualquer coisa eu chamo"
        "|não quero ficar digitando opção|não precisa de atendente, só registra o chamado",
        Mood.CONDITION: "posso cancelar a demo depois, se precisar?|se não resolver, vou no procon"
        "|se eu não puder ir, cancela a demo",
        Mood.QUESTION: "como faço pra abrir chamado?",
        Mood.NEGATION: "não quero cancelar a demo|não cancela a demo",
    }
    assert misread(table, lambda text: trained.wishes(text)[0].mood) == []


def test_a_very_long_message_costs_a_bounded_amount_of_classifying(trained):
    lengths = []

    class Counting:
        def odds(self, texts):
            lengths.extend(map(len, texts))
            return trained.acts.odds(texts)

    text = "".join(f"item {number}, " for number in range(1500)) + "quero agendar uma demonstração"
    assert Act.BOOK in acts(replace(trained, acts=Counting()), text)
    assert len(lengths) <= MAX_CLAUSES + 1
    assert max(lengths) <= MAX_CHARACTERS


def test_any_text_is_read(trained):
    pieces = st.sampled_from(["pdv travou", ", ", " e ", "preço", "se ", "não ", "?", "\n", "\x00"])

    @settings(derandomize=True, max_examples=60, deadline=None)
    @given(st.text() | st.lists(pieces).map("".join))
    def check(text):
        found = trained.wishes(text)
        assert found
        assert all(wish.clause in text and 0 <= wish.confidence <= 1 for wish in found)
        assert sum(trained.odds(text).values()) == pytest.approx(1)
        assert 0 <= trained.urgency(text)[1] <= 1
        assert 0 <= trained.name_odds(text) <= 1

    check()


def test_the_usual_words_for_urgency_are_read(trained):
    table = {
        "low": "baixa|não é urgente|sem pressa|pode esperar|n eh urgente|só uma dúvida",
        "medium": "média|normal|não é tão urgente|não é crítico, é médio"
        "|atrapalha mas dá pra trabalhar",
        "high": "ALTA|é alta|urgente|não, é urgente|não pode esperar|alta mas não crítica",
        "critical": "crítica|muito urgente|tá tudo parado|não consigo vender|parou tudo"
        "|urgente, estamos sem vender|meu certificado venceu e não consigo emitir nota",
        None: "não sei|banana|qual a diferença de alta pra crítica?|tenho 2 lojas|"
        "|o caixa trava ao fechar|a impressora não imprime",
    }
    assert misread(table, lambda text: trained.urgency(text)[0]) == []


def test_urgency_is_mostly_read_in_other_words(trained):
    table = {
        "low": "não tem pressa não|pode ver quando der|é baixa mesmo|o leitor falha, nada urgente",
        "medium": "diria que média|incomoda um pouco mas dá pra vender|a gente tá se virando",
        "high": "bota alta aí|o boleto não abre, urgente|preciso resolver isso urgente"
        "|Boa tarde. O relatório de comissões veio em branco, já tentei duas vezes. É urgente!",
        "critical": "a oficina tá toda parada|não tô conseguindo emitir nenhuma nota"
        "|a agenda caiu e não consigo atender paciente|ninguém aqui consegue vender"
        "|Bom dia, aqui é o Rui da farmácia. Atualizei ontem. Hoje a loja tá parada",
        None: "o leitor não lê etiqueta amassada|minha internet tá oscilando|quero um orçamento"
        "|não consigo mudar a foto|o pedido veio sem o molho|como emito uma nota de serviço"
        "|quanto custa o plano, e tem multa?|não consigo ver o relatório de vendas|pode ser amanhã",
    }
    wrong = misread(table, lambda text: trained.urgency(text)[0])
    assert len(wrong) <= 0.1 * len(rows(table)), wrong


def test_names_are_mostly_told_from_other_words(trained):
    table = {
        True: "ana|JOÃO DA SILVA|Fernando Pessoa|Cliente Teste|maria do socorro|Nam Okada"
        "|Fernando D'Ávila|Olavo Simões|Jucimara|wesleyson prates|Edinalva Quaresma|Kleberson"
        "|Rosineide|Tiaguinho|Anneliese Krüger|Yasmim Bittencourt|Oswaldo|Adalberto Paranhos"
        "|Marineide|Jonatas Leme|Thalita|François Morel|Vandercleisson|Neuza Carneiro|Lucão"
        "|Berenice|Teodoro Valadares|giovanna|Mirtes|Ludmila Arruda",
        False: "segunda via|voltou|boleto|pera aí|nota fiscal|dor de dente|123|oi|bom dia|sim|kkkk"
        "|ana@loja.com|não quero dizer|sistema travando|quanto custa?|obrigado|asdfgh|👍|cancelar"
        "|teclado quebrado|troca de pneu|orçamento urgente|mensalidade atrasada|fisioterapia"
        "|ar condicionado|pra que isso|certidão|entrega atrasada|ração de gato|tomada queimada",
    }
    wrong = misread(table, lambda text: trained.name_odds(text) > 0.5)
    assert len(wrong) <= 0.07 * len(rows(table)), wrong

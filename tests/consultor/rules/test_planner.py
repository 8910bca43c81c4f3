"""The local planner, given a message that is already read."""

from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from consultor.rules import actions, claims, notes, planner, router, tabular
from consultor.rules.brief import Appointment, Item, Said, Source, Status, Task
from consultor.rules.items import REAIS, Nature, Period, Quantity
from consultor.rules.kinds import Kind, Style
from consultor.rules.listening.heard import Act, Heard, Part
from consultor.rules.phases import Phase
from consultor.rules.planner import wording
from tests.consultor.rules.starter import blank


def at(day, hour, minute=0, month=3):
    return datetime(2027, month, day, hour, minute, tzinfo=ZoneInfo("America/Sao_Paulo"))


def said(number, nature, text, **parts):
    source = Source.FACT if "key" in parts else Source.STATEMENT
    return Item(number, source, Status.RECORDED, text, nature=nature, quote=text, **parts)


def monthly(amount):
    return Quantity(Decimal(amount), REAIS, Period.MONTH)


NOW = at(8, 10)  # A Monday.
QUOTE, CLOSE, CALL = "Cotar três fornecedores", "Fechar o caixa todo dia", "Ligar para os inativos"
CASE = blank(
    phase=Phase.AS_IS,
    evidence=[
        said(1, Nature.FACT, "R$ 210 mil por mês", key="faturamento", label="Faturamento"),
        said(2, Nature.FACT, "R$ 14 mil", key="f_plantao", label="Faturamento", subject="plantão"),
        said(3, Nature.PROBLEM, "As vacinas vencem, R$ 2 mil por mês", quantity=monthly(2000)),
        said(4, Nature.PROBLEM, "O plantão perde R$ 9 mil por mês", quantity=monthly(9000)),
        said(5, Nature.DENIAL, "Não atendemos convênio"),
        said(6, Nature.DECISION, "A Cida vai cotar três fornecedores", label=QUOTE, owner="Cida"),
        Item(7, Source.HYPOTHESIS, Status.NEEDS_VALIDATION, "As compras seguem o hábito."),
        Item(8, Source.HYPOTHESIS, Status.NEEDS_VALIDATION, "Os preços não cobrem os custos."),
    ],
    cards=[
        Task(QUOTE, "", "Cida", date(2027, 3, 12), decision=6),
        Task(CLOSE, "", "Nelson", None),
        Task(CALL, "", "", None),
    ],
    deliverables=[router.document(Kind.DIAGNOSIS)],
    checkins=[Appointment(1, at(12, 10), "O caixa"), Appointment(2, at(16, 15), "")],
)


def plan(text, act=Act.REQUEST, brief=CASE):
    return planner.plan(Heard((Part(text, act),)), brief, NOW, lambda question: [])


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("faz um ishikawa", [Kind.ISHIKAWA]),
        ("faz uma apresentação", [Kind.DECK]),
        ("me prepara os slides, por favor", [Kind.DECK]),
        ("pode gerar o 5w2h?", [Kind.ACTION_PLAN]),
        ("monta um SIPOC, a SWOT e uma matriz RACI", [Kind.SIPOC, Kind.SWOT, Kind.RACI]),
        ("faz um diagrama de causa e efeito", [Kind.ISHIKAWA]),
        ("quero o diagnóstico em PDF e depois gera o deck", [Kind.DIAGNOSIS, Kind.DECK]),
    ],
)
def test_a_document_that_is_asked_for_is_ordered_with_nothing_left_over(text, kinds):
    planned = plan(text)
    assert ([each.order.kind for each in planned.actions], planned.message) == (kinds, "")


def test_a_fishbone_is_of_the_problem_that_is_named():
    named, other = plan("faz um ishikawa das vacinas"), plan("faz um ishikawa do frete")
    assert (named.actions[0].order.subject, named.message) == ("vacinas", "")
    assert (other.actions[0].order.subject, "do frete" in other.message) == ("", True)


def test_news_of_a_check_ins_date_is_a_request():
    def heard(text):
        return planner.resumed(text, CASE, NOW)

    (moved,) = plan(heard("o check-in do dia 16 vai ser às 18h")).actions
    (booked,) = plan(heard("O próximo check-in ficou pra dia 22 às 8h.")).actions
    assert (moved, booked.at) == (actions.ChangeCheckin(2, at(16, 18)), at(22, 8))
    assert not any(map(heard, ["o check-in fica pra sexta?", "o check-in fica lotado"]))


def test_the_proposed_process_is_told_from_the_current_one():
    assert plan("desenha o processo proposto").actions[0].order.style is Style.TO_BE


@pytest.mark.parametrize(
    ("text", "done", "named"),
    [
        ("faz a SWOT e manda um e-mail pro dono", 1, "manda um e-mail pro dono"),
        ("faz uma apresentação de 5 slides em inglês", 1, "de 5 slides em inglês"),
        ("manda o diagnóstico por e-mail", 0, "por e-mail"),
        ("apaga o diagnóstico", 0, "apaga o diagnóstico"),
        ("emite uma nota fiscal", 0, "nota fiscal"),
        ("calcula a felicidade lunar", 0, "felicidade lunar"),
        ("renomeia o cartão dos inativos", 0, CALL),
        ("marca um check-in toda sexta às 10h", 1, "repetir"),
    ],
)
def test_what_cannot_be_done_is_named_and_the_rest_is_done(text, done, named):
    planned = plan(text)
    assert len(planned.actions) == done
    assert "Não consigo" in planned.message
    assert named in planned.message


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("calcula o CAC", actions.ComputeKpis(("CAC",))),
        ("sugere ações", actions.UpdateKanban()),
        ("levanta umas hipóteses", actions.Diagnose()),
        ("descarta a hipótese dos preços", actions.Judge((8,), Status.REJECTED)),
        ("confirma a hipótese das compras", actions.Judge((7,), Status.CONFIRMED)),
        ("volta pra anamnese", actions.ChangePhase(Phase.ANAMNESE)),
        ("encurta o diagnóstico", actions.Revise(Kind.DIAGNOSIS, "encurta o diagnóstico")),
        ("conclui o cartão dos fornecedores", actions.ChangeCard(QUOTE, "done")),
        ("marca a tarefa da Cida como feita", actions.ChangeCard(QUOTE, "done")),
        ("move fechar o caixa para em andamento", actions.ChangeCard(CLOSE, "in_progress")),
        ("bloqueia o cartão do caixa", actions.ChangeCard(CLOSE, "blocked")),
        ("passa o cartão de fechar o caixa pra Bia", actions.ChangeCard(CLOSE, owner="Bia")),
        ("passa ligar para os inativos pro nelson", actions.ChangeCard(CALL, owner="Nelson")),
        ("adia o cartão da Cida para 19/03", actions.ChangeCard(QUOTE, due=date(2027, 3, 19))),
        ("passa o cartão do caixa para sexta", actions.ChangeCard(CLOSE, due=date(2027, 3, 12))),
        ("tira o cartão dos inativos do quadro", actions.ChangeCard(CALL, is_removed=True)),
        ("cancela o check-in de sexta", actions.ChangeCheckin(1, None)),
        ("desmarca o check-in sobre o caixa", actions.ChangeCheckin(1, None)),
        ("cancela o último check-in", actions.ChangeCheckin(2, None)),
        ("muda o check-in de sexta para as 16h", actions.ChangeCheckin(1, at(12, 16))),
        ("remarca o check-in do dia 16 pra quinta", actions.ChangeCheckin(2, at(11, 15))),
        ("adia o próximo check-in em uma semana", actions.ChangeCheckin(1, at(19, 10))),
    ],
)
def test_a_request_becomes_its_one_action(text, action):
    assert plan(text).actions == (action,)


@pytest.mark.parametrize(
    ("reply", "text", "action"),
    [
        ("Check-ins marcados:", "cancela o de sexta", actions.ChangeCheckin(1, None)),
        ("Check-ins marcados:", "cancela o último", actions.ChangeCheckin(2, None)),
        ("Marquei o check-in", "passa o de sexta pra quinta", actions.ChangeCheckin(1, at(11, 10))),
        ("No quadro:", "passa o do caixa pra Bia", actions.ChangeCard(CLOSE, owner="Bia")),
        (
            *("Marquei o check-in", "conclui o cartão da Cida e passa o do caixa pra Bia"),
            actions.ChangeCard(CLOSE, owner="Bia"),
        ),
        (notes.CAN_DO, "cancela o de sexta", None),
    ],
)
def test_a_request_with_no_noun_is_about_what_was_last_spoken_of(reply, text, action):
    brief = replace(CASE, history=[Said(by_user=False, text=reply)])
    assert [None, *plan(text, brief=brief).actions][-1] == action


@pytest.mark.parametrize(
    "text",
    ["conclui o cartão do estoque", "move o cartão para feito", "descarta a hipótese do frete"],
)
def test_a_request_that_fits_no_record_or_several_changes_nothing_and_lists_them(text):
    planned = plan(text)
    assert not planned.actions
    assert "•" in planned.message


@pytest.mark.parametrize(
    ("when", "moments"),
    [
        ("pra semana que vem", [at(15, 9)]),
        ("amanhã às 14h", [at(9, 14)]),
        ("na sexta às 3", [at(12, 15)]),
        ("quinta às 8 da noite", [at(11, 20)]),
        ("quarta às dez e meia", [at(10, 10, 30)]),
        ("daqui a duas semanas", [at(22, 9)]),
        ("dia 5 às 14h30", [at(5, 14, 30, month=4)]),
        ("terça e quinta às 11h", [at(9, 11), at(11, 11)]),
        ("sexta às 9h e às 16h", [at(12, 9), at(12, 16)]),
        ("sobre as 3 propostas na próxima sexta às 11h", [at(12, 11)]),
    ],
)
def test_a_check_in_falls_when_it_was_said(when, moments):
    assert [each.at for each in plan(f"marca um check-in {when}").actions] == moments


@pytest.mark.parametrize(
    ("text", "answers", "action"),
    [
        ("marca um check-in", ["sexta às 10"], actions.ScheduleCheckin(at(12, 10))),
        ("marca um check-in em 31/02 às 16h", ["dia 20"], actions.ScheduleCheckin(at(20, 16))),
        ("marca um check-in em 01/01/2020", ["amanhã"], actions.ScheduleCheckin(at(9, 9))),
        ("marca um check-in hoje às 8h", ["17"], actions.ScheduleCheckin(at(8, 17))),
        (
            "marca um check-in terça ou quinta às 10",
            ["quinta"],
            actions.ScheduleCheckin(at(11, 10)),
        ),
        ("marca um check-in de tarde", ["sexta", "às 3"], actions.ScheduleCheckin(at(12, 15))),
        ("cancela o check-in", ["o segundo"], actions.ChangeCheckin(2, None)),
        ("remarca o check-in", ["o de sexta", "dia 25"], actions.ChangeCheckin(1, at(25, 10))),
    ],
)
def test_an_unclear_check_in_is_asked_about_and_the_answers_finish_it(text, answers, action):
    planned, history = plan(text), [Said(True, text)]
    for answer in answers:
        assert not planned.actions
        brief = replace(CASE, open_question=planned.needed, history=tuple(history))
        planned = plan(planner.resumed(answer, brief, NOW))
        history.append(Said(True, answer))
    assert planned.actions == (action,)


@pytest.mark.parametrize(
    ("question", "has", "lacks"),
    [
        ("qual é o faturamento?", "R$ 210 mil", "14 mil"),
        ("quanto fatura o plantão?", "R$ 14 mil", "210 mil"),
        ("o que decidimos?", f"{QUOTE} (Cida, até 12/03/2027)", CLOSE),
        ("quem vai ligar para os inativos?", CALL, QUOTE),
        ("o que o Nelson ficou de fazer?", CLOSE, QUOTE),
        ("qual é o maior problema?", "Problemas:\n• “O plantão perde", "convênio"),
        ("quanto perdemos com as vacinas?", "R$ 2 mil", "9 mil"),
        ("o que foi descartado?", "convênio", "plantão"),
        ("quais são as hipóteses?", "hábito (hipótese a verificar)", "plantão"),
        ("qual é a meta?", "Ainda não há", "R$"),
        ("quando é o próximo check-in?", "sexta-feira, 12 de março de 2027, às 10h", "R$"),
        ("o que é curva ABC?", "Fonte: método “Curva ABC”", "R$"),
        ("qual o ponto de equilíbrio?", "Faltam dados", "R$"),
        ("quem ficou com o quê?", "Nelson", "R$"),
        ("o que está atrasado?", "Nenhum cartão", QUOTE),
        ("o que você recomenda?", "O plantão perde", "convênio"),
        ("em que fase estamos?", "processo atual", "R$"),
        ("quem ganhou o jogo?", "Não sei responder", "R$"),
    ],
)
def test_a_question_is_answered_from_the_case_and_does_nothing(question, has, lacks):
    planned = plan(question, Act.QUESTION)
    assert has in planned.message
    assert lacks not in planned.message
    assert not planned.actions


@pytest.mark.parametrize(
    ("text", "moment"),
    [("cancela", None), ("muda pra quinta", at(11, 10)), ("não, às 16h", at(12, 16))],
)
def test_a_second_thought_is_about_the_check_in_just_booked(text, moment):
    booked = Said(False, f"Marquei o check-in para {notes.appointment(at(12, 10), '')}.")
    request = planner.resumed(text, replace(CASE, history=[booked]), NOW)
    assert plan(request).actions == (actions.ChangeCheckin(1, moment),)
    assert not planner.resumed(text, CASE, NOW)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("cria um cartão: rever preços e prazos", [("Rever preços e prazos", "", None)]),
        ("cria uma tarefa pra Ana ligar pro banco", [("Ligar pro banco", "Ana", None)]),
        (
            "põe no quadro: o Rui troca o pneu até amanhã",
            [("Trocar o pneu", "Rui", at(9, 0).date())],
        ),
        (
            "cria dois cartões: ligar pro banco e revisar o contrato",
            [("Ligar pro banco", "", None), ("Revisar o contrato", "", None)],
        ),
    ],
)
def test_a_card_is_made_from_the_words_given(text, cards):
    made = [card for each in plan(text).actions for card in each.cards]
    assert [(card.title, card.owner, card.due) for card in made] == cards


def test_with_no_problem_it_asks_for_one_only_once():
    assert plan("pode seguir", Act.ASSENT, blank()).actions == (
        actions.Collect(question=wording.WHAT_HURTS),
    )
    again = plan("não sei", Act.SHRUG, blank(asked=[wording.WHAT_HURTS]))
    assert (again.actions, again.message) == ((), wording.INVITATION)


def test_what_the_client_cannot_tell_becomes_an_assumption():
    question = CASE.adapter.questions[2]
    brief = replace(CASE, asked=[question.text], open_question=question.text)
    collected = [e for e in plan("não sei", Act.SHRUG, brief).actions if e.type == "coletar_info"]
    assert question.label in collected[0].assumptions[0]
    assert question.text not in [each.question for each in collected]


PIECES = [
    *("cria um cartão", "marca um check-in", "calcula o", "e se", "volta pro", "plano", "dia 99"),
    *("cancela", "adia", "para", "sobre", "?", ",", "em 99 meses", "responsável", "faz um", "ou"),
    *("e", "31/12/9999", "caixa", "hipótese", "no quadro", "põe", "\n"),
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), min_size=1, max_size=7).map(" ".join),
    st.sampled_from([Act.REQUEST, Act.QUESTION]),
    st.sampled_from(Phase),
)
def test_whatever_is_asked_gets_an_action_words_or_a_question(text, act, phase):
    planned = plan(text, act, replace(CASE, phase=phase))
    assert planned.message or planned.actions or planned.needed


@pytest.mark.parametrize(
    ("prose", "kept"),
    [
        ("Criei o diagnóstico. O plantão pesa mais.", "O plantão pesa mais."),
        ("Pus no quadro:\n\n- Cotar\n- Ligar\nComece pelo aço.", "Comece pelo aço."),
        ("O check-in foi agendado. A apresentação já está pronta!", ""),
        ("Pronto! Cartão criado. Vou gerar o mapa. Segue o plano. Já escrevi tudo.", ""),
        ("Isso ficou anotado. Atualizamos o quadro. Enviarei o PDF.", ""),
        *(
            (text, text)
            for text in (
                "Não sei dizer. Notei que as consultas foram canceladas pelos pacientes.",
                "O dono disse “já tentei de tudo”. Posso montar o plano, se quiser.",
                "Um diagnóstico mostra onde o dinheiro se perde. Quer que eu crie o cartão?",
            )
        ),
    ],
)
def test_a_models_claims_of_a_deed_are_dropped_and_the_rest_stays(prose, kept):
    assert claims.without(prose, claims.is_claim) == kept


@pytest.mark.parametrize(
    ("text", "is_a_table"),
    [
        ("Relatório de março\r\nMotivo;Valor\r\nAtraso;3.000,00\r\nAvaria;1.500,00\r\n", True),
        ("Cliente\tValor\nAna Lima\t10", True),
        ("a,b\n1,2\n3,4", True),
        ("Motivo\nAtraso\nAvaria\nAtraso", True),
        ("Presentes: Ana, Bia\nO lucro caiu, diz a Ana\nA Bia cota o aço, até sexta", False),
        ("a) Tiago revisa o tanque até sexta;\nb) Cida compra a lona até janeiro;", False),
        ("Perdemos R$ 3.600,00 por mês com estornos\nO aluguel é de R$ 2.000,00 ao mês", False),
        ("", False),
    ],
)
def test_a_text_file_is_a_table_or_minutes(text, is_a_table):
    assert tabular.is_a_table(text) is is_a_table

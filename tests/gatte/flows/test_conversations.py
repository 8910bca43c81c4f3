"""What every flow does with no work by its author."""

import re

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.models import Author
from gatte.company.rules.texts import Text
from gatte.conversations.rules.states import State
from gatte.flows.rules import stock
from gatte.flows.services import versions
from gatte.models import BotText, Contact, Customer, Demo, FlowFile, FlowRun, Lead, Team, Ticket
from tests.gatte.chatting import LEAD, TICKET, Chat
from tests.gatte.flows.documents import CLINIC, CPF, WHO, ask, when

TABLE = [
    ask("pessoas", "number"),
    ask("area", "choice", label="Área", options=["Varanda", "Salão", "Cancelar"]),
    ask("dia", "date"),
    ask("recado", optional=True),
    {"say": "{pessoas}|{area}|{dia}|{recado}"},
]


def place(chat):
    return chat.state, chat.turn.result.get("flow"), chat.turn.result.get("step")


def test_a_patient_is_looked_up_and_books_with_one_of_two_dentists(chat, clinic):
    chat.say("quero marcar uma consulta")
    assert place(chat) == (State.FLOW, "consulta", "cpf")
    assert "Olá de novo, Marta!" in chat.say("529.982.247-25", "é unimed")
    assert "sigiloso" not in str(chat.conversation.memory)
    assert "Dr. Bruno" in chat.say("com o bruno", "amanhã 14h", "sim")
    assert place(chat) == (State.IDLE, None, None)
    assert Demo.objects.get().calendar.name == "Dr. Bruno"
    assert FlowRun.objects.get().answers == {
        "cpf": CPF,
        "convenio": "Unimed",
        "agenda": "Dr. Bruno",
    }
    assert len(clinic.requests) == 1


def test_a_corrected_answer_is_looked_up_again_and_takes_the_other_branch(chat, clinic):
    chat.say("1", WHO, "2", "Joana Prado")
    assert "Marta" in chat.say(f"errei o cpf, é {CPF}")
    chat.say("1", "amanhã 14h", "sim")
    assert "nome" not in FlowRun.objects.get().answers
    assert len({each.headers["Idempotency-Key"] for each in clinic.requests}) == 2


def test_a_booking_is_moved_and_cancelled_by_its_calendar(chat, clinic):
    chat.say("1", CPF, "1", "1", "amanhã 14h", "sim", "1", CPF, "1", "2", "quinta 9h", "sim")
    assert "Dr. Bruno" in chat.say("melhor às 10h", "sim")
    assert "Quer cancelar" in chat.say("cancelar")
    chat.say("sim")
    left = Demo.objects.get(state="scheduled")
    assert (left.calendar.name, left.starts_at.hour) == ("Dr. Bruno", 13)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (("4", "voltar", "5", "1", "amanhã", "pular"), "5|Varanda|09/03/2027|não informado"),
        (("4", "Cancelar", "20/03", "nada"), "4|Cancelar|20/03/2027|nada"),
        (("4", "2", "na verdade é varanda", "hoje", "ops, 6 pessoas", "sem sal"), "6|Varanda|"),
        (("4", "1", "corrigir área", "salao", "hoje", "{pessoas}"), "4|Salão|08/03/2027|{pessoas}"),
        (("3, na varanda amanhã", "quero cancelar a torta"), "3|Varanda|09/03/2027|quero cancelar"),
    ],
)
def test_back_skip_corrections_and_early_answers(chat, publish, said, expected):
    publish(mesa=TABLE)
    assert expected in chat.say("1", *said)
    assert chat.state is State.IDLE


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (("meu cpf é 529.982.247-25", "veio quebrado"), "veio quebrado"),
        (("veio quebrado, cpf 529.982.247-25",), "veio quebrado, cpf 529.982.247-25"),
        (("era pra ter chegado ontem", CPF), "era pra ter chegado ontem"),
        (("pedido?id=7&x=../a", CPF), "pedido?id=7&x=../a"),
    ],
)
def test_a_free_text_is_told_from_an_early_value_and_a_correction(chat, publish, said, expected):
    publish(troca=[ask("dia", "date"), ask("motivo"), ask("cpf", "document")])
    chat.say("1", "hoje", *said)
    assert FlowRun.objects.get().answers == {"dia": "2027-03-08", "motivo": expected, "cpf": CPF}


def test_the_opening_message_fills_slots_and_says_so(chat, publish):
    opening = "mesa para 4 pessoas na varanda amanhã"
    publish(mesa={"examples": [opening], "steps": TABLE})
    reply = chat.say(opening)
    assert all(f"*{each}*" in reply for each in ("4", "Varanda", "09/03/2027"))
    assert place(chat)[2] == "recado"


@pytest.mark.parametrize("before", [(), ("2",), ("2", "1", "hoje")])
def test_a_side_question_is_answered_and_the_step_asked_again(chat, publish, before):
    publish(mesa=TABLE)
    question = chat.say("1", *before).split("\n\n")[-1]
    reply = chat.say("qual é o horário de atendimento?")
    assert "segunda a sexta" in reply
    assert reply.endswith(question)


def test_giving_up_and_asking_for_a_person_end_the_run(chat, publish):
    publish(mesa=TABLE)
    assert chat.say("1", "4", "desisto") == Text.FLOW_CANCELLED.value
    chat.say("1", "4", "salão", "quero falar com um atendente")
    assert chat.escalation.collected == {"Pessoas": "4", "Área": "Salão"}
    runs = FlowRun.objects.order_by("pk").values_list("ending", "step", "answers")
    assert list(runs) == [("left", "ask:area", {}), ("left", "ask:dia", {})]


def test_what_was_done_is_not_undone_or_done_twice(chat, publish):
    team = Team.objects.create(name="Obras")
    opened = {"do": "open_ticket", "team": "obras", "priority": "high"}
    labelled = {"do": "label", "label": "vazamento"}
    publish(obra=[ask("local"), labelled, opened, ask("chave", "yes_no"), {"say": "Até já."}])
    chat.say("1", "cozinha do 302")
    assert Text.ALREADY_SETTLED.value in chat.say("voltar")
    assert Text.ALREADY_SETTLED.value in chat.say("errei o local, é banheiro")
    assert chat.say("cancelar") == Text.FLOW_STOPPED.value
    ticket = Ticket.objects.get()
    assert (ticket.team, ticket.priority) == (team, "high")
    assert ticket.description == "Primeira\nLocal: cozinha do 302"
    assert [each.name for each in ticket.labels.all()] == ["vazamento"]


def test_a_name_that_is_not_kept_is_not_the_contacts(chat, publish):
    publish(filho=[ask("filho", "name"), ask("mae", "name"), ask("idade", "number")])
    Contact.objects.update(name="Rita Alves")
    assert chat.say("1", "Pedro Alves", "Lúcia Alves", "7") == Text.FLOW_DONE.value
    assert FlowRun.objects.get().answers["mae"] == "Lúcia Alves"
    chat.say("1", "Pedro Alves", "atendente")
    assert chat.contact.name == "Rita Alves"


def test_files_go_both_ways(chat, publish):
    FlowFile.objects.create(name="Preparo.pdf", file=ContentFile(b"%PDF-1", "a"))
    publish(exame=[ask("pedido", "file"), {"say": "Leia isto.", "file": "preparo.pdf"}])
    assert Text.BAD_FILE.value in chat.say("1", "pedido 4471")
    chat.say("", files=[SimpleUploadedFile("pedido.jpg", b"jpg", "image/jpeg")])
    sent = chat.turn.messages.get(author=Author.BOT).attachments.get()
    assert (sent.name, sent.content_type) == ("Preparo.pdf", "application/pdf")
    assert len(FlowRun.objects.get().files["pedido"]) == 1


def test_nothing_is_looked_up_before_the_code_for_that_document(chat, erp, publish, smtp_server):
    Customer.objects.create(name="Marta", document=CPF, email="marta@example.com")
    erp.answers[f"/{CPF}"] = {"saldo": 1234.5}
    call = {"call": "erp", "path": "/{cpf}", "save": "c"}
    told = {"say": "{customer.name}: R$ {c.saldo}"}
    publish(saldo=[ask("cpf", "document"), {"do": "verify"}, call, told])
    chat.say("1", CPF)
    assert place(chat) == (State.FLOW, "saldo", "code")
    assert chat.say("000000") == Text.CODE_REFUSED.value
    chat.say("reenviar")
    assert not erp.requests
    code = re.search(r"\d{6}", smtp_server.received()[-1].get_content())[0]
    assert chat.say(code).endswith("Marta: R$ 1.234,50")
    assert chat.say("1", CPF).endswith("R$ 1.234,50")
    chat.say("1", WHO)
    assert (place(chat)[2], len(erp.requests)) == ("code", 2)


def test_with_no_mail_server_a_person_is_offered_for_a_verification(chat, publish):
    publish(saldo=[{"do": "verify"}, {"say": "segredo"}])
    assert chat.say("oi", "1") == Text.NOT_VERIFIED.value
    chat.say("sim")
    assert chat.state is State.HUMAN


def test_a_conversation_finishes_on_the_version_that_it_began(chat, publish):
    publish(mesa=[ask("a"), ask("b"), {"say": "antigo {a} {b}"}])
    chat.say("1", "arroz")
    publish(outro=[{"say": "novo"}])
    assert chat.say("batata") == "antigo arroz batata"
    assert chat.say("1") == "novo"


def test_a_menu_option_goes_to_its_team_even_if_it_sounds_like_a_complaint(chat, clinic):
    assert chat.say("oi").endswith("*4* Falar com a GATTE Tecnologia")
    chat.say("reclamação de cobrança")
    assert (chat.escalation.team.name, chat.escalation.complaint) == ("Financeiro", None)


def test_a_reworded_menu_keeps_its_words_around_other_options(chat, clinic):
    BotText.objects.filter(key="MENU").update(text="E aí?\n1 - Velho\n2️⃣ Antigo")
    assert chat.say("oi", "menu").startswith("E aí?\n\n*1* Marcar consulta\n")


def test_a_long_menu_and_numeric_options_are_not_misread(chat):
    options = [{"label": f"Andar {chr(64 + n)}", "flow": "f"} for n in range(1, 13)]
    steps = [ask("n", "choice", options=[2, 1, 10]), when("n", [{"say": "um"}], equals=1)]
    versions.publish({"menu": options, "flows": {"f": {"steps": steps}}}, None)
    assert chat.say("oi", "12").endswith("• 2\n• 1\n• 10")
    assert chat.say("1") == "um"


def test_the_ticket_flow_takes_one_more_question(chat):
    document = versions.document()
    steps = document["flows"]["ticket"]["steps"]
    steps.insert(3, ask("loja", "number"))
    steps[1]["text"] = "Como você se chama?"
    versions.publish(document, None)
    assert chat.say("4").endswith("Como você se chama?")
    chat.say(*TICKET[1:3])
    assert place(chat) == (State.FLOW, "ticket", "loja")
    chat.say("12")
    assert chat.state is State.TICKET_FLOW_S3
    chat.say(*TICKET[3:])
    assert list(Ticket.objects.get().custom_fields) == ["loja"]


def test_a_built_in_flow_that_is_off_is_neither_started_nor_offered(chat):
    flows = {"lead": stock.document()["flows"]["lead"]}
    versions.publish({"menu": [{"label": "Comprar", "flow": "lead"}], "flows": flows}, None)
    assert "demonstração" not in chat.say("1", *LEAD[1:])
    assert Lead.objects.exists()
    for wish in ("quero abrir um chamado", "quero agendar uma demonstração"):
        chat.say(wish)
        assert chat.state is State.AI_FREE
    other = Chat("other")
    assert "chamado" not in other.say("oi", "meu sistema travou", "não").lower()


def test_bot_texts_still_reword_a_built_in_flow_after_publishing(chat):
    BotText.objects.filter(key="ASK_NAME").update(text="Seu nome, para a {company}?")
    document = versions.document()
    assert document["flows"]["lead"]["steps"][1]["text"] == "Seu nome, para a {company}?"
    versions.publish({**document, "menu": CLINIC["menu"][3:] + document["menu"][1:]}, None)
    BotText.objects.filter(key="ASK_NAME").update(text="Quem fala com a {company}?")
    assert chat.say("5").endswith("Quem fala com a GATTE Tecnologia?")

"""Whole conversations with no model, through the API."""

import io
import tomllib
from datetime import datetime, time, timedelta
from pathlib import Path

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from balcao.core.inference import speech, voice
from balcao.core.jobs.services import sweeps
from balcao.core.models import Message, VoiceNote
from balcao.core.turns.services import intake, turns
from balcao.core.turns.services.messages import Draft
from consultor import demo
from consultor.models import Deliverable, Session
from consultor.rules.brief import Status
from consultor.rules.items import Nature
from consultor.rules.kinds import Kind
from consultor.rules.phases import Phase
from consultor.services import sessions
from tests.consultor.consulting import work_off
from tests.core.api.calling import Caller

FIRST, *OTHERS = sorted((Path(__file__).parents[2] / "benchmarks/data/minutes").glob("*.toml"))


class Talk:
    def __init__(self, user, **details):
        self.api = Caller(user, "consultor")
        self.id = self.api.post("sessions/", **details).json()["id"]

    @property
    def session(self):
        return Session.objects.get(pk=self.id)

    def say(self, text):
        """Every reply of the turn, once its slow work is over."""
        posted = self.api.post("messages/", session=self.id, text=text).json()
        session = self.session
        turns.take(session.thread_id)
        work_off(session.datasets, session.analyses, session.deliverables)
        self.turn = self.api.client.get(f"/api/v1/turns/{posted['id']}/").json()
        reply = "\n".join(each["text"] for each in self.turn["replies"])
        assert (self.turn["status"], bool(self.turn["actions"])) == ("done", True)
        assert reply.count("?") <= 1
        return reply

    @property
    def board(self):
        cards = self.api.results(f"sessions/{self.id}/cards/")
        return [(card["title"], card["owner"], card["due"]) for card in cards]

    def said(self, nature):
        return [row.text for row in self.session.evidence.filter(kind=nature)]

    def document(self, kind):
        return self.session.deliverables.get(type=kind).current.markdown


@pytest.fixture
def talk(consultant, clock):
    return Talk(consultant)


@pytest.mark.parametrize(
    "path",
    [FIRST, *(pytest.param(each, marks=pytest.mark.slow) for each in OTHERS)],
    ids=lambda path: path.stem,
)
def test_minutes_fill_the_board_and_the_map_and_give_a_diagnosis(path, consultant, time_machine):
    firm = tomllib.loads(path.read_text("utf-8"))
    time_machine.move_to(timezone.make_aware(datetime.combine(firm["today"], time(12))))
    talk = Talk(consultant)

    reply = talk.say(firm["text"])

    assert len(talk.board) <= len(firm["decision"])
    assert all(title in reply for title, _, _ in talk.board)
    for decision in (each for each in firm["decision"] if "owner" in each):
        due = decision["due"].isoformat() if "due" in decision else None
        assert (decision["owner"].lower(), due) in [(o.lower(), d) for _, o, d in talk.board]
    assert firm["step"][1]["owner"].lower() in talk.document(Kind.PROCESS_MAP).lower()

    talk.say("faz o diagnóstico")
    assert firm["problem"][0]["amount"] in talk.document(Kind.DIAGNOSIS).replace("\\", "")
    assert talk.turn["state"] == Phase.AS_IS


def test_a_fact_is_answered_disputed_settled_and_corrected(talk):
    noted = talk.say("Faturamos R$ 210 mil por mês. O plantão fatura só R$ 14 mil.")
    assert "R$ 210 mil" in noted
    assert "R$ 14 mil" in noted
    assert "14 mil" not in talk.say("qual é o faturamento?")

    assert talk.say("O faturamento é de R$ 190 mil por mês.").endswith("R$ 190 mil por mês”?")
    assert "210" in talk.session.context["faturamento"]

    settled = talk.say("vale 190 mil")
    assert settled.index("210 mil") < settled.index("190 mil")
    assert "210" not in talk.say("qual é o faturamento?")


def test_a_reply_says_what_a_deletion_took_and_a_second_value_moves_nothing(talk):
    talk.say("Faturamos R$ 90 mil por mês. O lucro caiu. O Ivo vai fazer o inventário até sexta.")
    assert "Tirei do quadro" in talk.say("apaga o que eu disse do inventário")
    assert "Entregáveis" in talk.say("exclui a swot")
    talk.say("pode seguir")
    reply = talk.say("Faturamos R$ 70 mil por mês")
    assert [each in reply for each in ("Qual vale", "escrevendo", "fase")] == [True, False, False]


def test_a_sentence_that_gave_a_fact_is_not_said_to_be_left_out(talk):
    assert "Não anotei" not in talk.say("Tenho uma ótica. O lucro caiu.")


def test_a_guessed_sector_is_said_and_corrected_and_a_chosen_one_stands(talk, consultant):
    assert "Transporte" in talk.say("Tenho uma transportadora e os caminhões voltam vazios.")
    assert 0 < talk.session.sector_score <= 1
    assert talk.session.evidence.filter(source="hypothesis", based_on__kind="problem").exists()

    assert "Mudei o setor" in talk.say("na verdade somos um atacado")
    assert talk.session.sector != "transporte"
    assert not talk.session.evidence.filter(text__contains="carga de retorno").exists()

    chosen = Talk(consultant, sector="saude")
    chosen.say("Tenho uma padaria e o lucro caiu.")
    assert (chosen.session.sector, chosen.session.sector_score) == ("saude", None)


def test_a_denial_rejects_the_hypotheses_on_it_and_is_never_asked_about(talk):
    talk.say("Tenho uma clínica e perdemos muito com glosas do convênio.")
    talk.say("sugere ações")
    assert all(title.startswith("Sugestão") and not owner for title, owner, _ in talk.board)
    [hypothesis] = talk.session.evidence.filter(source="hypothesis")

    assert "Descartei" in talk.say("Aliás, não atendemos convênio.")

    hypothesis.refresh_from_db()
    assert (hypothesis.state, talk.board) == (Status.REJECTED, [])
    assert "convênio" not in talk.say("O lucro caiu e o caixa vive apertado.").lower()


def test_asking_and_chat_store_nothing_and_never_move_the_phase(talk):
    talk.say("Tenho uma serralheria e o retrabalho custa R$ 6 mil por mês.")
    talk.say("O cliente manda foto, o Nelson mede, a Cida compra o aço, o Jair solda")
    assert all(name in talk.document(Kind.PROCESS_MAP) for name in ("Nelson", "Cida", "Jair"))
    before = talk.session.state, talk.session.evidence.count()

    assert "ainda não tem planilha" in talk.say("faz um gráfico de vendas por mês")
    assert "Apresentação" in talk.say("faz uma apresentação")
    assert "Fonte: método" in talk.say("como descubro a causa raiz de um problema?")
    assert "Não consigo" in talk.say("encurta a apresentação")
    assert "De nada" in talk.say("obrigado")

    assert (talk.session.state, talk.session.evidence.count()) == before
    assert "R$ 6 mil" in talk.document(Kind.DECK).replace("\\", "")
    assert talk.board == []


def test_a_decision_is_a_card_that_the_chat_can_change(talk):
    assert "pus no quadro" in talk.say("A Cida vai cotar três fornecedores até sexta")
    assert talk.board == [("Cotar três fornecedores", "Cida", "2027-03-12")]
    assert "quadro" not in talk.say("A Cida vai cotar três fornecedores até sexta")

    talk.say("cria um cartão: ligar para os inativos até dia 20, responsável Ana")
    assert "Pus" not in talk.say("cria um cartão: ligar para os inativos")
    talk.say("passa o cartão dos fornecedores pro Nelson")
    assert "Concluído" in talk.say("marca o cartão dos inativos como feito")

    assert sorted(talk.board) == [
        ("Cotar três fornecedores", "Nelson", "2027-03-12"),
        ("Ligar para os inativos", "Ana", "2027-03-20"),
    ]
    assert "Nelson" in talk.say("o que decidimos?")


def test_check_ins_are_booked_listed_moved_and_cancelled(talk, clock):
    assert talk.say("marca um check-in sexta de tarde").endswith("?")
    assert "sexta-feira, 12 de março de 2027, às 15h" in talk.say("15h")
    talk.say("marca outro check-in na sexta às 10h")
    assert talk.say("quais check-ins estão marcados?").count("•") == 2
    assert "11 de março de 2027, às 9h30" in talk.say("muda o check-in das 10h para quinta às 9h30")
    assert "Cancelei" in talk.say("cancela o check-in de sexta")

    clock.shift(timedelta(days=7))
    sweeps.run()

    assert Message.objects.filter(text__startswith="*Check-in").count() == 1
    assert not talk.session.evidence.exists()


def test_the_break_even_is_answered_from_one_message(talk):
    reply = talk.say(
        "O custo fixo é 96 mil, a mensalidade é 390 e o custo variável é 85. "
        "Qual o ponto de equilíbrio?"
    )
    assert "315" in reply
    assert "Não" not in reply


def test_a_problem_with_no_typical_cause_still_reaches_a_conclusion(talk):
    talk.say("As abelhas estão morrendo, e perdemos R$ 4 mil por mês em mel.")
    while not talk.session.deliverables.filter(type=Kind.ACTION_PLAN).exists():
        assert "Estou escrevendo" in talk.say("pode seguir")
    assert talk.board == []
    assert "falta um cartão" in talk.say("pode concluir")

    talk.say("sugere ações")
    talk.say("pode concluir")

    assert talk.turn["state"] == Phase.CONCLUIDO
    assert "abelhas" in talk.board[0][0]


def test_attached_minutes_are_read_and_a_text_file_that_is_a_table_is_a_dataset(work):
    document, saved = docx.Document(), io.BytesIO()
    document.add_paragraph("Perdemos R$ 8 mil por mês com avarias na carga.")
    document.save(saved)

    work.drop("ata.docx", saved.getvalue(), "segue a ata, faz o diagnóstico")
    assert "R$ 8 mil" in work.reply
    assert work.session.deliverables.filter(type=Kind.DIAGNOSIS).exists()

    assert (
        "Cotar" in work.drop("ata.txt", "O Rui vai cotar pneus até sexta.".encode("utf-16")).reply
    )
    assert "ata.pdf" in work.drop("ata.pdf", b"%PDF-1.7 cortado").reply
    assert not work.session.datasets.exists()

    work.drop("perdas.txt", "Motivo;Valor\nAtraso;3.000,00\nAvaria;1.500,00\n")
    assert "R$ 3.000,00" in work.answer


@pytest.mark.parametrize(
    ("heard", "reply"),
    [
        (voice.Heard("Perdemos R$ 8 mil por mês com avarias."), "R$ 8 mil"),
        (voice.Heard(unheard=voice.Unheard.TOO_LONG), "passa de 180 segundos"),
    ],
)
def test_a_recording_is_noted_or_the_reply_says_why_not(work, monkeypatch, heard, reply):
    monkeypatch.setattr(speech, "is_on", lambda: True)
    monkeypatch.setattr(speech, "transcribe", lambda *given: heard)
    file = SimpleUploadedFile("reuniao.ogg", b"OggS", "audio/ogg")
    work.turn = intake.post(work.session.thread_id, Draft("", work.user, files=[file]))
    work_off(VoiceNote.objects.all())
    turns.take(work.session.thread_id)

    assert reply in work.answer
    assert not work.session.datasets.exists()


def test_the_demo_has_a_finished_engagement_and_one_in_progress(consultant):
    demo.load()

    finished = Session.objects.get(state=Phase.CONCLUIDO)
    assert finished.deliverables.get(type=Kind.DECK).state == Deliverable.State.APPROVED
    assert set(finished.evidence.values_list("kind", flat=True)) >= set(Nature) - {Nature.DOUBT}
    assert finished.evidence.filter(state=Status.CONFIRMED).exists()
    assert all(card.owner and card.due for card in finished.cards.all())
    assert len({card.state for card in finished.cards.all()}) > 2
    assert sessions.active_link(finished)
    assert Session.objects.exclude(pk=finished.pk).get().deliverables.exists()

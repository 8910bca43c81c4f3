import pytest

from gatte.models import Article, Demo, Ticket
from gatte.presets import services
from tests.gatte.chatting import Chat


@pytest.fixture
def patient(chat):
    services.choose("Clínica Sorriso", "clinic", None)
    chat.say("oi, qro marcar uma consulta pra amanhã 14h", "Ana Souza", "sim", "menu")
    return chat


def test_a_clinic_books_at_once(patient):
    booking = Demo.objects.get()
    assert (booking.calendar.name, str(booking)) == ("Consultas", "09/03/2027 14:00")
    assert "Clínica Sorriso" in patient.reply


def test_a_patient_asks_moves_and_cancels_whatever_the_articles_say(patient):
    Article.objects.create(title="Valor da consulta", body="A sua consulta custa R$ 180.")
    assert "9 de março de 2027, às 14h" in patient.say("quando é a minha consulta mesmo?")
    assert "Atrasos" in patient.say("vou atrasar 10 min")
    assert "remarquei" in patient.say("preciso remarcar a minha consulta", "quinta 10h", "sim")
    assert "R$ 180" in patient.say("qual o valor da consulta?")
    assert "foi cancelado" in patient.say("pode cancelar a minha consulta")
    assert Demo.objects.get().state == Demo.State.CANCELLED


def test_someone_with_no_appointment_is_told_so(patient):
    other = Chat("5541987990000")
    for text in ("preciso remarcar minha consulta", "quero desmarcar a consulta de sexta"):
        assert "Não encontrei um horário" in other.say(text)
    assert "SAMU" in other.say("to com dor no dente")


def test_a_shop_files_a_return_and_hands_an_order_over(chat):
    services.choose("Loja Sol", "shop", None)
    chat.say("preciso trocar uma blusa", "Ana Souza", "pular", "a blusa azul veio rasgada")
    assert Ticket.objects.get().description == "Troca ou devolução: a blusa azul veio rasgada"
    assert Ticket.objects.get().protocol in chat.say("e aí, como tá a minha troca?")
    chat.say("kd minha encomenda?", "4521")
    assert chat.escalation

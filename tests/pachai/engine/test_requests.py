"""Recalling verdicts, summing up, and warning of a repeated one."""

import re

import pytest

from pachai.rules import recalling
from pachai.rules.situation import Decided
from tests.pachai.samples import CLOSING, OPTIONS, PAINS, PAUSE, Talk, heard

FREIGHT = {
    "pain": "O frete alto assusta no fim da compra",
    "value": "Preço sem surpresa",
    "decision": "Mostrar o frete na vitrine",
}
LOG = [
    Decided(1, "Os fretes assustam", "Vender mais", "Dar desconto", superseded_by=4),
    Decided(2, "O cadastro demora", "Comprar sem esperar", notes="Vale para as trocas"),
    Decided(3, "Ninguém sai do plano grátis", "Receita", "Cobrar após um mês"),
    Decided(4, "O desconto come a margem", "Lucro", "Tabela única"),
]


def numbers(reply):
    return [int(number) for number in re.findall(r"Veredito nº (\d+)", reply)]


@pytest.mark.parametrize(
    ("question", "listed", "words"),
    [
        ("o que a gente decidiu sobre o cadastro?", [2], "“O cadastro demora”"),
        ("oq ficou decidido da cobrança", [3], "em vigor"),
        ("Qual foi a decisão sobre troca?", [2], "Sobre “troca”"),
        ("o que a gente decidiu sobre o frete?", [4, 1], "substituído pelo nº 4"),
        ("E o cadastro? O que a gente decidiu?", [2], "Sobre “cadastro”"),
        ("o que decidimos sobre o cadastro e o uniforme?", [2], "produto sobre “uniforme”"),
        ("o que decidimos sobre o plano anual?", [3], "mais próximo"),
        ("a gente já decidiu algo sobre embalagem?", [], "Não encontrei"),
        ("o que decidimos sobre o lembrete?", [], "sobre “lembrete”"),
        ("o que ficou decidido da ficha?", [], "sobre “ficha”"),
        ("o que decidimos sobre a equipe?", [], "sobre “equipe”"),
        ("o que já decidimos?", [4, 3, 2], "em vigor"),
        ("qual foi o último veredito?", [4], "Tabela única"),
        ("o que diz o veredito nº 2?", [2], "cadastro"),
        ("o que diz o veredito 9?", [], "não tem um veredito nº 9"),
    ],
)
def test_a_question_gets_the_verdicts_that_it_asks_for(question, listed, words):
    answer = recalling.answer(heard(question)[0], LOG, lambda text: {})
    assert numbers(answer) == listed
    assert words in answer


@pytest.mark.parametrize(
    "text",
    [
        "o que a gente decidiu foi cobrar antes",
        "o app resume a aula para o aluno",
        "Resumindo, o problema é o frete",
        "o que o cliente decide primeiro é a cor",
    ],
)
def test_telling_of_a_decision_or_a_summary_asks_for_neither(text):
    assert not {mark.label for mark in heard(text)[0].marks} & {"recall", "summary"}


def test_verdicts_are_recalled_only_from_this_product_and_the_state_stays(talk):
    Talk(talk.user, talk.product).record(**FREIGHT)
    Talk(talk.user).record(pain="O frete de outro produto")
    talk.say(*PAINS, CLOSING)
    reply = talk.say("o que a gente decidiu sobre o frete?")
    assert (numbers(reply), talk.state) == ([1], "veredict_check")
    assert FREIGHT["decision"] in reply
    assert "outro produto" not in reply
    assert "formulário" in talk.say("sim")


def test_a_summary_holds_the_users_sentences_and_no_question_among_the_options(talk):
    assert "não há o que resumir" in talk.say("resume até aqui")
    talk.say("oi", "Tenho uma loja de sapatos. A margem caiu 20%.", *PAINS, PAUSE, "voltei")
    talk.say(*OPTIONS, "Qual opção seria melhor?")
    _, told, pains, options, asked = talk.say("resume até aqui").split("\n\n")
    assert talk.state == "convergence"
    assert re.findall("“(.+)”", told) == ["Tenho uma loja de sapatos"]
    assert re.findall("“(.+)”", pains) == ["A margem caiu 20%", *(p.rstrip(".") for p in PAINS)]
    assert options.count("•") == 2
    assert "Qual opção seria melhor?" in asked


def test_a_request_beside_a_pause_gets_both_answers(talk):
    talk.say(*PAINS)
    assert "afeta as vendas" in talk.say(f"Resume até aqui. {PAUSE}")
    assert talk.state == "paused"


def test_naming_the_same_people_repeats_no_verdict():
    standing = [Decided(1, "O paciente esquece a consulta", "Agenda cheia")]
    assert not recalling.repeated("O paciente acha a consulta cara", standing, lambda text: {})
    assert recalling.repeated("Muita gente esquece das consultas", standing, lambda text: {})


def test_a_repeated_verdict_is_pointed_out_once_and_only_while_it_stands(talk):
    earlier = Talk(talk.user, talk.product)
    verdict = earlier.record(**FREIGHT)
    again = "O cliente se assusta com o frete alto."
    assert "lembra" not in talk.say("A vitrine tem poucas fotos.")
    assert "lembra o veredito nº 1" in talk.say(again)
    assert "veredito" not in talk.say(again)
    assert Talk(talk.user, talk.product).say(again).count("nº 1") == 1
    earlier.record(supersedes=verdict)
    assert "nº 1" not in Talk(talk.user, talk.product).say(again)


@pytest.mark.slow
def test_a_verdict_is_found_by_its_meaning(talk, real_models):
    earlier = Talk(talk.user, talk.product)
    earlier.record(pain="O paciente esquece a consulta", decision="Mandar um lembrete por SMS")
    earlier.record(**FREIGHT)
    assert numbers(talk.say("o que decidimos sobre mensagem de texto?")) == [1]
    assert numbers(talk.say("o que decidimos sobre o uniforme?")) == []
    assert "lembra o veredito nº 1" in talk.say("O paciente não se lembra da consulta.")

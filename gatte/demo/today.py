"""The work that is on the desk now."""

from django.contrib.auth.models import User

from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.demo.clock import Clock
from gatte.demo.people import Person
from gatte.desk.services import escalations, sorting
from gatte.models import Customer, Ticket
from gatte.sales.services import leads
from gatte.teams.services import labelling
from gatte.tickets.services import tickets


def support(
    clock: Clock, agent: User, bakery: Customer, garage: Customer, pharmacy: Customer
) -> None:
    clock.minutes_ago(170)
    marina = Person(clock, 1, "Marina Teixeira", bakery)
    ticket = marina.opens_ticket("A impressora do caixa 2 corta o cupom pela metade", "média")
    _work(ticket, agent, "start")
    tickets.comment(ticket, agent, "Parece a largura do papel no driver. Testar com 80 mm.")
    marina.says(f"como está o chamado {ticket.protocol}?", "quando vence o meu certificado?")

    Person(clock, 2, "Rafael Nunes", pharmacy).opens_ticket(
        "Nenhuma nota é autorizada desde a abertura da loja", "crítica"
    )

    ticket = Person(clock, 3, "Helena Prado", garage).opens_ticket(
        "O relatório de comissões não bate com as ordens de serviço", "alta"
    )
    _work(ticket, agent, "start")
    tickets.perform(ticket, Move("ask_customer", agent, "Em qual mês aparece a diferença?"))

    ticket = Person(clock, 4, "Jorge Batista", garage).opens_ticket(
        "A importação do extrato duplicou os lançamentos de ontem", "média"
    )
    _work(ticket, agent, "start")
    tickets.comment(ticket, agent, "Removemos as duplicatas, e o saldo já confere.", public=True)
    _work(ticket, agent, "resolve")

    ticket = Person(clock, 5, "Lívia Campos", bakery).opens_ticket(
        "O logotipo sai desfocado no orçamento em PDF", "baixa"
    )
    _work(ticket, agent, "start", "resolve", "close")


def sales(clock: Clock, seller: User) -> None:
    clock.minutes_ago(110)
    tiago = Person(clock, 6, "Tiago Moraes")
    tiago.says("quais são os planos de vocês?")
    tiago.becomes_lead("Empório Moraes", "controle de estoque para duas lojas")
    tiago.books_demo(in_days=2, hour=10)

    beatriz = Person(clock, 7, "Beatriz Fontes")
    lead = beatriz.becomes_lead("Ótica Horizonte", "frente de caixa com maquininha integrada")
    beatriz.books_demo(in_days=5, hour=15)
    for name in ("mark_contacted", "qualify"):
        leads.perform(lead, Move(name, seller))

    lead = Person(clock, 8, "Sérgio Almeida").becomes_lead(
        "Almeida Tintas", "emissão de notas fiscais"
    )
    for name in ("mark_contacted", "qualify"):
        leads.perform(lead, Move(name, seller))
    leads.perform(lead, Move("win", seller, "Assinou o plano anual."))

    lead = Person(clock, 9, "Paula Rezende").becomes_lead("Ateliê Rezende", "um financeiro simples")
    leads.perform(lead, Move("lose", seller, "Adiou a compra para o próximo semestre."))


def inbox(
    clock: Clock,
    agent: User,
    supervisor: User,
    bakery: Customer,
    garage: Customer,
    pharmacy: Customer,
) -> None:
    clock.minutes_ago(45)
    denise = Person(clock, 10, "Denise Araújo", garage)
    escalation = denise.asks_for_person("Quero falar com um atendente sobre a minha fatura")
    escalations.reply(escalation, agent, Draft("Olá, Denise! Aqui é a Camila. O que houve?"))
    denise.says("Dá para mudar o vencimento para o dia 15?")
    escalations.reply(escalation, agent, Draft("Dá, sim. A próxima fatura já vence no dia 15."))
    escalations.perform(escalation, Move("close", agent))
    denise.says("5")

    clock.minutes_ago(6)
    wagner = Person(clock, 11, "Wagner Pires", bakery)
    escalation = wagner.asks_for_person("Preciso falar com um atendente, vamos abrir uma filial")
    escalations.reply(escalation, agent, Draft("Parabéns, Wagner! Quantos caixas ela vai ter?"))
    note = Draft("Confirmar com o comercial o desconto para a segunda loja.")
    escalations.reply(escalation, agent, note, private=True)
    sorting.relabel(escalation, labelling.called(["Nova loja"]), ())
    wagner.says("Três caixas. Dá para usar o mesmo cadastro de produtos?")

    clock.minutes_ago(11)
    escalation = Person(clock, 12, "Cristina Lopes", pharmacy).asks_for_person(
        "Quero registrar uma reclamação formal: a mensalidade foi cobrada duas vezes"
    )
    sorting.relabel(escalation, labelling.called(["Risco de cancelar"]), ())
    note = Draft("@Camila o estorno já foi pedido ao banco. Pode avisar a cliente?")
    escalations.reply(escalation, supervisor, note, private=True)
    clock.minutes_ago(4)
    Person(clock, 13, "André Vieira").asks_for_person(
        "Vocês integram com loja virtual?",
        "quero falar com uma pessoa",
        "É para uma loja de roupas, com uns 800 produtos",
    )


def _work(ticket: Ticket, agent: User, *transitions: str) -> None:
    for name in transitions:
        tickets.perform(ticket, Move(name, agent))

"""Sample work for `make demo`. Every record comes from a real turn or a real service call."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from balcao.core.services import accounts, intake, turns
from balcao.core.services.messages import Draft
from balcao.core.services.roles import Role
from balcao.core.services.transitions import Move
from gatte.models import Customer, Escalation, Lead, Ticket
from gatte.rules import slots
from gatte.services import company, contacts, demos, escalations, leads, tickets


class _Person:
    """Someone invented, who writes to the bot."""

    def __init__(self, number: int, name: str, *customers: Customer) -> None:
        self.name = name
        self.email = f"contato{number}@example.com"
        self.contact = contacts.find_or_create(f"+55 41 95550-01{number:02}", display_name=name)
        self.contact.customers.add(*customers)

    def says(self, *texts: str) -> None:
        for text in texts:
            intake.post(self.contact.thread_id, Draft(text))
            turns.take(self.contact.thread_id)

    def opens_ticket(self, problem: str, priority: str) -> Ticket:
        self.says("Olá", "4", self.name, self.email, problem, priority)
        return self.contact.tickets.get()

    def becomes_lead(self, firm: str, interest: str) -> Lead:
        self.says("Olá", "5", self.name, firm, interest, self.email)
        return self.contact.leads.get()

    def books_demo(self, *, in_days: int, hour: int) -> None:
        start = _free_slot(in_days, hour)
        self.says("quero agendar uma demonstração", f"{start:%d/%m/%Y às %H:%M}", "sim")

    def asks_for_person(self, *texts: str) -> Escalation:
        self.says(*texts)
        return self.contact.escalations.get()


def load() -> None:
    agent = _staff(Role.AGENT, "Camila", "Rocha")
    supervisor = _staff(Role.SUPERVISOR, "Otávio", "Mendes")
    bakery = _customer("Padaria Aurora Ltda", "DEMO0001000107", 12, "PDV", "Emissão de NFC-e")
    garage = _customer("Oficina Trevo Ltda", "DEMO0002000151", 240, "ERP", "Emissão de NFS-e")
    pharmacy = _customer("Farmácia Ipê Ltda", "DEMO0003000104", -3, "ERP", "PDV", "TEF")
    _support(agent, bakery, garage, pharmacy)
    _sales(supervisor)
    _inbox(agent, bakery, garage, pharmacy)


def _support(agent: User, bakery: Customer, garage: Customer, pharmacy: Customer) -> None:
    marina = _Person(1, "Marina Teixeira", bakery)
    ticket = marina.opens_ticket("A impressora do caixa 2 corta o cupom pela metade", "média")
    _work(ticket, agent, "start")
    tickets.comment(ticket, agent, "Parece a largura do papel no driver. Testar com 80 mm.")
    marina.says(f"como está o chamado {ticket.protocol}?", "quando vence o meu certificado?")

    _Person(2, "Rafael Nunes", pharmacy).opens_ticket(
        "Nenhuma nota é autorizada desde a abertura da loja", "crítica"
    )

    ticket = _Person(3, "Helena Prado", garage).opens_ticket(
        "O relatório de comissões não bate com as ordens de serviço", "alta"
    )
    _work(ticket, agent, "start")
    tickets.perform(ticket, Move("ask_customer", agent, "Em qual mês aparece a diferença?"))

    ticket = _Person(4, "Jorge Batista", garage).opens_ticket(
        "A importação do extrato duplicou os lançamentos de ontem", "média"
    )
    _work(ticket, agent, "start")
    tickets.comment(ticket, agent, "Removemos as duplicatas, e o saldo já confere.", public=True)
    _work(ticket, agent, "resolve")

    ticket = _Person(5, "Lívia Campos", bakery).opens_ticket(
        "O logotipo sai desfocado no orçamento em PDF", "baixa"
    )
    _work(ticket, agent, "start", "resolve", "close")


def _sales(seller: User) -> None:
    tiago = _Person(6, "Tiago Moraes")
    tiago.says("quais são os planos de vocês?")
    tiago.becomes_lead("Empório Moraes", "controle de estoque para duas lojas")
    tiago.books_demo(in_days=2, hour=10)

    beatriz = _Person(7, "Beatriz Fontes")
    lead = beatriz.becomes_lead("Ótica Horizonte", "frente de caixa com maquininha integrada")
    beatriz.books_demo(in_days=5, hour=15)
    for name in ("mark_contacted", "qualify"):
        leads.perform(lead, Move(name, seller))

    lead = _Person(8, "Sérgio Almeida").becomes_lead("Almeida Tintas", "emissão de notas fiscais")
    for name in ("mark_contacted", "qualify"):
        leads.perform(lead, Move(name, seller))
    leads.perform(lead, Move("win", seller, "Assinou o plano anual."))

    lead = _Person(9, "Paula Rezende").becomes_lead("Ateliê Rezende", "um financeiro simples")
    leads.perform(lead, Move("lose", seller, "Adiou a compra para o próximo semestre."))


def _inbox(agent: User, bakery: Customer, garage: Customer, pharmacy: Customer) -> None:
    denise = _Person(10, "Denise Araújo", garage)
    escalation = denise.asks_for_person("Quero falar com um atendente sobre a minha fatura")
    escalations.reply(escalation, agent, Draft("Olá, Denise! Aqui é a Camila. O que houve?"))
    denise.says("Dá para mudar o vencimento para o dia 15?")
    escalations.reply(escalation, agent, Draft("Dá, sim. A próxima fatura já vence no dia 15."))
    escalations.perform(escalation, Move("close", agent))
    denise.says("5")

    wagner = _Person(11, "Wagner Pires", bakery)
    escalation = wagner.asks_for_person("Preciso falar com um atendente, vamos abrir uma filial")
    escalations.reply(escalation, agent, Draft("Parabéns, Wagner! Quantos caixas ela vai ter?"))
    note = Draft("Confirmar com o comercial o desconto para a segunda loja.")
    escalations.reply(escalation, agent, note, private=True)
    wagner.says("Três caixas. Dá para usar o mesmo cadastro de produtos?")

    _Person(12, "Cristina Lopes", pharmacy).asks_for_person(
        "Quero registrar uma reclamação formal: a mensalidade foi cobrada duas vezes"
    )
    _Person(13, "André Vieira").asks_for_person(
        "Vocês integram com loja virtual?",
        "quero falar com uma pessoa",
        "É para uma loja de roupas, com uns 800 produtos",
    )


def _staff(role: Role, first_name: str, last_name: str) -> User:
    user = accounts.ensure_demo(role)
    user.first_name, user.last_name = first_name, last_name
    user.save(update_fields=["first_name", "last_name"])
    return user


def _customer(name: str, document: str, certificate_days: int, *services: str) -> Customer:
    customer = Customer.objects.create(name=name, document=document)
    for service in services:
        customer.services.create(name=service)
    expires_on = timezone.localdate() + timedelta(days=certificate_days)
    customer.certificates.create(name="e-CNPJ A1", expires_on=expires_on)
    return customer


def _work(ticket: Ticket, agent: User, *transitions: str) -> None:
    for name in transitions:
        tickets.perform(ticket, Move(name, agent))


def _free_slot(in_days: int, hour: int) -> datetime:
    """The free time nearest to the one asked for, which may be a weekend or a holiday."""
    now, agenda = timezone.localtime(), demos.agenda()
    wanted = (now + timedelta(days=in_days)).replace(hour=hour, minute=0, second=0, microsecond=0)
    [start] = slots.nearest_free(
        wanted,
        length=agenda.length,
        now=now + timedelta(hours=1),
        hours=company.hours(),
        taken=agenda.taken,
        count=1,
    )
    return timezone.localtime(start)

"""Teams whose members take from their queues, so that a visitor's own hand-over waits for them."""

from django.contrib.auth.models import User

from gatte.models import Label, Team
from gatte.teams.services import teams


def load(agent: User, renato: User, yasmin: User) -> None:
    kinds = Team.Occasion
    for name, members, takes, keywords in (
        ("Suporte", [agent, renato], [kinds.CHAT, kinds.TICKET], ""),
        ("Financeiro", [agent, yasmin], [], "boleto, fatura, mensalidade, cobrança"),
    ):
        Team.objects.create(name=name, takes=takes, keywords=keywords).members.set(members)
        teams.enrol(members)
    Label.objects.create(name="Nova loja", colour=Label.Colour.GREEN)
    Label.objects.create(name="Risco de cancelar", colour=Label.Colour.RED)

"""Teams as a supervisor would set them up, and customers who ask for them."""

from gatte.models import Agent, Escalation, Team
from tests.gatte.chatting import Chat

PERSON = "quero falar com um atendente"


def team(name, *members, routing="round_robin", takes=("chat", "ticket"), **fields):
    made = Team.objects.create(name=name, routing=routing, takes=list(takes), **fields)
    made.members.set(members)
    return made


def limit(user, **limits):
    Agent.objects.update_or_create(user=user, defaults=limits)


def asks(address, *said):
    chat = Chat(address)
    chat.say(*(said or [PERSON]))
    return chat.escalation


def holders(*escalations):
    return [Escalation.objects.get(pk=each.pk).agent for each in escalations]

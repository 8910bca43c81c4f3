"""Whatever is published and whatever is said, a flow ends, a person can be had, and no placeholder
shows."""

import random
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.models import Turn
from gatte.conversations.rules.states import STEPS, State
from gatte.flows.rules.definition import Type
from gatte.flows.services import versions
from gatte.models import Demo
from tests.gatte.chatting import Chat
from tests.gatte.flows.documents import CPF, ask, when

GOOD = {
    Type.TEXT: "a impressora do caixa não liga",
    Type.NAME: "Marina Souza",
    Type.EMAIL: "marina@example.com",
    Type.PHONE: "41999887766",
    Type.DOCUMENT: CPF,
    Type.NUMBER: "7",
    Type.DATE: "20/04/2027",
    Type.DATETIME: "20/04/2027 10h",
    Type.CHOICE: "1",
    Type.YES_NO: "sim",
}
NOISE = [
    *GOOD.values(),
    *["voltar", "voltar", "pular", "não", "2", "0", "ok", "???", "amanhã", "14h", "123456"],
    *["corrigir nome", "errei o cpf", "na verdade é 9", "ops, azul", "errei o email, é a@b.com"],
    *["quais os planos?", "quero abrir um chamado", "remarcar", "cancelar a demonstração"],
    *["cancelar", "menu", "1", "meus chamados", "reenviar", "meu nome é Ana Lima"],
]
# Some are the seed's names, which must not confuse a flow that uses them for something else.
SLOTS = ["a", "b", "cor", "name", "email", "description", "priority", "when", "code", "company"]
SLOTS += ["document", "confirmation", "agenda", "interest"]
DEEDS = [
    *({"do": deed} for deed in ("open_ticket", "save_lead", "book", "verify")),
    {"do": "book", "calendar": ["Dra. Ana", "Dr. Bruno"]},
    {"do": "label", "label": "x"},
]
ENDINGS = [{"do": "hand_over"}, {"do": "offer", "flow": "f"}, {"do": "start", "flow": "g"}]
REPLY = {"a": "texto", "n": 3, "t": True, "nulo": None, "lista": [1]}


def steps(draw, known, depth=0):
    made, known = [], list(known)
    for _ in range(draw.randint(0 if depth else 2, 3 if depth else 6)):
        value, kind = draw.choice(known), draw.choice("aaaassiicd")
        if kind == "a":
            slot, shape = draw.choice(SLOTS), draw.choice(list(Type))
            more = {"options": ["Azul", "Verde"]} if shape is Type.CHOICE else {}
            flags = {"optional": draw.random() < 0.3, "keep": draw.random() < 0.2}
            made.append({**ask(slot, shape.value, **more, **flags), "text": f"{{{value}}}?"})
            known.append(slot)
        elif kind == "s":
            made.append({"say": f"É {{{value}}}."})
        elif kind == "i" and depth < 2:
            test = draw.choice([{"present": True}, {"present": False}, {"equals": "Azul"}])
            made.append(when(value, *(steps(draw, known, depth + 1) for _ in "12"), **test))
        elif kind == "c":
            save, path = f"r{draw.randrange(99)}", draw.choice(["/ok", "/ok", "/ok", "/gone"])
            how = {"method": draw.choice(["GET", "POST"]), "optional": draw.random() < 0.5}
            made.append({"call": "erp", "path": f"{path}?q={{{value}}}", "save": save, **how})
            known += [f"{save}.{field}" for field in draw.sample([*REPLY, "falta"], 2)]
        else:
            made.append(draw.choice(DEEDS))
    return made + [draw.choice(ENDINGS)] * (draw.random() < 0.2)


def published(draw):
    """The first that is accepted."""
    while True:
        name = draw.choice(["f", "f", "ticket", "lead", "demo"])
        flows = {each: {"steps": steps(draw, ["contact.name"])} for each in (name, "f", "g")}
        document = {"menu": [{"label": "A", "flow": name}], "flows": flows}
        if not (errors := versions.review(document).errors):
            return versions.publish(document, None)
        assert all(each.place.startswith("flows.") and each.cause for each in errors)


def say(chat, text, files=()):
    reply = chat.say(text, files=files)
    assert (chat.turn.status, chat.turn.attempts) == (Turn.Status.DONE, 1)
    assert reply or chat.state is State.HUMAN
    assert not re.search(r"[{}]|\bNone\b", reply or "")


def answer(chat, bot):
    """As a customer who has what the step wants."""
    step, draft = chat.turn.result["step"], chat.conversation.memory["draft"]
    asked = bot.flow(draft["flow"]).at[draft["step"]].step
    if getattr(asked, "type", None) is Type.FILE:
        say(chat, "", [SimpleUploadedFile("a.pdf", b"%PDF", "application/pdf")])
    elif hasattr(asked, "ask"):
        say(chat, GOOD[asked.type])
    else:
        free = "1" if draft.get("slots") else "quinta 10h"
        say(chat, {"when": free, "confirmation": "sim", "document": CPF}[step])


def check(seed, erp):
    draw, erp.answers["/ok"] = random.Random(seed), REPLY
    bot, chat, other = published(draw), Chat(f"a{seed}"), Chat(f"b{seed}")
    Demo.objects.all().delete()
    for each in (chat, other):
        say(each, "1")
        for _ in range(8):
            if each.state in STEPS and draw.random() < 0.5:
                answer(each, bot)
            else:
                say(each, draw.choice(NOISE))
    say(other, "quero falar com um atendente")
    assert other.state is State.HUMAN
    for _ in range(4 * sum(len(flow.nodes) for flow in bot.flows.values())):
        if chat.state in STEPS:
            answer(chat, bot)
    assert chat.state not in STEPS


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 80), marks=pytest.mark.slow)])
def test_any_conversation_ends_reaches_a_person_and_shows_no_placeholder(chat, clinic, seeds):
    for seed in seeds:
        check(seed, clinic)

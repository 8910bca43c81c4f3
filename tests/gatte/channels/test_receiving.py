import re
import time
from functools import partial

import pytest
from django.test import Client
from knox.models import AuthToken

from balcao.core.models import Attachment, Author, Message, Turn
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import files
from balcao.core.turns.views import transcripts
from gatte.channels.services import arrivals
from gatte.company.rules.texts import Text
from gatte.contacts.services import contacts
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Contact, Conversation, Receipt, Route, Ticket
from gatte.privacy.services import privacy
from tests.fake_meta import FakeMeta
from tests.fake_whatsapp import CUSTOMER, PHOTO, VOICE
from tests.gatte.channels.lines import PAUSE
from tests.gatte.chatting import TICKET
from tests.threads import at_once

USER_IDS = {"meta": "BR.5541987991234", "evolution": "5541987991234@lid"}


def race(line, hooks):
    def post_and_handle(hook):
        line.post(hook)
        arrivals.handle(line.channel.pk)

    assert at_once([partial(post_and_handle, hook) for hook in hooks]) == [None] * len(hooks)
    line.wait(PAUSE)


@pytest.mark.django_db(transaction=True)
def test_copies_and_images_that_arrive_at_once_make_one_contact_and_one_reply(line):
    images = [line.fake.image() for _ in range(3)]
    race(line, [*images, images[0]])
    assert (Contact.objects.count(), Conversation.objects.count()) == (1, 1)
    assert len(line.said_by(Author.CONTACT)) == Attachment.objects.count() == 3
    assert len(line.replies) == len(line.fake.sent) == 1


def test_a_message_that_comes_again_later_is_not_answered_again(line):
    hook = line.fake.text("oi")
    line.hear(hook)
    line.hear(hook)
    assert len(line.said_by(Author.CONTACT)) == len(line.replies) == 1


def test_two_customers_may_have_the_same_message_id(line):
    line.hear(line.fake.text("oi", id="A"), line.fake.text("oi", id="A", sender="5511988887777"))
    assert len(line.replies) == 2


def test_free_text_within_the_pause_is_one_turn(line):
    line.receive(line.fake.text("oi"))
    line.wait(PAUSE - 2)
    line.receive(line.fake.text("quero abrir um chamado"))
    line.wait(PAUSE - 2)
    assert line.replies == []
    line.wait(2)
    assert (Turn.objects.count(), len(line.replies), line.state) == (1, 1, State.TICKET_FLOW_S1)


def test_digits_buttons_and_answers_neither_wait_nor_merge(line):
    fake = line.fake
    line.receive(fake.text("oi"), fake.choice("4", "Abrir chamado"), *map(fake.text, TICKET[1:3]))
    assert (len(line.replies), line.state) == (4, State.TICKET_FLOW_S3)
    line.receive(*map(fake.text, ["o PDV trava", "ao emitir a nota", "alta"]))
    ticket = Ticket.objects.get()
    assert (ticket.name, ticket.description) == (TICKET[1], "o PDV trava\nao emitir a nota")


def test_with_no_pause_each_message_is_answered_at_once(line):
    line.configure(pause_seconds=0)
    line.receive(line.fake.text("oi"), line.fake.text("tudo bem?"))
    assert len(line.replies) == 2


def test_the_providers_time_orders_the_turn_and_the_transcript(line, agent):
    line.say(*TICKET[:3])
    now, known = int(time.time()), Message.objects.latest("pk").pk
    line.hear(line.fake.text("ao emitir a nota", at=now + 1), line.fake.text("o PDV trava", at=now))
    shown = [each.message.text for each in transcripts.latest(Message.objects.all())]
    assert shown[-3:-1] == ["o PDV trava", "ao emitir a nota"]

    api = Client(headers={"Authorization": f"Bearer {AuthToken.objects.create(agent)[1]}"})
    listed = api.get("/api/v1/gatte/messages/", {"contact": CUSTOMER}).json()["results"]
    assert [each["text"] for each in listed] == shown
    polled = api.get("/api/v1/gatte/messages/", {"contact": CUSTOMER, "after": known}).json()
    assert [each["id"] for each in polled["results"]] == [known + 1, known + 2, known + 3]
    line.say("2")
    assert Ticket.objects.get().description == "o PDV trava\nao emitir a nota"


def test_the_ninth_digit_makes_no_second_contact_and_replies_go_as_received(line):
    line.say("4", sender="554187991234")
    line.say("Marina Souza", sender=CUSTOMER)
    assert line.state == State.TICKET_FLOW_S2
    assert [sent.to for sent in line.fake.sent] == ["554187991234", CUSTOMER]


def test_a_user_id_alone_is_answered_and_never_taken_for_a_phone(line):
    user_id = USER_IDS[line.fake.kind]
    line.say("4", sender=user_id)
    assert [sent.to for sent in line.fake.sent] == [user_id]
    assert contacts.find(CUSTOMER) is None
    assert contacts.find(user_id) == line.contact


def test_a_phone_and_a_user_id_seen_together_are_one_contact(line):
    user_id = USER_IDS[line.fake.kind]
    line.say("4", sender=user_id)
    line.say(TICKET[1], user_id=user_id)
    line.say(TICKET[2])
    assert line.state == State.TICKET_FLOW_S3


def test_a_person_who_answers_from_the_phone_is_recorded_and_the_bot_steps_back(line):
    line.say("4")
    echo = line.fake.echo("Oi, aqui é a Ana")
    line.hear(echo, echo)
    line.say("Marina Souza")
    assert [message.text for message in line.said_by(Author.AGENT)] == ["Oi, aqui é a Ana"]
    assert (line.state, len(line.fake.sent)) == (State.HUMAN, 1)


def test_the_echo_of_our_own_message_changes_nothing_even_before_its_id_is_known(evolution):
    fake = evolution.fake
    evolution.say("4")
    evolution.hear(fake.echo(fake.sent[0].text, id=fake.sent[0].id))
    fake.hangs_up()
    evolution.say("Marina Souza")
    evolution.hear(fake.echo(evolution.replies[-1].text))
    assert (evolution.said_by(Author.AGENT), evolution.state) == ([], State.TICKET_FLOW_S2)


def test_a_reaction_after_closing_is_silence(line, agent):
    line.say("9")
    line.reply(agent, "Resolvido")
    escalations.perform(line.escalation, Move("close", agent))
    line.deliver()
    before = (Message.objects.count(), len(line.fake.sent))
    line.hear(line.fake.reaction(line.fake.sent[-1].id))
    assert (Message.objects.count(), len(line.fake.sent), line.state) == (*before, State.CLOSED)


def test_a_voice_note_serves_as_the_description(line):
    line.say(*TICKET[:3])
    line.hear(line.fake.voice())
    assert Text.AUDIO_RECEIVED.value in line.fake.texts[-1]
    line.say("2")
    attached = Ticket.objects.get().attachments.get()
    assert (attached.file.read(), files.viewable_type(attached)) == (VOICE, "audio/ogg")


def test_a_turn_waits_for_its_file(line):
    line.fake.is_down(times=2)
    line.hear(line.fake.image())
    assert line.replies == []
    line.wait(10)
    assert Attachment.objects.get().file.read() == PHOTO
    assert Text.FILE_RECEIVED.value in line.replies[0].text


@pytest.mark.parametrize("fault", ["too large", "gone"])
def test_a_file_that_cannot_be_had_leaves_its_message_and_an_acknowledgement(line, settings, fault):
    line.say("4")
    hook = line.fake.image()
    if fault == "gone":
        line.fake.files.clear()
    else:
        settings.MAX_UPLOAD_BYTES = len(PHOTO) - 1
    line.hear(hook)
    assert (len(line.said_by(Author.CONTACT)), len(line.said_by(Author.NOTE))) == (2, 1)
    assert (line.fake.texts[-1], line.state) == (Text.UNREADABLE.value, State.TICKET_FLOW_S1)
    assert not Attachment.objects.exists()


def test_the_token_never_goes_to_a_host_that_a_payload_names(meta):
    with FakeMeta() as stranger:
        meta.fake.media_url = f"{stranger.url}/files/1"
        meta.hear(meta.fake.image())
        assert stranger.requests == []
    assert Text.UNREADABLE.value in meta.fake.texts[-1]


def test_erasure_leaves_nothing_of_the_channel(line, supervisor):
    line.hear(line.fake.image())
    assert Receipt.objects.exists()
    privacy.erase(line.contact, supervisor)
    assert not any(
        rows.exists() for rows in (Receipt.objects, Route.objects, line.channel.arrivals)
    )


@pytest.mark.parametrize("hides_phone", [False, True])
def test_erasure_takes_her_out_of_a_waiting_webhook_and_leaves_the_rest(
    line, supervisor, hides_phone
):
    user_id = {"meta": "BR.7700112233", "evolution": "7700112233@lid"}[line.channel.kind]
    her = {"sender": user_id if hides_phone else CUSTOMER, "name": "Zuleica"}
    line.hear(line.fake.text("oi", **her))
    his = line.fake.text("menu", sender="5511988887777")
    line.post(line.fake.batch(line.fake.text("moro na rua Sete", **her), his))

    privacy.erase(Contact.objects.get(), supervisor)

    body = line.channel.arrivals.get().body
    assert not re.search(f"Zuleica|rua Sete|7700112233|{CUSTOMER[-8:]}", body)
    arrivals.handle(line.channel.pk)
    assert list(Message.objects.values_list("text", flat=True)) == ["menu"]

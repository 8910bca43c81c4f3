"""Voice notes on their way to the bot, with each file's bytes for what the model hears."""

import json
import sys
import zipfile
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from balcao.core.accounts.services import accounts
from balcao.core.inference import speech
from balcao.core.inference.voice import Heard, Unheard
from balcao.core.jobs.services import broker, jobs, waiting
from balcao.core.models import Author, Message, Turn, VoiceNote
from balcao.core.turns.services import transcription, turns
from gatte.privacy.services import privacy
from gatte.search.services import finding
from tests.core.turns.views.polling import OpenPage
from tests.gatte.chatting import Chat

PERSON = "quero falar com um atendente"


@pytest.fixture
def model(monkeypatch, db):
    """Returns what it was given to hear."""
    given = []

    def transcribe(path, is_wanted):
        given.append(words := path.read_text())
        if words == "crash":
            raise speech.Crashed
        return Heard(unheard=Unheard(words)) if words in list(Unheard) else Heard(words)

    monkeypatch.setattr(speech, "is_on", lambda: True)
    monkeypatch.setattr(speech, "transcribe", transcribe)
    return given


@pytest.fixture
def woken(monkeypatch):
    tasks = []
    monkeypatch.setattr(broker, "wake", lambda task, pk, queue: tasks.append((task, pk)))
    return tasks


def note(words, name="voz.ogg", content_type="audio/ogg"):
    return SimpleUploadedFile(name, words.encode(), content_type)


def speak(chat, words, typed=""):
    return chat.post(typed, files=[note(words)])


def transcribe_all():
    while first := VoiceNote.unfinished().first():
        jobs.run(first)


def test_a_note_is_read_in_order_with_the_burst_around_it(line, model, heard):
    fake = line.fake
    line.hear(fake.text("bom dia"), fake.voice(data=b"o caixa travou"), fake.text("desde ontem"))
    assert (heard, line.replies) == ([], [])
    transcribe_all()
    line.work()
    (read,) = heard
    assert (read.text, read.spoken) == ("bom dia\no caixa travou\ndesde ontem", "o caixa travou")
    assert read.unheard is None
    assert read.attachments[0].file.read() == b"o caixa travou"
    assert len(line.replies) == 1


def test_a_spoken_answer_stands_apart_from_a_burst_as_a_typed_one_does(meta, model, heard):
    meta.hear(meta.fake.voice(data=b"menu"), meta.fake.text("bom dia"))
    transcribe_all()
    meta.work()
    assert [each.text for each in heard] == ["menu", "bom dia"]


def test_earlier_messages_are_answered_and_later_ones_wait(chat, model, heard):
    chat.post("oi")
    speak(chat, "bom dia", typed="ouça")
    chat.say("obrigado")
    assert [each.text for each in heard] == ["oi"]
    transcribe_all()
    chat.work()
    assert [each.text for each in heard] == ["oi", "ouça\nbom dia", "obrigado"]


def test_waiting_notes_hold_no_worker_no_lease_and_no_other_contact(chat, model, woken, clock):
    for number in range(5):
        other = Chat(f"speaker-{number}")
        speak(other, "bom dia")
        other.work()
        assert (other.turn.attempts, other.turn.thread.is_leased) == (0, False)
    for later in VoiceNote.unfinished()[1:]:
        jobs.run(later)
    assert model == []
    chat.post("oi")
    clock.shift(10)
    woken.clear()
    turns.sweep()
    assert woken == [(turns.TASK, chat.contact.thread_id)]
    chat.work()
    assert chat.reply


def test_waited_notes_leave_seats_for_typed_messages(settings):
    settings.MAX_WAITING_CALLERS = 4
    with ExitStack() as seats:
        taken = [seats.enter_context(waiting.seat(is_slow=slow)) for slow in [True] * 4 + [False]]
    assert taken == [True, True, True, False, True]


def test_one_contact_s_many_notes_take_turns_with_the_others(chat, model, clock):
    for words in ("a1", "a2", "a3"):
        speak(chat, words)
    speak(Chat("someone-else"), "b1")
    clock.shift(1)
    transcribe_all()
    assert model == ["a1", "b1", "a2", "a3"]


def test_a_transcript_wakes_its_turn_and_the_next_note(chat, model, woken):
    speak(chat, "um")
    speak(Chat("someone-else"), "dois")
    first, second = VoiceNote.unfinished()
    woken.clear()
    jobs.run(first)
    jobs.run(first)
    assert woken == [(turns.TASK, chat.contact.thread_id), ("core.voicenote", second.pk)]
    assert model == ["um"]


def test_a_note_whose_worker_died_is_found_by_the_sweep(chat, model, woken, clock, monkeypatch):
    speak(chat, "bom dia")
    with monkeypatch.context() as dying, pytest.raises(SystemExit):  # noqa: PT012
        dying.setattr(speech, "transcribe", lambda *given: sys.exit())
        transcribe_all()
    speak(Chat("someone-else"), "boa tarde")
    lost, later = VoiceNote.objects.order_by("pk")
    jobs.run(later)
    assert model == []
    clock.shift(transcription.LEASE + timedelta(seconds=5))
    woken.clear()
    jobs.sweep()
    assert ("core.voicenote", lost.pk) in woken
    transcribe_all()
    assert sorted(model) == ["boa tarde", "bom dia"]


@pytest.mark.parametrize(
    ("words", "cause"), [("crash", Unheard.DAMAGED), *((each.value, each) for each in Unheard)]
)
def test_a_note_that_is_not_heard_says_why_and_blocks_nothing(chat, model, heard, words, cause):
    speak(chat, words)
    chat.post("oi")
    transcribe_all()
    chat.work()
    assert [(each.text, each.unheard) for each in heard] == [("", cause), ("oi", None)]
    assert heard[0].attachments[0].file.read() == words.encode()
    assert not Message.objects.exclude(transcript=None).exists()


def test_with_the_models_off_a_note_waits_for_nothing(chat, heard):
    assert chat.say("", files=[note("bom dia")])
    assert heard[-1].unheard is Unheard.NO_MODEL


def test_only_a_contact_s_audio_is_transcribed(meta, model, agent):
    meta.say(PERSON)
    meta.hear(meta.fake.image(), meta.fake.voice(from_me=True))
    meta.reply(agent, "", files=[note("olá")])
    assert not VoiceNote.objects.exists()


@pytest.mark.parametrize("kind", ["audio/ogg", "application/ogg", "application/octet-stream"])
def test_a_waited_api_turn_finishes_once_transcribed(
    transactional_db, model, eager_tasks, client, admin_user, kind
):
    key = {"Authorization": f"Bearer {accounts.issue_key(admin_user)}"}
    for _repeat in range(2):
        body = {"contact": "ana", "id": "1", "file": note(PERSON, content_type=kind)}
        turn = client.post("/api/v1/gatte/messages/", body, headers=key | {"Prefer": "wait=20"})
        assert (turn.status_code, turn.json()["status"]) == (200, Turn.Status.DONE)
    log = client.get("/api/v1/gatte/messages/", headers=key).json()["results"]
    assert [(each["author"], each["transcript"]) for each in log] == [
        ("contact", PERSON),
        ("bot", None),
    ]
    assert (log[0]["text"], model) == ("", [PERSON])


def test_an_agent_sees_a_transcript_arrive_and_finds_it(meta, model, client, agent, settings):
    settings.LANGUAGE_CODE = "en"
    client.force_login(agent)
    meta.say(PERSON)
    meta.hear(meta.fake.voice(data=b"too_long"), meta.fake.voice(data="<b>balança</b>".encode()))
    url = reverse("gatte:escalation", args=[meta.escalation.pk])
    page = OpenPage(client, url)
    assert "Transcribing…" in page.text
    assert page.poll() is None
    transcribe_all()
    news = page.poll()
    assert news.count('class="heard" hx-swap-oob') == 2
    for html in (news, OpenPage(client, url).text):
        assert "Not transcribed. It is too long." in html
        assert "<b>balança" not in html
        assert "&lt;b&gt;balança" in html.partition('class="preview"')[2].partition("</span>")[0]
    assert meta.contact.thread.messages.filter(finding.matching("message", "BALANCA")).count() == 1


def test_a_poll_gives_no_transcript_from_another_chat(chat, model, client, agent):
    client.force_login(agent)
    chat.say(PERSON)
    speak(Chat("someone-else"), "segredo")
    transcribe_all()
    url = reverse("gatte:escalation", args=[chat.escalation.pk])
    assert OpenPage(client, url, listening=VoiceNote.objects.get().pk).poll() is None


def test_transcripts_are_exported_and_erased_also_from_other_people_s(chat, model, supervisor):
    speak(chat, "moro na rua das Flores")
    speak(Chat("someone-else"), "ligue para 41 98799-1234")
    transcribe_all()
    speak(chat, "ainda na fila")
    waiting = VoiceNote.unfinished().get()
    with privacy.export(chat.contact, supervisor) as file, zipfile.ZipFile(file) as archive:
        exported = json.loads(archive.read("data.json"))["records"]["core.message"]
    assert exported[0]["transcript"] == "moro na rua das Flores"
    privacy.erase(chat.contact, supervisor)
    jobs.run(waiting)
    assert Message.objects.get(author=Author.CONTACT).said == "ligue para [apagado]"
    assert "ainda na fila" not in model

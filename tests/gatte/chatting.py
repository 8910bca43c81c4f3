"""A customer who talks to gatte through the real pipeline."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.models import Author, Message, VoiceNote
from balcao.core.records.services import transitions
from balcao.core.turns.services import intake, turns
from balcao.core.turns.services.messages import Draft
from gatte.contacts.services import contacts
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Conversation

ZONE = ZoneInfo("America/Sao_Paulo")
# A Monday, inside business hours, in a week with no holiday.
NOW = datetime(2027, 3, 8, 10, tzinfo=ZONE)

TICKET = ("4", "Marina Souza", "marina@padaria.com.br", "o PDV trava ao emitir a nota", "2")
LEAD = ("5", "Carlos Lima", "Mercado Lima", "sistema de vendas com TEF", "carlos@lima.com.br")


class Chat:
    def __init__(self, address="5541987991234"):
        self.contact = contacts.find_or_create(address)
        self.turn = None

    def say(self, *texts, files=(), quoting=None):
        """Send each message, as a worker would answer it, and return the last reply."""
        for text in texts:
            self.post(text, files=files, quoting=quoting)
            self.work()
        return self.reply

    def speak(self, transcript):
        """Send a voice note, as it is once it has been heard."""
        self.post("", files=[SimpleUploadedFile("voz.ogg", b"ogg", "audio/ogg")])
        self.turn.messages.update(transcript=transcript)
        VoiceNote.objects.filter(attachment__message__turn=self.turn).update(
            unheard="", due_at=None
        )
        self.work()
        return self.reply

    def post(self, text, *, files=(), quoting=None):
        payload = {Message.QUOTED: quoting.pk} if quoting else None
        self.turn = intake.post(self.contact.thread_id, Draft(text, files=files, payload=payload))
        return self.turn

    def work(self):
        turns.take(self.contact.thread_id)
        self.turn.refresh_from_db()
        self.contact.refresh_from_db()

    @property
    def reply(self):
        replies = [message.text for message in self.turn.messages.filter(author=Author.BOT)]
        assert len(replies) <= 1
        return replies[0] if replies else None

    @property
    def last_received(self):
        said = Message.objects.filter(thread_id=self.contact.thread_id)
        return said.filter(author__in=(Author.BOT, Author.AGENT)).latest("pk").text

    @property
    def conversation(self):
        return Conversation.objects.get(pk=self.turn.conversation)

    @property
    def state(self):
        return State(self.conversation.state)

    @property
    def visited(self):
        return [State(entry.target) for entry in transitions.history(self.conversation)]

    @property
    def intent(self):
        return self.turn.result["intent"]

    @property
    def articles(self):
        return [each["title"] for each in self.turn.result.get("articles", ())]

    @property
    def escalation(self):
        return escalations.open_for(self.contact)

"""A connected number, with the workers' part done by direct calls."""

from django.test import Client
from django.utils import timezone

from balcao.core.delivery.services import outbox
from balcao.core.models import Author, Message, OutboxEntry, Turn
from balcao.core.turns.services import turns
from balcao.core.turns.services.messages import Draft
from gatte.channels.services import arrivals, connections, downloads, receipts, setup
from gatte.conversations import services as conversations
from gatte.desk.services import escalations
from gatte.models import Channel, Contact, Download

PAUSE = 5


class Line:
    def __init__(self, fake, clock):
        self.fake, self.clock = fake, clock
        self.channel = setup.save(Channel(kind=fake.kind, pause_seconds=PAUSE), fake.settings())
        self.url = connections.webhook_path(self.channel)

    def post(self, hook):
        return Client().post(self.url, hook.body, "application/json", headers=hook.headers)

    def receive(self, *hooks):
        """They arrive together, and no time passes."""
        for hook in hooks:
            assert self.post(hook).status_code == 200
        self.work()

    def hear(self, *hooks):
        self.receive(*hooks)
        self.wait(PAUSE)

    def say(self, *texts, **about):
        for text in texts:
            self.hear(self.fake.text(text, **about))

    def wait(self, seconds):
        self.clock.shift(seconds)
        self.work()

    def work(self):
        while self.channel.arrivals.filter(due_at__lte=timezone.now()).exists():
            arrivals.handle(self.channel.pk)
        for download in Download.objects.all():
            downloads.fetch(download.pk)
        for thread_id in set(
            Turn.objects.filter(status="pending").values_list("thread", flat=True)
        ):
            turns.take(thread_id)
        self.deliver()

    def deliver(self):
        waiting = OutboxEntry.objects.filter(status="pending", destination=self.channel.label)
        for entry in waiting.order_by("pk"):
            outbox.deliver(entry.pk)

    def configure(self, **fields):
        for name, value in fields.items():
            if name in self.channel.provider.settings():
                self.channel.settings[name] = value
            else:
                setattr(self.channel, name, value)
        self.channel.save()

    def reply(self, agent, text, *, files=(), private=False):
        draft = Draft(text, files=files)
        message = escalations.reply(self.escalation, agent, draft, private=private)
        self.deliver()
        return message

    def said_by(self, author):
        return list(Message.objects.filter(author=author).order_by("pk"))

    def state_of(self, message):
        return receipts.delivery(message).state

    @property
    def replies(self):
        return self.said_by(Author.BOT)

    @property
    def contact(self):
        return Contact.objects.get()

    @property
    def escalation(self):
        return escalations.open_for(self.contact)

    @property
    def state(self):
        return conversations.latest(self.contact).state

    @property
    def error(self):
        self.channel.refresh_from_db()
        return self.channel.last_error

"""A supervisor's program that runs campaigns, with the workers' part done by direct calls."""

from gatte.campaigns.services import running
from gatte.models import Campaign
from tests.fake_whatsapp import CUSTOMER

TEXT = "Seu certificado digital vence em breve. Quer renovar? Para não receber mais, responda SAIR."


def phones(count):
    return [CUSTOMER, *(f"554198800{number:04}" for number in range(1, count))]


class Mailing:
    def __init__(self, line, boss, **said):
        self.line, self.fake, self.boss = line, line.fake, boss
        self.said = said or {"text": TEXT}

    def ask(self, people=1, **fields):
        body = {"name": "Renovação", "channel": self.line.channel.pk, **self.said}
        return self.boss.post(
            "campaigns/", **body | {"audience": {"contacts": phones(people)}} | fields
        )

    def draft(self, people=1, **fields):
        return self.keep(self.ask(people, **fields))

    def keep(self, answer):
        assert answer.status_code == 201, answer.content
        self.id = answer.json()["id"]
        self.route = f"campaigns/{self.id}/"
        return answer.json()

    def start(self, people=1, **fields):
        self.draft(people, **fields)
        self.move("start")

    def send(self, people=1, **fields):
        self.start(people, **fields)
        self.work(people + 1)

    def move(self, name):
        answer = self.boss.move(self.route, name)
        assert answer.status_code == 200, answer.content

    def queue(self):
        """What is due goes to the outbox, and no further."""
        running.sweep()
        for campaign in Campaign.objects.filter(state="running"):
            running.advance(campaign.pk)

    def work(self, steps=1, seconds=1):
        for _ in range(steps):
            self.queue()
            self.line.deliver()
            self.line.clock.shift(seconds)

    @property
    def shown(self):
        return self.boss.get(self.route).json()

    @property
    def counts(self):
        return {name: count for name, count in self.shown["counts"].items() if count}

    def people(self, status=""):
        return self.boss.results(f"{self.route}recipients/", status=status)

    @property
    def reached(self):
        return [each.to.removeprefix("+") for each in self.fake.sent]

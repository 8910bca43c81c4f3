"""A consultant who works a session through the real pipeline."""

from balcao.core.models import Author
from balcao.core.services import intake, turns
from balcao.core.services.messages import Draft
from consultor.engine import generation
from consultor.services import sessions


class Consulting:
    def __init__(self, user, **details):
        self.user = user
        self.session = sessions.create(user, **details)
        self.turn = None

    def say(self, *texts):
        for text in texts:
            self.post(Draft(text, self.user))
            self.write()
        return self.reply

    def act(self, actions):
        """Run actions with no planner, and return their statuses."""
        self.post(Draft("Ações", self.user, payload={"actions": actions}))
        self.write()
        return self.statuses

    def post(self, draft):
        self.turn = intake.post(self.session.thread_id, draft)
        turns.take(self.session.thread_id)
        self.turn.refresh_from_db()
        self.session.refresh_from_db()

    def write(self):
        """Do what the generation worker would."""
        for deliverable in self.session.deliverables.exclude(due_at=None):
            generation.generate(deliverable.pk)

    @property
    def reply(self):
        return self.turn.messages.get(author=Author.BOT).text

    @property
    def statuses(self):
        return [action["status"] for action in self.turn.result["actions"]]

"""An engagement driven through the real pipeline, with the workers' part done in line."""

from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.jobs.services import jobs
from balcao.core.models import Author
from balcao.core.turns.services import intake, messages, turns
from balcao.core.turns.services.messages import Draft
from consultor.services import sessions


def work_off(*records):
    for each in records:
        for job in each.exclude(due_at=None):
            jobs.run(job)


class Consulting:
    """Needs the starter content: call `consultor.services.content.load_starters()` first."""

    def __init__(self, user, session=None, **details):
        self.user = user
        self.session = session or sessions.create(user, **details)
        self.turn = None
        self.replies = []

    @property
    def reply(self):
        return self.replies[-1]

    def say(self, *texts):
        for text in texts:
            self._post(Draft(text, self.user))
        return self

    @property
    def answer(self):
        """Every reply of the latest turn, the workers' included."""
        said = self.turn.messages.filter(author=Author.BOT).order_by("pk")
        return "\n".join(message.text for message in said)

    def drop(self, name, content, text=""):
        data = content.encode() if isinstance(content, str) else content
        self._post(Draft(text, self.user, files=[SimpleUploadedFile(name, data)]))
        return self

    def act(self, actions, text="Ações"):
        self._post(Draft(text, self.user, payload={"actions": list(actions)}))
        return self

    @property
    def statuses(self):
        return [action["status"] for action in self.turn.result["actions"]]

    def post(self, draft):
        self.turn = intake.post(self.session.thread_id, draft)
        turns.take(self.session.thread_id)
        self.turn = type(self.turn).objects.get(pk=self.turn.pk)
        self.session = type(self.session).objects.get(pk=self.session.pk)
        self.replies.append(messages.recent(self.session.pk, before=None, limit=1)[-1].text)

    def write(self):
        """Do what the generation worker would."""
        work_off(self.session.datasets, self.session.analyses, self.session.deliverables)

    def generate(self):
        work_off(self.session.deliverables)

    def _post(self, draft):
        self.post(draft)
        self.write()

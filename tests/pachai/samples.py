"""A conversation with Pachai, through the real pipeline."""

from balcao.core.models import Author, Message
from balcao.core.turns.services import intake, turns
from balcao.core.turns.services.messages import Draft
from pachai.rules.states import Said
from pachai.services import conversations, hearing, products, verdicts

VAGUE = "Tenho uma ideia meio vaga sobre o cadastro."
PAINS = ("O problema é que o cadastro demora demais.", "Isso afeta as vendas da loja.")
OPTIONS = ("E se a gente encurtasse o formulário?", "Podemos testar o login pelo celular.")
CLOSING = "Pra mim está decidido."
PAUSE = "Vamos pausar por aqui."
VERDICT = {"pain": "O cadastro demora", "value": "Comprar sem esperar"}


class Talk:
    def __init__(self, user, product=None):
        self.user = user
        self.product = product or products.create(user, "Loja")
        self.conversation = conversations.create(self.product, user)

    def post(self, text):
        self.turn = intake.post(self.conversation.thread_id, Draft(text, self.user))

    def say(self, *texts):
        for text in texts:
            self.post(text)
            self.answer()
        return self.reply

    def record(self, **given):
        verdict = verdicts.record(self.conversation, self.user, **VERDICT | given)
        self.answer()
        return verdict

    def answer(self):
        turns.take(self.conversation.thread_id)
        self.conversation.refresh_from_db()
        self.turn = self.conversation.thread.turns.latest("pk")

    @property
    def reply(self):
        return Message.objects.get(turn=self.turn, author=Author.BOT).text

    @property
    def state(self):
        return self.conversation.state


def decide(user):
    """A product with a conversation and a verdict."""
    talk = Talk(user)
    talk.verdict = talk.record()
    return talk


def heard(*texts):
    """The user's messages, as the local reader hears them."""
    return hearing.heard([Said("user", text) for text in texts])

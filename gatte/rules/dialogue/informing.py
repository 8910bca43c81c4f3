"""Answers from the knowledge base, now or once a flow has ended."""

from gatte.rules.dialogue.memory import Deferred, Offer
from gatte.rules.dialogue.talk import Talk
from gatte.rules.intents import INFORMATIVE, Intent, Understanding
from gatte.rules.states import STEPS
from gatte.rules.texts import Text

TOPICS = {
    Intent.INFO_COMPANY: Text.TOPIC_COMPANY,
    Intent.INFO_PRODUCT: Text.TOPIC_PRODUCT,
    Intent.INFO_PLAN: Text.TOPIC_PLAN,
    Intent.INFO_CERTIFICATE: Text.TOPIC_CERTIFICATE,
    Intent.INFO_INTEGRATION: Text.TOPIC_INTEGRATION,
    Intent.FAQ: Text.TOPIC_FAQ,
}
# More answers than this in one reply would bury the one that was most wanted.
MOST_EXTRAS = 2


def answer(talk: Talk, question: str, topic: Intent) -> None:
    if topic is Intent.FAQ and not question:
        _list_questions(talk)
    elif found := talk.world.answer(question, topic):
        talk.paragraphs.append(found)
    else:
        _admit_ignorance(talk)


def extras(understanding: Understanding) -> list[Deferred]:
    """The informative intents that lost to another."""
    losers = [intent for intent in understanding.intents[1:] if intent in INFORMATIVE]
    return [
        Deferred(intent=intent, question=understanding.clause(intent))
        for intent in losers[:MOST_EXTRAS]
    ]


def defer(talk: Talk, questions: list[Deferred]) -> None:
    if questions:
        talk.memory.deferred = questions
        topics = (talk.world.wording(TOPICS[question.intent]) for question in questions)
        talk.say(Text.DEFERRED, topics=" e ".join(topics))


def answer_deferred(talk: Talk) -> None:
    questions, talk.memory.deferred = talk.memory.deferred, []
    for question in questions:
        talk.say(Text.DEFERRED_ANSWER, topic=talk.world.wording(TOPICS[question.intent]))
        if found := talk.world.answer(question.question, question.intent):
            talk.paragraphs.append(found)
        else:
            # The flow's own ending may ask a question, and a "sim" must have one meaning.
            talk.say(Text.NO_ARTICLE_IN_FLOW)


def answer_extras(talk: Talk, questions: list[Deferred]) -> None:
    for question in questions:
        found = talk.world.answer(question.question, question.intent)
        if found and found not in talk.paragraphs:
            talk.paragraphs.append(found)


def _list_questions(talk: Talk) -> None:
    if titles := talk.world.faq_titles():
        talk.say(Text.FAQ_INDEX, titles="\n".join(f"• {title}" for title in titles))
    else:
        talk.say(Text.FAQ_EMPTY)


def _admit_ignorance(talk: Talk) -> None:
    if talk.state in STEPS:
        talk.say(Text.NO_ARTICLE_IN_FLOW)
    else:
        talk.offer(Offer.PERSON, Text.NO_ARTICLE)

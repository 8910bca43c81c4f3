"""Reading a customer's answer to one of the bot's questions. None means "not an answer"."""

from gatte.rules.answers.commands import Command, DemoChange, command, demo_change
from gatte.rules.answers.corrections import Correction, correction
from gatte.rules.answers.emails import email
from gatte.rules.answers.free_text import description, interest
from gatte.rules.answers.names import company, name
from gatte.rules.answers.priorities import Priority, priority
from gatte.rules.answers.questions import is_question
from gatte.rules.answers.replies import is_thanks, rating, yes_no

__all__ = [
    "Command",
    "Correction",
    "DemoChange",
    "Priority",
    "command",
    "company",
    "correction",
    "demo_change",
    "description",
    "email",
    "interest",
    "is_question",
    "is_thanks",
    "name",
    "priority",
    "rating",
    "yes_no",
]

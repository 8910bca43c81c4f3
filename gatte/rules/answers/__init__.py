"""Reading a customer's answer to one of the bot's questions. None means "not an answer"."""

from gatte.rules.answers.commands import (
    Command,
    DemoChange,
    changes_ticket,
    command,
    demo_change,
    drops_ticket,
)
from gatte.rules.answers.corrections import Correction, correction, unlabelled_name
from gatte.rules.answers.emails import email
from gatte.rules.answers.free_text import description, interest
from gatte.rules.answers.names import company, name
from gatte.rules.answers.priorities import Priority, priority
from gatte.rules.answers.questions import is_question
from gatte.rules.answers.replies import is_farewell, is_off_the_scale, is_thanks, rating, yes_no

__all__ = [
    "Command",
    "Correction",
    "DemoChange",
    "Priority",
    "changes_ticket",
    "command",
    "company",
    "correction",
    "demo_change",
    "description",
    "drops_ticket",
    "email",
    "interest",
    "is_farewell",
    "is_off_the_scale",
    "is_question",
    "is_thanks",
    "name",
    "priority",
    "rating",
    "unlabelled_name",
    "yes_no",
]

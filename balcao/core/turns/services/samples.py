"""What every app's sample work is made with."""

from django.contrib.auth.models import User

from balcao.core.turns.services import intake, turns
from balcao.core.turns.services.messages import Draft


def named(user: User, first_name: str, last_name: str) -> User:
    user.first_name, user.last_name = first_name, last_name
    user.save(update_fields=["first_name", "last_name"])
    return user


def send(thread_id: int, draft: Draft) -> None:
    """Post a message and answer it here, since no worker is running yet."""
    intake.post(thread_id, draft)
    turns.take(thread_id)

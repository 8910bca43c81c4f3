"""Keeping what the bot missed, and turning it into examples."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.utils.translation import gettext as _

from balcao.core.db import snapshots
from balcao.core.errors import Conflict, Invalid
from balcao.core.inference import encoders
from balcao.core.text.normalising import shorten
from gatte.bot.knowledge.models import Article
from gatte.bot.teaching.models import Example, Miss
from gatte.bot.teaching.rules import lessons
from gatte.bot.teaching.rules.lessons import Lessons
from gatte.contacts.models import Contact
from gatte.conversations.rules.intents import INFORMATIVE, Intent


def taught() -> Lessons:
    return _taught(encoders.tag())


def record_miss(contact: Contact, message_id: int, question: str, intent: Intent) -> None:
    text = shorten(question, lessons.LONGEST_EXAMPLE)
    if lessons.has_words(text):
        Miss.objects.create(
            contact=contact, message_id=message_id, text=text, key=lessons.key(text), intent=intent
        )


def groups() -> QuerySet[Miss, Any]:
    """A row for each set of alike misses, with `times` and the `latest` one's id."""
    counted = Miss.objects.values("key").annotate(times=Count("*"), latest=Max("pk"))
    return counted.order_by("-times", "-latest")


@transaction.atomic
def teach(miss_id: int, intent: Intent, user: User) -> Example:
    """Make an example of a miss, or correct the example that has its words."""
    miss = _listed(miss_id)
    if lessons.is_ruled(miss.text):
        raise Invalid(_("A fixed rule already reads this message, and no example overrides one."))
    taught_as = {"text": miss.text, "intent": intent, "contact": miss.contact, "taught_by": user}
    if intent in INFORMATIVE:
        Miss.objects.filter(key=miss.key).update(intent=intent)
    return Example.objects.update_or_create(key=lessons.key(miss.text), defaults=taught_as)[0]


@transaction.atomic
def dismiss(miss_id: int) -> None:
    Miss.objects.filter(key=_listed(miss_id).key).delete()


def settle(*texts: str) -> None:
    """Take the messages like these off the list."""
    # A miss that an earlier release stored has a key made in another way.
    stored = Miss.objects.filter(text__in=texts).values_list("key", flat=True)
    Miss.objects.filter(key__in=[*map(lessons.key, texts), *stored]).delete()


def settle_answered(article: Article) -> None:
    if article.is_published:
        settle(article.title, *article.questions.splitlines())


def _listed(miss_id: int) -> Miss:
    miss = Miss.objects.filter(pk=miss_id).first()
    if miss is None:
        raise Conflict(_("Someone has already dealt with that message."))
    return miss


@snapshots.kept(Example)
def _taught(model: str | None) -> Lessons:
    return Lessons(Example.objects.order_by("pk").values_list("text", "intent"), encoders.embed)

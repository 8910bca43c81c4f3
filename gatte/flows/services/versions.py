"""Reading, checking and publishing the menu and the flows."""

import json
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext

from balcao.core.db import snapshots
from balcao.core.errors import Conflict, Invalid
from gatte.company import services as company
from gatte.company.models import Company
from gatte.flows.models import BotVersion, Connection, FlowFile
from gatte.flows.rules import checking, stock
from gatte.flows.rules.checking import Known, Review
from gatte.flows.rules.definition import Definition
from gatte.flows.rules.problems import Problem
from gatte.flows.rules.program import STOCK, Bot
from gatte.flows.services import fields
from gatte.sales.services import calendars
from gatte.teams.models import Team

VIEW, PUBLISH = "gatte.view_botversion", "gatte.change_botversion"
# In a playground message's payload, the id of the version that answers it.
TRIAL = "trial"
# Longer than a conversation that is left alone.
KEEP_TRIALS = timedelta(days=2)


class Unfit(Invalid):
    def __init__(self, problems: list[Problem]) -> None:
        said = (f"{each.place}: {each.cause}" if each.place else each.cause for each in problems)
        super().__init__(" ".join(said))
        self.problems = problems


class Replaced(Conflict):
    """The version that a document was made from is no longer the published one."""


@snapshots.kept(BotVersion)
def current() -> Bot:
    latest = BotVersion.objects.exclude(number=None).order_by("number").last()
    return _compiled(latest.source, latest.pk) if latest else STOCK


def with_id(version: int) -> Bot | None:
    """None for a trial that has been cleared away."""
    if version == STOCK.version:
        return STOCK
    if (published := current()).version == version:
        return published
    source = BotVersion.objects.filter(pk=version).values_list("source", flat=True).first()
    return _compiled(source, version) if source else None


def document(bot: Bot | None = None) -> dict[str, Any]:
    """The published one, unless another is given, in the words that customers read."""
    written = (bot or current()).definition.as_document()
    return dict(stock.reworded(written, company.wording()))


def review(given: Any) -> Review:
    found = checking.review(stock.unworded(given, company.wording()), _known())
    errors, warnings = (
        [each.worded(gettext(each.fault.value)) for each in problems]
        for problems in (found.errors, found.warnings)
    )
    return replace(found, errors=errors, warnings=warnings)


@transaction.atomic
def publish(given: Any, user: User | None, *, over: int | None = None) -> Bot:
    """Raises Unfit, or Replaced unless the published version's id is `over`.

    A document that changes nothing makes no new version.
    """
    Company.objects.select_for_update(no_key=True).get()
    if over not in (None, current().version):
        raise Replaced(gettext("Another version has just been published. Look at it first."))
    source = _source(given)
    if current().version and source == json.dumps(current().definition.as_document()):
        return current()
    last = BotVersion.objects.aggregate(last=Max("number"))["last"] or 0
    version = BotVersion.objects.create(source=source, author=user, number=last + 1)
    bot = _compiled(source, version.pk)
    fields.ensure(bot)
    return bot


def for_trial(given: Any, user: User) -> int:
    """The id under which a draft can answer in the playground. Raises Unfit."""
    source, now = _source(given), timezone.now()
    trials = BotVersion.objects.filter(number=None)
    trials.filter(created_at__lt=now - KEEP_TRIALS).delete()
    recent = trials.filter(author=user, source=source, created_at__gt=now - KEEP_TRIALS / 2)
    return (recent.first() or trials.create(author=user, source=source)).pk


def _source(given: Any) -> str:
    found = review(given)
    if found.definition is None:
        raise Unfit(list(found.errors))
    return json.dumps(found.definition.as_document())


@lru_cache(maxsize=32)
def _compiled(source: str, version: int) -> Bot:
    return Bot(Definition.model_validate(json.loads(source)), version)


def _known() -> Known:
    teams, connections, files = (
        list(model.objects.values_list("name", flat=True)) for model in (Team, Connection, FlowFile)
    )
    # The knowledge base is the bot's, which is above this feature.
    articles = apps.get_model("gatte", "Article").objects.values_list("pk", flat=True)
    return Known(teams, connections, calendars.names(), files, set(articles))

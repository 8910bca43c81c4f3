"""The records that a card can pick from."""

from functools import cached_property

from django.db.models import Model

from gatte.bot.knowledge.models import Article
from gatte.flows.models import Connection, FlowFile
from gatte.sales.services import calendars
from gatte.teams.models import Label, Team


class Lists:
    """Each is read once, when it is first wanted."""

    @cached_property
    def teams(self) -> list[str]:
        return _names(Team)

    @cached_property
    def connections(self) -> list[str]:
        return _names(Connection)

    @cached_property
    def files(self) -> list[str]:
        return _names(FlowFile)

    @cached_property
    def labels(self) -> list[str]:
        return _names(Label)

    @cached_property
    def calendars(self) -> list[str]:
        return list(calendars.names())

    @cached_property
    def articles(self) -> dict[int, str]:
        return dict(Article.objects.order_by("title").values_list("pk", "title"))


def _names(model: type[Model]) -> list[str]:
    return list(model._default_manager.order_by("name").values_list("name", flat=True))

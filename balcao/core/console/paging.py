"""Lists that count only a little past the page that they show."""

from functools import cached_property
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.views import ChangeList

COUNTED_AHEAD = 1000
# Keeps a page number from the query string within what a database takes as a limit.
LAST_PAGE = 10**9


class MoreThan(int):
    def __str__(self) -> str:
        return f"{int(self)}+"


class Pages(Paginator):  # type: ignore[type-arg]
    """Every page can be reached, as each one counts further than the one before."""

    def __init__(self, rows: QuerySet[Any], per_page: int, asked: str) -> None:
        super().__init__(rows, per_page)
        try:
            page = min(max(int(asked), 1), LAST_PAGE)
        except ValueError:
            page = 1
        self._rows, self._most = rows, (page - 1) * per_page + COUNTED_AHEAD

    @cached_property
    def count(self) -> int:
        return self.count_of(self._rows)

    def count_of(self, rows: QuerySet[Any]) -> int:
        found = rows.order_by().values("pk")[: self._most + 1].count()
        return MoreThan(self._most) if found > self._most else found


class Listing(ChangeList):  # type: ignore[misc]
    """For an admin with `show_full_result_count` off. It puts back a bounded total."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.full_result_count = self.paginator.count_of(self.root_queryset)
        self.show_full_result_count = True
        self.show_admin_actions = bool(self.full_result_count)

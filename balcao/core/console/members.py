"""Admin pages for records that only the members of a session or a product may see."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from balcao.core.console.admin_base import RecordAdmin, user_of


class MembersAdmin(RecordAdmin):
    """Lists, search, autocomplete, history and buttons all find records through `get_queryset`."""

    # The record's attribute that holds the id of what has the members.
    group_key: str

    def groups_of(self, user: User) -> QuerySet[Any]:
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        visible = self.groups_of(user_of(request)).values("pk")
        return rows.filter(**{f"{self.group_key}__in": visible})

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        record = super().get_object(request, object_id, from_field)
        if record is None:
            raise Http404
        return record

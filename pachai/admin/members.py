"""Admin pages that show a product's records to its members alone."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns
from balcao.core.console.admin_base import NoDeleting, user_of
from balcao.core.console.members import MembersAdmin
from pachai.models import Product
from pachai.services import products


def product_page(product_id: int) -> str:
    return reverse("pachai:product", args=[product_id])


def conversation_page(conversation_id: object) -> str:
    return reverse("pachai:conversation", args=[conversation_id])


class MembersOnly(NoDeleting, MembersAdmin):
    group_key = "product_id"

    def groups_of(self, user: User) -> QuerySet[Any]:
        return products.visible_to(user)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        if not super().has_change_permission(request, obj):
            return False
        if obj is None:
            return True
        product = obj if isinstance(obj, Product) else obj.product
        return products.may_write(user_of(request), product)

    @admin.display(description=_("product"), ordering="product__name")
    def in_product(self, record: Any) -> str:
        return columns.link(product_page(record.product_id), record.product)


class ProductFilter(admin.SimpleListFilter):
    """Django's own filter on a relation would list every product's name."""

    title = _("product")
    parameter_name = "in"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        visible = products.visible_to(user_of(request)).order_by("name")
        return [(str(product.pk), product.name) for product in visible]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (chosen := self.value()):
            return queryset
        is_listed = chosen in dict(self.lookup_choices)
        return queryset.filter(product=chosen) if is_listed else queryset.none()

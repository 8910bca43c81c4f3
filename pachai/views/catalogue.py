"""The list of a user's products."""

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count, Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from pachai.models import Product, Verdict
from pachai.services import products
from pachai.views import access
from pachai.views.forms import ProductForm

PAGE_SIZE = 24


def latest_first(user: User) -> QuerySet[Product]:
    decided = Verdict.objects.filter(product=OuterRef("pk")).values("product")
    counted = products.visible_to(user).annotate(
        conversation_count=Count("conversations"),
        verdict_count=Coalesce(Subquery(decided.annotate(count=Count("pk")).values("count")), 0),
        active_at=Coalesce(Max("conversations__updated_at"), "created_at"),
    )
    return counted.order_by("-active_at", "-pk")


@pages.page(access.VIEW)
def listing(request: StaffRequest) -> HttpResponse:
    page = Paginator(latest_first(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    return pages.show(request, "pachai/products.html", {"title": _("Products"), "products": page})


@pages.action(access.CREATE)
def create(request: StaffRequest) -> HttpResponse:
    product = products.create(request.user, **pages.cleaned(ProductForm(request.POST)))
    return HttpResponseClientRedirect(reverse("pachai:product", args=[product.pk]))

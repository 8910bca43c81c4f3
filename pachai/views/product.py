"""A product's page, and the changes made from it."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from balcao.core.accounts.services import roles
from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from pachai.services import conversations, products
from pachai.services.products import Role
from pachai.views import access, decision_log, findings
from pachai.views.forms import MemberForm, ProductForm

VERDICTS_PER_PAGE = 10
CONVERSATIONS_PER_PAGE = 5


@pages.page(access.VIEW)
def overview(request: StaffRequest, pk: int) -> HttpResponse:
    product = access.product(request.user, pk)
    query = request.GET.get("q", "").strip()
    log = Paginator(decision_log.search(product, query), VERDICTS_PER_PAGE)
    talks = Paginator(product.conversations.order_by("-updated_at", "pk"), CONVERSATIONS_PER_PAGE)
    outsiders = roles.holders(access.VIEW).exclude(pk__in=product.memberships.values("user"))
    shown, may_write = (
        log.get_page(request.GET.get("page")),
        products.may_write(request.user, product),
    )
    context = {
        "title": product.name,
        "product": product,
        "query": query,
        "verdicts": shown,
        "sequels": findings.sequels(shown, request.user, may_write=may_write),
        "conversations": talks.get_page(request.GET.get("conversations")),
        "members": product.memberships.select_related("user").order_by("pk"),
        "candidates": outsiders.order_by("username"),
        "roles": Role.choices,
        "may_write": may_write,
        "is_owner": products.role_of(request.user, product) is Role.OWNER,
    }
    return pages.show(request, "pachai/product/page.html", context)


@pages.action(access.EDIT)
def edit(request: StaffRequest, pk: int) -> HttpResponse:
    product = access.product(request.user, pk)
    posted = pages.cleaned(ProductForm(request.POST))
    seen = {name: request.POST[f"was-{name}"] for name in posted if f"was-{name}" in request.POST}
    products.edit(product, request.user, **posted, seen=seen)
    return HttpResponseClientRefresh()


@pages.action(access.EDIT)
def set_member(request: StaffRequest, pk: int) -> HttpResponse:
    product = access.product(request.user, pk)
    posted = pages.cleaned(MemberForm(request.POST))
    role = Role(posted["role"]) if posted["role"] in Role.values else None
    products.set_member(product, request.user, posted["user"], role)
    if products.role_of(request.user, product) is None:
        return HttpResponseClientRedirect(reverse("pachai:products"))
    return HttpResponseClientRefresh()


@pages.action(access.START)
def start_conversation(request: StaffRequest, pk: int) -> HttpResponse:
    """A conversation in which nothing was said is used again, so that clicks leave no litter."""
    product = access.product(request.user, pk)
    products.check_writer(request.user, product)
    unused = product.conversations.filter(title="", thread__messages=None).first()
    conversation = unused or conversations.create(product, request.user)
    return HttpResponseClientRedirect(reverse("pachai:conversation", args=[conversation.pk]))

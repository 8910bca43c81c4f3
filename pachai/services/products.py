"""Products, and what each member may do in them."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Forbidden, Invalid
from pachai.models import Membership, Product

Role = Membership.Role
USE = "pachai.view_product"


def visible_to(user: User) -> QuerySet[Product]:
    """Every page, route and export of a product starts from this."""
    if not user.has_perm(USE):
        return Product.objects.none()
    return (
        Product.objects.all()
        if user.is_superuser
        else Product.objects.filter(memberships__user=user)
    )


def writable_by(user: User) -> QuerySet[Product]:
    read_only = Membership.objects.filter(user=user, role=Role.VIEWER).values("product")
    return visible_to(user) if user.is_superuser else visible_to(user).exclude(pk__in=read_only)


def role_of(user: User, product: Product) -> Role | None:
    if user.is_superuser:
        return Role.OWNER
    role = product.memberships.filter(user=user).values_list("role", flat=True).first()
    return Role(role) if role else None


def may_write(user: User, product: Product) -> bool:
    return role_of(user, product) in (Role.OWNER, Role.EDITOR)


def check_writer(user: User, product: Product) -> None:
    if not may_write(user, product):
        raise Forbidden(_("A viewer can read this product, but not write in it."))


@transaction.atomic
def create(owner: User, name: str, context: str = "") -> Product:
    product = Product.objects.create(name=name, context=context)
    product.memberships.create(user=owner, role=Role.OWNER)
    return product


@transaction.atomic
def edit(
    product: Product,
    user: User,
    *,
    name: str | None = None,
    context: str | None = None,
    seen: Mapping[str, str] | None = None,
) -> Product:
    """`seen` has the values that the user's form started from. One left as it was is not saved."""
    check_writer(user, product)
    lock(product)
    product.refresh_from_db()
    for field, value in (("name", name), ("context", context)):
        now = getattr(product, field)
        was = (seen or {}).get(field, now)
        if value is None or value == now or (seen and _is_same(value, was)):
            continue
        if not _is_same(now, was):
            cause = _(
                "Someone changed this meanwhile. Reload the page to see it: your text is kept."
            )
            raise Conflict(cause, field=field)
        setattr(product, field, value)
    product.save(update_fields=["name", "context"])
    return product


def _is_same(one: str, other: str) -> bool:
    """A form trims a text, and changes its line breaks."""
    return one.strip().splitlines() == other.strip().splitlines()


@transaction.atomic
def set_member(product: Product, by: User, user: User, role: Role | None) -> None:
    """Add a member or change their role. None removes them."""
    lock(product)
    if role_of(by, product) is not Role.OWNER:
        raise Forbidden(_("Only an owner can change the members."))
    if role is None:
        product.memberships.filter(user=user).delete()
    elif user.has_perm(USE):
        product.memberships.update_or_create(user=user, defaults={"role": role})
    else:
        raise Invalid(_("Only a user with the Product role can be a member."), field="user")
    if not product.memberships.filter(role=Role.OWNER).exists():
        raise Conflict(_("A product needs at least one owner."), field="role")


def lock(product: Product) -> None:
    Product.objects.select_for_update(no_key=True).get(pk=product.pk)

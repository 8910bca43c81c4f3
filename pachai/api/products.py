from typing import Any

from django.contrib.auth.models import User
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Body, MessageText, Username
from balcao.core.api.keys import caller
from pachai.api.scope import MembersRecords
from pachai.models import Membership, Product
from pachai.services import products

MEMBERS = Prefetch("memberships", Membership.objects.select_related("user").order_by("pk"))


class ProductMemberSerializer(Body):
    user = Username(required=True, allow_null=False)
    role = serializers.ChoiceField(
        Membership.Role.values, allow_null=True, help_text="Null removes the member."
    )

    def validate_user(self, user: User | None) -> User:
        if user is None:
            raise serializers.ValidationError(_("This field is required."), "blank")
        return user


class ProductSerializer(Body, serializers.ModelSerializer[Product]):
    context = MessageText(  # type: ignore[assignment]
        required=False, allow_blank=True, help_text="What Pachai knows in every conversation."
    )
    members = ProductMemberSerializer(source="memberships", many=True, read_only=True)

    class Meta:
        model = Product
        read_only_fields = ["created_at"]
        fields = ["id", "name", "context", "members", "created_at"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        present = self.to_representation(self.instance)["members"] if self.instance else []
        if self.initial_data.get("members") not in (None, present):
            cause = _("This changes only by a POST to the product's members/.")
            raise serializers.ValidationError({"members": cause}, "read_only")
        return attrs

    def create(self, validated_data: dict[str, Any]) -> Product:
        return products.create(self._user(), **validated_data)

    def update(self, instance: Product, validated_data: dict[str, Any]) -> Product:
        return products.edit(instance, self._user(), **validated_data)

    def _user(self) -> User:
        # To a type checker, `self.context` is the field of that name.
        return caller(super().context["request"])


class ProductFilters(filters.FilterSet):  # type: ignore[misc]
    name = filters.CharFilter(lookup_expr="mentions", max_length=200)


class Products(mixins.UpdateModelMixin, MembersRecords):
    """The products that you are a member of. Whoever creates one owns it."""

    queryset = Product.objects.none()
    serializer_class = ProductSerializer
    filterset_class = ProductFilters

    def get_queryset(self) -> QuerySet[Product]:
        return products.visible_to(caller(self.request)).prefetch_related(MEMBERS)

    @extend_schema(request=ProductMemberSerializer)
    @action(detail=True, methods=["post"])
    def members(self, request: Request, pk: str) -> Response:
        """Add a member, change their role or remove them. For owners. Answers with the product."""
        product, body = self.get_object(), ProductMemberSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        user, role = body.validated_data["user"], body.validated_data["role"]
        products.set_member(product, caller(request), user, Membership.Role(role) if role else None)
        fresh = Product.objects.prefetch_related(MEMBERS).get(pk=product.pk)
        return Response(self.get_serializer(fresh).data)

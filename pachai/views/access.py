"""Finding the record behind an address. What a user is no member of does not exist."""

from uuid import UUID

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404

from pachai.models import Conversation, Product
from pachai.services import conversations, products

VIEW = products.USE
CREATE = "pachai.add_product"
EDIT = "pachai.change_product"
START = "pachai.add_conversation"
TALK = "pachai.change_conversation"
DECIDE = "pachai.add_verdict"


def product(user: User, pk: int) -> Product:
    return get_object_or_404(products.visible_to(user), pk=pk)


def conversation(user: User, pk: UUID) -> Conversation:
    return get_object_or_404(conversations.visible_to(user).select_related("product"), pk=pk)

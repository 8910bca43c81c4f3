from django.urls import path
from rest_framework.routers import SimpleRouter

from pachai.api import conversations, infer, messages, products, verdicts

router = SimpleRouter()
router.register("products", products.Products)
router.register("conversations", conversations.Conversations)
router.register("verdicts", verdicts.Verdicts)

app_name = "pachai-api"

urlpatterns = [
    path("messages/", messages.Messages.as_view(), name="messages"),
    path("infer/", infer.Infer.as_view(), name="infer"),
    *router.urls,
]

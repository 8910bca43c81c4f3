from django.urls import path
from rest_framework.routers import SimpleRouter

from balcao.core.api import unknown
from gatte.api import (
    channels,
    conversations,
    customers,
    demos,
    escalations,
    leads,
    messages,
    parse,
    privacy,
    tickets,
)
from gatte.bot.knowledge import api as knowledge

router = SimpleRouter()
router.register("conversations", conversations.Conversations)
router.register("tickets", tickets.Tickets)
router.register("leads", leads.Leads)
router.register("demos", demos.Demos)
router.register("escalations", escalations.Escalations)
router.register("customers", customers.Customers)
router.register("channels", channels.Channels)
router.register("articles", knowledge.Articles)
router.register("sources", knowledge.Sources)

app_name = "gatte-api"

urlpatterns = [
    path("messages/", messages.Messages.as_view(), name="messages"),
    path("parse/", parse.Parse.as_view(), name="parse"),
    path("contacts/export/", privacy.Export.as_view(), name="contact-export"),
    path("contacts/erase/", privacy.Erase.as_view(), name="contact-erase"),
    *router.urls,
    unknown.IN_APP,
]

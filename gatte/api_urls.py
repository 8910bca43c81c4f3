from django.urls import path
from rest_framework.routers import SimpleRouter

from gatte.bot import api as parse
from gatte.bot.knowledge import api as knowledge
from gatte.channels.api import channels, messages
from gatte.contacts.api import customers
from gatte.desk.api import conversations, escalations
from gatte.privacy import api as privacy
from gatte.sales.api import demos, leads
from gatte.tickets.api import tickets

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
]

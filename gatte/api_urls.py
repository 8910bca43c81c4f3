from django.urls import path
from rest_framework.routers import SimpleRouter

from gatte.bot import api as bot
from gatte.bot.knowledge import api as knowledge
from gatte.campaigns import api as campaigns
from gatte.channels.api import channels, messages
from gatte.contacts.api import custom_fields, customers
from gatte.desk.api import escalations as desk
from gatte.desk.api import replies
from gatte.flows.api import connections, definition, runs
from gatte.merging import api as merging
from gatte.privacy import api as privacy
from gatte.sales import api as sales
from gatte.search import api as search
from gatte.teams import api as teams
from gatte.tickets import api as tickets

router = SimpleRouter()
router.register("conversations", desk.Conversations)
router.register("tickets", tickets.Tickets)
router.register("leads", sales.Leads)
router.register("calendars", sales.Calendars)
router.register("demos", sales.Demos)
router.register("escalations", desk.Escalations)
router.register("teams", teams.Teams)
router.register("agents", teams.Agents)
router.register("contacts", teams.Contacts)
router.register("custom-fields", custom_fields.CustomFields)
router.register("customers", customers.Customers)
router.register("channels", channels.Channels)
router.register("completed-flows", runs.CompletedFlows)
router.register("connections", connections.Connections)
router.register("campaigns", campaigns.Campaigns)
router.register("articles", knowledge.Articles)
router.register("sources", knowledge.Sources)

app_name = "gatte-api"

urlpatterns = [
    path("messages/", messages.Messages.as_view(), name="messages"),
    path("bot/", definition.Definition.as_view(), name="bot"),
    path("parse/", bot.Parse.as_view(), name="parse"),
    path("contacts/messages/", replies.Write.as_view(), name="contact-messages"),
    path("contacts/export/", privacy.Export.as_view(), name="contact-export"),
    path("contacts/erase/", privacy.Erase.as_view(), name="contact-erase"),
    path("contacts/merge/", merging.Merge.as_view(), name="contact-merge"),
    path("search/", search.Search.as_view(), name="search"),
    *router.urls,
]

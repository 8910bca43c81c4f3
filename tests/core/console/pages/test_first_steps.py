import pytest
from django.urls import reverse

from balcao.core.accounts.services import accounts
from balcao.core.accounts.services.roles import Role
from balcao.core.models import WebhookEndpoint
from gatte.bot.knowledge import services as knowledge
from gatte.models import Article, Channel, Company
from tests.core.console.browsing import Visitor


@pytest.fixture
def root(db):
    knowledge.load_samples()
    return accounts.ensure_admin()


def left(user):
    return [step.name for step in Visitor(user).get("/admin/").response.context["steps"]]


def test_the_list_is_gone_once_everything_is_set_up(root, settings, make_user):
    accounts.ensure_demo(Role.AGENT)
    assert left(root) == [
        "company",
        "sources",
        "articles",
        "agents",
        "whatsapp",
        "claude",
        "email",
        "crm",
    ]
    Visitor(root).open(Company.objects.get()).submit()
    Article.objects.update(is_sample=False)
    make_user("ana", Role.AGENT)
    Channel.objects.create(kind="meta")
    settings.ANTHROPIC_API_KEY, settings.EMAIL_URL = "dummy", "smtp://127.0.0.1"
    WebhookEndpoint.objects.create(name="CRM", url="https://crm.example/", events=["lead.saved"])
    assert "Left to set up" not in Visitor(root).get("/admin/").text


def test_people_see_and_skip_only_the_steps_that_they_can_take(root, agent, supervisor):
    assert left(agent) == []
    for user, step in ((agent, "company"), (supervisor, "crm")):
        Visitor(user).client.post(reverse("console:skip-step"), {"step": step})
    assert left(supervisor) == ["company", "sources", "articles", "whatsapp"]

"""What gatte adds to a new installation's set-up list."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.utils.translation import gettext_lazy as _

from balcao.core.accounts.services.roles import Role
from balcao.core.console.first_steps import ADMINISTER, Step
from balcao.core.delivery.services import webhooks
from gatte.channels.services import health
from gatte.company import services as company
from gatte.models import Article, Company
from gatte.presets import views as presets
from gatte.sales.services import events


def _company_is_described() -> bool:
    """The default name may be the right one, so saving the page counts too."""
    saves = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Company))
    firm = company.current()
    return bool(firm.kind) or firm.name != Company().name or saves.exists()


def _has_agents() -> bool:
    staff = User.objects.filter(is_active=True, groups__name__in=(Role.AGENT, Role.SUPERVISOR))
    return staff.exclude(username__startswith="demo-").exists()


ALL = (
    Step(
        "company",
        100,
        presets.TITLE,
        "",
        presets.CHOOSE,
        _company_is_described,
        template="gatte/presets/form.html",
        form=presets.unfilled,
    ),
    Step(
        "sources",
        105,
        _("Import what your company knows"),
        _("A manual, a sheet of questions or your site becomes the bot's articles."),
        "gatte.add_source",
        lambda: Article.objects.filter(is_sample=False).exists(),
        "gatte:sources",
    ),
    Step(
        "articles",
        110,
        _("Rewrite the sample articles"),
        _("The bot answers from these until you rewrite them for your company."),
        "gatte.change_article",
        lambda: not Article.objects.filter(is_sample=True, is_published=True).exists(),
        "admin:gatte_article_changelist",
    ),
    Step(
        "agents",
        120,
        _("Add your agents"),
        _("Give each person a login with the Agent or Supervisor role."),
        ADMINISTER,
        _has_agents,
        "admin:auth_user_add",
    ),
    Step(
        "whatsapp",
        130,
        _("Put the chat on your site, or connect WhatsApp"),
        _("The chat is one line to paste. A number needs Meta's Cloud API or Evolution API."),
        "gatte.add_channel",
        lambda: health.working().exists(),
        "admin:gatte_channel_add",
    ),
    Step(
        "crm",
        950,
        _("Send leads to your CRM"),
        _("Add a webhook with the event “Lead saved”."),
        "core.add_webhookendpoint",
        lambda: bool(webhooks.subscribers(events.LEAD_SAVED.name)),
        "admin:core_webhookendpoint_add",
    ),
)

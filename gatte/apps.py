from django.apps import AppConfig
from django.db.models.signals import post_migrate

RECORDS = (
    "contact",
    "customer",
    "service",
    "certificate",
    "identity",
    "ticket",
    "comment",
    "lead",
    "demo",
)
CONTENT = ("article", "source", "openinghours", "closedday")


class GatteConfig(AppConfig):
    name = "gatte"
    verbose_name = "gatte"

    def ready(self) -> None:
        from balcao.core import assistants, datasets
        from balcao.core.monitoring import findings
        from balcao.core.services import content, jobs, messages, outbox, roles, sweeps, webhooks
        from gatte import demo, tasks  # noqa: F401  # registers them with Celery
        from gatte.bot.knowledge import services as knowledge
        from gatte.bot.knowledge.services import importing
        from gatte.engine.assistant import Gatte
        from gatte.models import Channel
        from gatte.services import (
            canned,
            claim_timeouts,
            company,
            conversations,
            events,
            imports,
            invitations,
            reminders,
            retention,
            search,
            slas,
            verifications,
        )
        from gatte.services.channels import (
            arrivals,
            checkup,
            dispatch,
            downloads,
            receipts,
            sending,
        )
        from gatte.services.datasets import LEADS, TICKETS
        from gatte.views import shell

        assistants.register(Gatte())
        shell.register()
        search.register()
        webhooks.register(*events.ALL)
        messages.listeners.append(events.message_written)
        messages.listeners.append(dispatch.message_written)
        outbox.senders[Channel.PREFIX] = sending.send
        outbox.chats.add(Channel.PREFIX)
        findings.checks["Channels"] = checkup.check
        for service in (
            *(arrivals, downloads, receipts, invitations, conversations),
            *(slas, claim_timeouts, reminders, verifications, retention, imports),
        ):
            sweeps.register(service.sweep)
        jobs.register(imports.IMPORTING)
        jobs.register(importing.HANDLER)
        datasets.register(TICKETS)
        datasets.register(LEADS)
        content.starters[self.name] = knowledge.load_samples
        content.starters["gatte.canned"] = canned.load_starters
        content.demos[self.name] = demo.load
        post_migrate.connect(company.install, sender=self)
        post_migrate.connect(knowledge.index_all, sender=self)

        roles.grant(roles.Role.GATEWAY, "gatte.post_message", "gatte.view_conversation")
        roles.grant(
            roles.Role.AGENT,
            *roles.permissions(self.name, "view add change", *RECORDS),
            *roles.permissions(self.name, "delete", "service", "certificate"),
            *roles.permissions(self.name, "view change", "conversation", "escalation"),
            *roles.permissions(self.name, "view add change delete", "cannedreply"),
            "gatte.view_article",
        )
        roles.grant(
            roles.Role.SUPERVISOR,
            *roles.permissions(self.name, "view add change delete", *CONTENT),
            *roles.permissions(self.name, "view change", "company", "bottext"),
            *roles.permissions(self.name, "delete", "contact", "customer", "identity"),
            *roles.permissions(self.name, "view add change delete", "example", "channel"),
            "gatte.view_reports",
            "gatte.supervise_escalation",
        )

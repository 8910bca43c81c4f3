from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CoreConfig(AppConfig):
    name = "balcao.core"
    verbose_name = _("System")

    def ready(self) -> None:
        from balcao.core import searches, tasks  # noqa: F401  # registers the tasks with Celery
        from balcao.core.console import system
        from balcao.core.models import Message, WebhookEndpoint
        from balcao.core.monitoring import pulse
        from balcao.core.retrieval import index, vectors
        from balcao.core.services import jobs, mail, outbox, roles, sweeps, turns, webhooks

        system.register()
        outbox.senders[mail.DESTINATION] = mail.send
        outbox.senders[WebhookEndpoint.PREFIX] = webhooks.send
        sweeps.register(pulse.record)
        sweeps.register(turns.sweep)
        sweeps.register(outbox.sweep)
        sweeps.register(jobs.sweep)
        sweeps.register(index.fill_vectors)
        roles.grant(
            roles.Role.SUPERVISOR,
            "core.view_claudecall",
            "core.view_outboxentry",
            "core.change_outboxentry",
            *roles.permissions("core", "view add change delete", "webhookendpoint"),
        )
        post_migrate.connect(roles.synchronise, sender=self)
        searches.index(Message, "text")
        post_migrate.connect(searches.create_indexes, sender=self)
        post_migrate.connect(vectors.use_pgvector, sender=self)

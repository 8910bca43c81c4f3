from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from balcao.core import registry


class CoreConfig(AppConfig):
    name = "balcao.core"
    verbose_name = _("System")

    def ready(self) -> None:
        from balcao.core import wiring
        from balcao.core.accounts.services import roles
        from balcao.core.db import indexes, searches, snapshots
        from balcao.core.db.fulltext import indexes as fulltext
        from balcao.core.retrieval import vectors

        registry.add(*wiring.PARTS)
        for step in (
            snapshots.create_triggers,
            roles.synchronise,
            searches.create_indexes,
            indexes.create,
            fulltext.install,
            vectors.use_pgvector,
        ):
            post_migrate.connect(step, sender=self)

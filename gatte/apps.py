from django.apps import AppConfig
from django.db.models.signals import post_migrate

from balcao.core import registry


class GatteConfig(AppConfig):
    name = "gatte"
    verbose_name = "gatte"

    def ready(self) -> None:
        from gatte import wiring
        from gatte.bot.knowledge import services as knowledge
        from gatte.company import services as company

        registry.add(*wiring.PARTS)
        post_migrate.connect(company.install, sender=self)
        post_migrate.connect(knowledge.index_all, sender=self)

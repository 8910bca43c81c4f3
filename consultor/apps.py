from django.apps import AppConfig

from balcao.core import registry


class ConsultorConfig(AppConfig):
    name = "consultor"
    verbose_name = "consultor"

    def ready(self) -> None:
        from consultor import wiring

        registry.add(*wiring.PARTS)

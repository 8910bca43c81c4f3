from django.apps import AppConfig

from balcao.core import registry


class PachaiConfig(AppConfig):
    name = "pachai"
    verbose_name = "pachai"

    def ready(self) -> None:
        from pachai import wiring

        registry.add(*wiring.PARTS)

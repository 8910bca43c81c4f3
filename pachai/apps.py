from django.apps import AppConfig


class PachaiConfig(AppConfig):
    name = "pachai"
    verbose_name = "pachai"

    def ready(self) -> None:
        from balcao.core import assistants
        from balcao.core.services import content, roles, webhooks
        from pachai import demo
        from pachai.engine.assistant import Pachai
        from pachai.services import events
        from pachai.views import shell

        assistants.register(Pachai())
        shell.register()
        webhooks.register(events.VERDICT_RECORDED)
        content.demos[self.name] = demo.load
        roles.grant(
            roles.Role.PRODUCT,
            *roles.permissions(self.name, "view add change", "product", "conversation"),
            *roles.permissions(self.name, "view add", "verdict"),
            "pachai.view_membership",
        )

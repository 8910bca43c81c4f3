from django.apps import AppConfig


class ConsultorConfig(AppConfig):
    name = "consultor"
    verbose_name = "consultor"

    def ready(self) -> None:
        from balcao.core import assistants
        from balcao.core.services import content, roles, sweeps, webhooks
        from consultor import demo, tasks  # noqa: F401  # registers them with Celery
        from consultor.engine import generation
        from consultor.engine.assistant import Consultor
        from consultor.services import checkins, events, jobs
        from consultor.services.content import load_starters
        from consultor.views import shell

        assistants.register(Consultor())
        shell.register()
        webhooks.register(events.DELIVERABLE_CREATED)
        sweeps.register(generation.sweep)
        sweeps.register(jobs.sweep)
        sweeps.register(checkins.sweep)
        content.starters[self.name] = load_starters
        content.demos[self.name] = demo.load
        roles.grant(
            roles.Role.CONSULTANT,
            *roles.permissions(
                self.name, "view add change", "session", "firm", "sectoradapter", "playbook"
            ),
            *roles.permissions(self.name, "view change", "evidence", "deliverable"),
            *roles.permissions(self.name, "view add change delete", "card"),
            *roles.permissions(self.name, "view add change", "dataset"),
            *roles.permissions(self.name, "view add delete", "analysis"),
            "consultor.view_checkin",
        )

from django.apps import AppConfig


class ConsultorConfig(AppConfig):
    name = "consultor"
    verbose_name = "consultor"

    def ready(self) -> None:
        from balcao.core import assistants
        from balcao.core.services import content, jobs, roles, sweeps, webhooks
        from consultor import demo
        from consultor.engine import computing, generation
        from consultor.engine.assistant import Consultor
        from consultor.services import checkins, events
        from consultor.services.content import load_starters
        from consultor.views import shell

        assistants.register(Consultor())
        shell.register()
        webhooks.register(events.DELIVERABLE_CREATED)
        for handler in (computing.READING, computing.ANALYSING, generation.WRITING):
            jobs.register(handler)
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

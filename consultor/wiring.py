"""Everything that consultor adds to core."""

from django.utils.translation import gettext_lazy as _

from balcao.core.accounts.services.roles import Grant, Role, permissions
from balcao.core.console.home import Tile
from balcao.core.console.navigation import Page, Records, Section
from balcao.core.jobs.services.starters import Sample, Starter
from balcao.core.jobs.services.sweeps import Sweep
from balcao.core.llm.models import Purposes
from consultor import demo
from consultor.engine import computing, generation
from consultor.engine.assistant import Consultor
from consultor.services import casebook, checkins, content, events
from consultor.views import access, chat, panels

CONSULTING = (
    Page(_("Portfolio"), "work", "consultor:portfolio", access.VIEW),
    Page(_("Methods"), "school", "consultor:methods", "consultor.view_playbook"),
    Records("consultor.Playbook", "menu_book"),
    Records("consultor.SectorAdapter", "category"),
    Records("consultor.Firm", "apartment"),
)
RECORDS = (
    Records("consultor.Session", "forum"),
    Records("consultor.Deliverable", "description"),
    Records("consultor.Card", "view_kanban"),
    Records("consultor.Evidence", "fact_check"),
    Records("consultor.Dataset", "table"),
    Records("consultor.Analysis", "bar_chart"),
    Records("consultor.CheckIn", "event"),
)


CONSULTANTS_MAY = (
    *permissions("consultor", "view add change", "session", "firm", "sectoradapter", "playbook"),
    *permissions("consultor", "view change delete", "deliverable"),
    *permissions("consultor", "view add change delete", "card", "checkin", "dataset", "evidence"),
    *permissions("consultor", "view add delete", "analysis"),
)

PARTS = (
    Consultor(),
    casebook.Consulting(),
    chat.GLOSSARY,
    Purposes(chat.PURPOSES),
    events.DELIVERABLE_CREATED,
    computing.READING,
    computing.ANALYSING,
    generation.WRITING,
    Sweep(checkins.sweep),
    Starter("consultor", content.load_starters),
    Sample("consultor", demo.load),
    Section(_("Consulting"), 200, CONSULTING),
    Section(_("Consulting records"), 210, RECORDS, is_folded=True),
    Tile(panels.active, 200, access.VIEW),
    Tile(panels.late, 210, access.VIEW),
    Grant(Role.CONSULTANT, CONSULTANTS_MAY),
)

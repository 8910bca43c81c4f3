from django.urls import URLPattern, path
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import ViewSetMixin

from consultor.api import cards, checkins, data, deliverables, evidence, queries, sessions, turns

router = SimpleRouter()
router.register("sessions", sessions.Sessions)
router.register("deliverables", deliverables.Deliverables)
router.register("cards", cards.Cards)
router.register("evidence", evidence.EvidenceRows)
router.register("datasets", data.Datasets)
router.register("analyses", data.Analyses)
router.register("queries", queries.Queries, basename="query")
router.register("checkins", checkins.CheckIns)


def _in_session(name: str, records: type[ViewSetMixin], **more: str) -> URLPattern:
    view = records.as_view({"get": "list", **more}, detail=False)
    return path(f"sessions/<uuid:session_id>/{name}/", view, name=f"session-{name}")


def _one_in_session(name: str, records: type[ViewSetMixin], **more: str) -> URLPattern:
    """A caller that posted under a session can poll there. The schema lists the shorter route."""
    view = records.as_view({"get": "retrieve", **more}, detail=True, schema=None)
    return path(f"sessions/<uuid:session_id>/{name}/<int:pk>/", view, name=f"session-{name}-detail")


app_name = "consultor-api"

urlpatterns = [
    path("messages/", turns.Messages.as_view(), name="messages"),
    path("sessions/<uuid:session_id>/actions/", turns.Actions.as_view(), name="session-actions"),
    _in_session("deliverables", deliverables.Deliverables),
    _in_session("cards", cards.Board, post="create"),
    _in_session("evidence", evidence.Case, post="create"),
    _in_session("checkins", checkins.Agenda, post="create"),
    _in_session("datasets", data.Uploads, post="create"),
    _in_session("analyses", data.Runs, post="create"),
    _in_session("queries", queries.Questions, post="create"),
    _one_in_session("queries", queries.Queries),
    _one_in_session("datasets", data.Datasets),
    _one_in_session("analyses", data.Analyses),
    _one_in_session(
        "checkins", checkins.CheckIns, patch="partial_update", put="update", delete="destroy"
    ),
    path(
        "sessions/<uuid:session_id>/checkins/<int:pk>/transitions/",
        checkins.CheckIns.as_view({"post": "transitions"}, detail=True, schema=None),
        name="session-checkins-transitions",
    ),
    *router.urls,
]

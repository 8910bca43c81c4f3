from django.urls import URLPattern, path
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import ViewSetMixin

from balcao.core.api import unknown
from consultor.api import cards, deliverables, evidence, sessions, turns

router = SimpleRouter()
router.register("sessions", sessions.Sessions)
router.register("deliverables", deliverables.Deliverables)
router.register("cards", cards.Cards)
router.register("evidence", evidence.EvidenceRows)


def _in_session(name: str, records: type[ViewSetMixin], **more: str) -> URLPattern:
    view = records.as_view({"get": "list", **more}, detail=False)
    return path(f"sessions/<uuid:session_id>/{name}/", view, name=f"session-{name}")


app_name = "consultor-api"

urlpatterns = [
    path("messages/", turns.Messages.as_view(), name="messages"),
    path("sessions/<uuid:session_id>/actions/", turns.Actions.as_view(), name="session-actions"),
    _in_session("deliverables", deliverables.Deliverables),
    _in_session("cards", cards.Board, post="create"),
    _in_session("evidence", evidence.EvidenceRows),
    *router.urls,
    unknown.IN_APP,
]

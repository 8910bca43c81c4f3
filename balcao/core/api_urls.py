from django.urls import path

from balcao.core.api import docs
from balcao.core.ops import api as ops
from balcao.core.turns.api import attachments, turns

app_name = "api"

urlpatterns = [
    path("healthz", ops.healthz, name="healthz"),
    path("metrics", ops.metrics, name="metrics"),
    path("api/v1/turns/<uuid:id>/", turns.TurnView.as_view(), name="turn"),
    path("api/v1/attachments/<uuid:id>/", attachments.AttachmentView.as_view(), name="attachment"),
    path("api/v1/schema/", docs.SchemaView.as_view(), name="schema"),
    path("api/v1/docs/", docs.DocsView.as_view(), name="docs"),
]

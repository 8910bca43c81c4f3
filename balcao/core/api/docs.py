"""The API's description, open to anyone, and the page that browses it."""

from typing import Any

from drf_spectacular.renderers import OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request


class SchemaView(SpectacularAPIView):
    """JSON, or YAML with `?format=yaml`."""

    renderer_classes = [OpenApiJsonRenderer2]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        chosen = super().perform_content_negotiation(request, force)
        if not force and request.query_params.get("format") == "yaml":
            return OpenApiYamlRenderer(), OpenApiYamlRenderer.media_type
        return chosen


class DocsView(SpectacularSwaggerSplitView):
    """Its script comes in a second request, as no page may have one inline."""

    url_name = "api:schema"

"""The API libraries' settings. `settings.py` imports this, so it imports nothing of Django's."""

from typing import Any

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["balcao.core.api.keys.BearerKey"],
    "DEFAULT_PERMISSION_CLASSES": ["balcao.core.api.permissions.RolePermission"],
    "DEFAULT_THROTTLE_CLASSES": ["balcao.core.api.limits.KeyThrottle"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "balcao.core.api.parsers.Negotiation",
    "DEFAULT_PARSER_CLASSES": [
        "balcao.core.api.parsers.ObjectParser",
        "balcao.core.api.parsers.UploadParser",
        "balcao.core.api.parsers.FormParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "balcao.core.api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "balcao.core.api.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "balcao.core.api.problems.handle",
    "URL_FORMAT_OVERRIDE": None,
}

REST_KNOX: dict[str, Any] = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_TTL": None}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Balcão",
    "DESCRIPTION": "Send `Authorization: Bearer KEY`. Errors are RFC 9457 problem details.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    # Without the hook that names them, each record keeps its own `state` choices inline.
    "POSTPROCESSING_HOOKS": [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Swagger UI otherwise sends the schema's address to an outside validator.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

from typing import Any

UNFOLD: dict[str, Any] = {"SITE_TITLE": "Balcão", "SITE_HEADER": "Balcão"}

"""Unfold's settings. The settings module imports this, so it names callbacks by their paths."""

from typing import Any

from django.templatetags.static import static

# Teal, with 600 dark enough to carry white text.
PRIMARY = {
    "50": "oklch(98% .014 195)",
    "100": "oklch(95% .04 195)",
    "200": "oklch(90% .07 195)",
    "300": "oklch(84% .1 195)",
    "400": "oklch(76% .115 195)",
    "500": "oklch(67% .11 195)",
    "600": "oklch(52% .09 195)",
    "700": "oklch(46% .08 195)",
    "800": "oklch(40% .068 195)",
    "900": "oklch(34% .056 195)",
    "950": "oklch(26% .044 195)",
}

UNFOLD: dict[str, Any] = {
    "SITE_TITLE": "Balcão",
    "SITE_HEADER": "Balcão",
    "SITE_SYMBOL": "storefront",
    "SITE_URL": None,
    "LOGIN": {"form": "balcao.core.accounts.views.login.LoginForm"},
    "SITE_FAVICONS": [
        {"rel": "icon", "type": "image/svg+xml", "href": lambda request: static("console/icon.svg")}
    ],
    "COLORS": {"primary": PRIMARY},
    "STYLES": [
        lambda request: static("console/console.css"),
        lambda request: static("console/chat.css"),
    ],
    "SCRIPTS": [
        lambda request: static("console/requests.js"),
        lambda request: static("console/chat.js"),
    ],
    "ACCOUNT": {"navigation": "balcao.core.console.navigation.account"},
    "SIDEBAR": {"navigation": "balcao.core.console.navigation.sidebar"},
    "DASHBOARD_CALLBACK": "balcao.core.console.home.dashboard",
}

from django.contrib import admin
from django.urls import include, path

from balcao.core.api import unknown

urlpatterns = [
    # First, as most requests are for them.
    path("hooks/", include("gatte.channels.views")),
    path("chat/", include("gatte.channels.web.views")),
    path("", include("balcao.core.api_urls")),
    path("api/v1/gatte/", include("gatte.api_urls")),
    path("api/v1/consultor/", include("consultor.api.urls")),
    path("api/v1/pachai/", include("pachai.api.urls")),
    unknown.ROUTE,
    path("", include("balcao.core.urls")),
    path("console/gatte/", include("gatte.urls")),
    path("console/consultor/", include("consultor.views.urls")),
    path("console/pachai/", include("pachai.views.urls")),
    path("client/", include("consultor.views.public_urls")),
    path("admin/", admin.site.urls),
]

from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("balcao.core.api.urls")),
    path("api/v1/gatte/", include("gatte.api.urls")),
    path("", include("balcao.core.console.urls")),
    path("console/gatte/", include("gatte.views.urls")),
    path("admin/", admin.site.urls),
]

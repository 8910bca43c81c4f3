from django.urls import path

from consultor.views import portfolio, workspace

app_name = "consultor"

urlpatterns = [
    path("", portfolio.listing, name="portfolio"),
    path("sessions/<uuid:pk>/", workspace.page, name="workspace"),
]

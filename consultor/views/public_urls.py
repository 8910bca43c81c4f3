from django.urls import path

from consultor.views import client

app_name = "client"

urlpatterns = [
    path("<slug:token>/", client.overview, name="overview"),
    path("<slug:token>/<int:pk>/", client.deliverable, name="deliverable"),
    path("<slug:token>/<int:pk>/export/", client.export, name="export"),
]

from django.urls import path

from consultor.views import board, chat, documents, findings, portfolio, settings, workspace

app_name = "consultor"

urlpatterns = [
    path("", portfolio.listing, name="portfolio"),
    path("sessions/", portfolio.start, name="start"),
    path("sessions/<uuid:pk>/", workspace.page, name="workspace"),
    path("sessions/<uuid:pk>/messages/", chat.say, name="say"),
    path("sessions/<uuid:pk>/requests/", chat.ask, name="ask"),
    path("sessions/<uuid:pk>/phase/", workspace.change_phase, name="phase"),
    path("sessions/<uuid:pk>/details/", settings.edit, name="session-edit"),
    path("sessions/<uuid:pk>/archive/", settings.archive, name="session-archive"),
    path("sessions/<uuid:pk>/members/", settings.members, name="session-members"),
    path("sessions/<uuid:pk>/link/", settings.link, name="session-link"),
    path("sessions/<uuid:pk>/cards/", board.add, name="card-add"),
    path("cards/<int:pk>/", board.editor, name="card"),
    path("cards/<int:pk>/edit/", board.edit, name="card-edit"),
    path("cards/<int:pk>/drop/", board.drop, name="card-drop"),
    path("cards/<int:pk>/remove/", board.remove, name="card-remove"),
    path("evidence/<int:pk>/transitions/", findings.move, name="evidence-move"),
    path("evidence/<int:pk>/correct/", findings.correct, name="evidence-correct"),
    path("deliverables/<int:pk>/", documents.page, name="deliverable"),
    path("deliverables/<int:pk>/edit/", documents.editor, name="deliverable-edit"),
    path("deliverables/<int:pk>/preview/", documents.preview, name="deliverable-preview"),
    path("deliverables/<int:pk>/save/", documents.save, name="deliverable-save"),
    path("deliverables/<int:pk>/restore/", documents.restore, name="deliverable-restore"),
    path("deliverables/<int:pk>/rewrite/", documents.rewrite, name="deliverable-rewrite"),
    path("deliverables/<int:pk>/transitions/", documents.move, name="deliverable-move"),
    path("deliverables/<int:pk>/export/", documents.export, name="deliverable-export"),
]

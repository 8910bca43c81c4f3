from django.urls import path

from gatte.views import actions, inbox, playground

app_name = "gatte"

urlpatterns = [
    path("inbox/", inbox.queue_alone, name="inbox"),
    path("inbox/<int:pk>/", inbox.conversation, name="escalation"),
    path("inbox/<int:pk>/messages/", actions.reply, name="escalation-reply"),
    path("inbox/<int:pk>/transitions/", actions.move, name="escalation-move"),
    path("playground/", playground.chat, name="playground"),
    path("playground/messages/", playground.say, name="playground-say"),
    path("playground/restart/", playground.restart, name="playground-restart"),
]

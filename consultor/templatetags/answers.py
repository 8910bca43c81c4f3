"""An answer on data, drawn inside the chat message that gave it."""

from django import template
from django.template.loader import render_to_string

from balcao.core.models import Message
from consultor.models import Analysis
from consultor.views import results

register = template.Library()


@register.simple_tag
def answer_in(message: Message) -> str:
    """Empty when there is none, or it was deleted since."""
    pk = (message.payload or {}).get("answer")
    answered = Analysis.objects.questions().filter(state=Analysis.State.DONE)
    found = answered.filter(pk=pk, session=message.conversation).first() if pk else None
    if found is None:
        return ""
    return render_to_string("consultor/questions/answer.html", results.in_chat(found))

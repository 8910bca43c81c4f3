"""The list of what the bot missed, and what a supervisor does about each."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import Promise, cached_property
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from balcao.core.console import links, pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Refusal
from balcao.core.text.normalising import shorten
from gatte.bot.reading import classifiers
from gatte.bot.services import rehearsal
from gatte.bot.teaching import services as teaching
from gatte.bot.teaching.models import Example, Miss
from gatte.bot.teaching.rules import lessons
from gatte.bot.teaching.rules.trials import Result
from gatte.conversations import labels
from gatte.conversations.rules.intents import Intent

TEACH = "gatte.add_example"
PAGE_SIZE = 20
QUOTED_CHARACTERS = 60
REPLY_CHARACTERS = 300
GUESSES = 3


class MissForm(forms.Form):
    miss = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class LessonForm(MissForm):
    intent = forms.ChoiceField(
        choices=[(intent.value, intent.name) for intent in lessons.TEACHABLE]
    )


@dataclass(frozen=True)
class Row:
    miss: Miss
    times: int

    @property
    def reason(self) -> str:
        label = labels.INTENTS[Intent(self.miss.intent)]
        if self.miss.lacks_article:
            return _("No good article: %(topic)s") % {"topic": label}
        return str(label)

    @cached_property
    def guesses(self) -> dict[Intent, str | Promise]:
        odds = classifiers.current().odds(self.miss.text)
        ranked = dict.fromkeys(act.intent for act in sorted(odds, key=lambda act: -odds[act]))
        likely = [intent for intent in ranked if intent in lessons.TEACHABLE][:GUESSES]
        return {intent: labels.INTENTS[intent] for intent in likely}

    @property
    def other_meanings(self) -> dict[Intent, str | Promise]:
        rest = (intent for intent in lessons.TEACHABLE if intent not in self.guesses)
        return {intent: labels.INTENTS[intent] for intent in rest}


@pages.page(TEACH)
def misses(request: StaffRequest) -> HttpResponse:
    page = Paginator(teaching.groups(), PAGE_SIZE).get_page(request.GET.get("page"))
    latest = Miss.objects.select_related("contact").in_bulk([group["latest"] for group in page])
    rows = [Row(miss, group["times"]) for group in page if (miss := latest.get(group["latest"]))]
    context = {
        "title": _("Teach"),
        "page": page,
        "rows": rows,
        "examples_url": links.to_list(Example),
    }
    return pages.show(request, "gatte/bot/teaching/teach.html", context)


@pages.action(TEACH)
def add_example(request: StaffRequest) -> HttpResponse:
    try:
        posted = pages.cleaned(LessonForm(request.POST))
        intent = Intent(posted["intent"])
        example = teaching.teach(posted["miss"], intent, request.user)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
    else:
        taught = {"text": shorten(example.text, QUOTED_CHARACTERS), "as": labels.INTENTS[intent]}
        messages.success(request, _("The bot now reads “%(text)s” as: %(as)s.") % taught)
        if tell_reply(request, example.text):
            teaching.settle(example.text)
    return _back(request)


@pages.action(TEACH)
def dismiss(request: StaffRequest) -> HttpResponse:
    try:
        teaching.dismiss(pages.cleaned(MissForm(request.POST))["miss"])
    except Refusal as refusal:
        messages.error(request, refusal.reason)
    else:
        messages.success(request, _("Dismissed. It comes back if someone asks it again."))
    return _back(request)


def tell_reply(request: HttpRequest, question: str) -> bool:
    """Ask the bot again, and show what it says. False if it still has no answer."""
    trial = rehearsal.trial(question)
    said = {"reply": shorten(trial.outcome.reply.replace("*", ""), REPLY_CHARACTERS)}
    if trial.result is Result.UNANSWERED:
        warning = _("Asked again, it still has no answer. Write an article. It says: “%(reply)s”")
        messages.warning(request, warning % said)
    else:
        messages.info(request, _("Asked again, it says: “%(reply)s”") % said)
    return trial.result is not Result.UNANSWERED


def _back(request: StaffRequest) -> HttpResponse:
    return redirect(f"{reverse('gatte:teach')}?{urlencode({'page': request.POST.get('page', 1)})}")

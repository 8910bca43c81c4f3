"""Trying a list of questions, as a stranger would ask them."""

import time
from collections import Counter

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.text.normalising import storable
from gatte.bot.services import rehearsal
from gatte.bot.teaching.rules.lessons import LONGEST_EXAMPLE
from gatte.bot.teaching.rules.trials import Result

TITLE = _("Try questions")
TRY = "gatte.change_article"
MOST_QUESTIONS = 500
# A request tries questions for this long, and the page asks for the rest.
SECONDS = 1.5
RESULTS = {
    Result.ARTICLE: (_("Article sent"), "success"),
    Result.TITLES: (_("Titles offered"), "primary"),
    Result.UNANSWERED: (_("No answer"), "warning"),
    Result.FORM: (_("Form started"), ""),
    Result.PERSON: (_("Handed to a person"), ""),
    Result.OTHER: (_("Another reply"), ""),
}


@pages.page(TRY)
def form(request: StaffRequest) -> HttpResponse:
    context = {"title": TITLE, "most": MOST_QUESTIONS, "has_key": bool(settings.ANTHROPIC_API_KEY)}
    return pages.show(request, "gatte/bot/teaching/trials/page.html", context)


@pages.action(TRY)
def run(request: StaffRequest) -> HttpResponse:
    left = _questions(request.POST.get("questions", ""))
    results = [each for each in request.POST.get("results", "").split() if each in RESULTS]
    rows: list[tuple[object, ...]] = []
    is_first, deadline = not results, time.monotonic() + SECONDS
    while left and (not rows or time.monotonic() < deadline):
        trial = rehearsal.trial(left.pop(0))
        rows.append((trial, *RESULTS[trial.result]))
        results.append(trial.result)
    count = Counter(results)
    context = {
        "is_first": is_first,
        "rows": rows,
        "left": "\n".join(left),
        "results": " ".join(results),
        "tried": len(results),
        "total": len(results) + len(left),
        "totals": [(count[result], *shown) for result, shown in RESULTS.items() if count[result]],
    }
    return render(request, "gatte/bot/teaching/trials/results.html", context)


def _questions(text: str) -> list[str]:
    lines = [line for each in storable(text).splitlines() if (line := each.strip())]
    if not lines:
        raise Invalid(gettext("Write at least one question."))
    if len(lines) > MOST_QUESTIONS or max(map(len, lines)) > LONGEST_EXAMPLE:
        limits = {"questions": MOST_QUESTIONS, "length": LONGEST_EXAMPLE}
        cause = gettext("Try at most %(questions)s questions, of up to %(length)s characters each.")
        raise Invalid(cause % limits)
    return lines

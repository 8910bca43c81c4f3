"""What a new installation has left to set up."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django_stubs_ext import StrOrPromise

from balcao.core import registry
from balcao.core.console import pages
from balcao.core.jobs.models import Milestone

# No role has it, so it stands for the administrator, who can also change the environment.
ADMINISTER = "auth.add_user"


@dataclass(frozen=True)
class Step:
    name: str
    # Lower comes first.
    position: int
    title: StrOrPromise
    hint: StrOrPromise
    permission: str
    is_done: Callable[[], bool]
    # Empty for a step that is taken outside the console.
    url_name: str = ""
    # For a step that is taken on the home page itself, above the list: its template, and its form.
    template: str = ""
    form: Callable[[], Form] | None = None

    @property
    def milestone(self) -> str:
        return f"skipped:{self.name}"


def left_for(user: User) -> list[Step]:
    own = [step for step in registry.of(Step) if user.has_perm(step.permission)]
    skipped = Milestone.objects.filter(name__in=[step.milestone for step in own])
    names = set(skipped.values_list("name", flat=True))
    left = (step for step in own if step.milestone not in names and not step.is_done())
    return sorted(left, key=lambda step: step.position)


@pages.action()
def skip(request: pages.StaffRequest) -> HttpResponse:
    """For a firm that has no CRM, say. It hides the step from everyone."""
    step = {each.name: each for each in registry.of(Step)}.get(request.POST.get("step", ""))
    if step and not request.user.has_perm(step.permission):
        raise Http404
    if step:
        Milestone.objects.get_or_create(name=step.milestone)
    return redirect("admin:index")

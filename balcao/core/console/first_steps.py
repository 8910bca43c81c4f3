"""What a new installation has left to set up. Apps register their steps in `ready()`."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django_stubs_ext import StrOrPromise

from balcao.core.console import pages
from balcao.core.models import Milestone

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

    @property
    def milestone(self) -> str:
        return f"skipped:{self.name}"


_steps: dict[str, Step] = {}


def register(*steps: Step) -> None:
    _steps.update({step.name: step for step in steps})


def left_for(user: User) -> list[Step]:
    own = [step for step in _steps.values() if user.has_perm(step.permission)]
    skipped = Milestone.objects.filter(name__in=[step.milestone for step in own])
    names = set(skipped.values_list("name", flat=True))
    left = (step for step in own if step.milestone not in names and not step.is_done())
    return sorted(left, key=lambda step: step.position)


@pages.action()
def skip(request: pages.StaffRequest) -> HttpResponse:
    """For a firm that has no CRM, say. It hides the step from everyone."""
    step = _steps.get(request.POST.get("step", ""))
    if step and not request.user.has_perm(step.permission):
        raise Http404
    if step:
        Milestone.objects.get_or_create(name=step.milestone)
    return redirect("admin:index")

"""A state change in the words that staff read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_fsm import Transition
from django_stubs_ext import StrOrPromise

from balcao.core.records.models import TransitionLog

# What happens to a person's data, which has no machine.
FATES = {
    "stored": _("Stored"),
    "exported": _("Exported"),
    "erased": _("Erased"),
    "merged": _("Merged"),
}


@dataclass(frozen=True)
class Wording:
    kind: str
    source: str
    target: str
    # Empty for a transition that only an assistant makes.
    action: str
    reason: str


@cache
def staff_transitions(model: Any) -> dict[str, Transition]:
    """A machine's transitions that have a label, by name."""
    declared = model._meta.get_field("state").get_all_transitions(model)
    ordered = sorted(declared, key=lambda each: each.method.__code__.co_firstlineno)
    return {each.name: each for each in ordered if each.custom.get("label")}


def word(change: TransitionLog) -> Wording:
    """The log outlives a renamed model or state, which then shows as it was stored."""
    try:
        model: Any = apps.get_model(change.record_type)
    except (LookupError, ValueError):
        return Wording(change.record_type, change.source, change.target, "", change.reason)
    kind = str(capfirst(model._meta.verbose_name))
    if not hasattr(model, "state"):
        source, target = (str(FATES.get(each, each)) for each in (change.source, change.target))
        return Wording(kind, source, target, "", change.reason)
    labels = dict(model._meta.get_field("state").flatchoices)
    transition = staff_transitions(model).get(change.name)
    return Wording(
        kind=kind,
        source=str(labels.get(change.source, change.source)),
        target=str(labels.get(change.target, change.target)),
        action=str(transition.custom["label"]) if transition else "",
        reason=str(_reasons(model).get(change.reason, change.reason)),
    )


def _reasons(model: Any) -> Mapping[str, StrOrPromise]:
    page = admin.site.get_model_admin(model) if admin.site.is_registered(model) else None
    return getattr(page, "reason_labels", {})

"""The same work, side by side for each team and each label."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gatte.reports.services.desk import Deadline, Kind, Work
from gatte.reports.views import display
from gatte.reports.views.desk_cards import mean_rating, measured
from gatte.reports.views.display import Card, Column, Shape, piles
from gatte.teams.models import Named


def teams(work: Work, known: Sequence[Named]) -> Card:
    definition = _(
        "Escalations and tickets count for the team that has them now. "
        "Each column is worked out as in the report of the same name."
    )
    names: dict[int | None, str] = {team.pk: team.name for team in known}
    if any(case.team is None for pile in (work.opened, work.ended) for case in pile.rows):
        names[None] = _("No team")
    return _compared("team", _("Per team"), _("Team"), definition, work, names)


def labels(work: Work, known: Sequence[Named]) -> Card:
    definition = _(
        "Escalations and tickets count for each label that they have now, "
        "so the rows do not add up to a total."
    )
    used = {each for pile in (work.opened, work.ended) for case in pile.rows for each in case.label}
    names: dict[int | None, str] = {label.pk: label.name for label in known if label.pk in used}
    heading = pgettext("on a chat or a ticket", "label").capitalize()
    return _compared("label", _("Per label"), heading, definition, work, names)


def _compared(
    facet: str, title: str, heading: str, definition: str, work: Work, names: dict[int | None, str]
) -> Card:
    opened, ended = (
        [each[pk] for pk in names] for each in (work.opened.by(facet), work.ended.by(facet))
    )
    began, finished = [pile.by("kind") for pile in opened], [pile.by("kind") for pile in ended]
    waits = [measured(each[Kind.ESCALATION], "response").median for each in began]
    lengths = [measured(each[Kind.TICKET], "resolution").median for each in finished]
    return Card(
        f"{facet}s",
        title,
        definition,
        has_data=any(opened) or any(ended),
        shape=Shape.STACKS,
        heading=heading,
        labels=list(names.values()),
        columns=[
            piles(_("Escalations"), [each[Kind.ESCALATION] for each in began], "second"),
            piles(_("Tickets"), [each[Kind.TICKET] for each in began], "third"),
            piles(_("SLA breaches"), [each.by("sla")[Deadline.BREACHED] for each in opened], None),
            piles(_("Escalations ended"), [each[Kind.ESCALATION] for each in finished], None),
            piles(_("Tickets resolved"), [each[Kind.TICKET] for each in finished], None),
            Column(_("Median first response to an escalation"), [*map(display.duration, waits)]),
            Column(_("Median resolution of a ticket"), [*map(display.duration, lengths)]),
            Column(_("Mean rating"), [mean_rating(each) for each in ended]),
        ],
        is_wide=True,
        shows_table=True,
        filters=[f"{facet}={pk}" for pk in names],
    )

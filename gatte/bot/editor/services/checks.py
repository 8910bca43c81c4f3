"""What is wrong with a draft, and which of the engine's steps each card is."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext
from pydantic import ValidationError

from gatte.bot.editor.rules import blanks
from gatte.bot.editor.rules.tree import Part
from gatte.company import services as company
from gatte.flows.rules import stock
from gatte.flows.rules.definition import FlowDefinition
from gatte.flows.rules.problems import Problem
from gatte.flows.rules.program import Flow
from gatte.flows.services import versions


@dataclass(frozen=True)
class Checked:
    errors: list[Problem]
    warnings: list[Problem]
    # The draft, with something in each blank.
    whole: Part

    def keys(self, flow: str) -> dict[str, list[str]]:
        """By place. A booking that asks for its calendar is two steps to the engine."""
        found = defaultdict(list)
        try:
            written = stock.unworded(self.whole["flows"][flow], company.wording())
            for node in Flow(flow, FlowDefinition.model_validate(written)).nodes:
                found[node.place].append(node.key)
        except ValidationError:
            return {}
        return dict(found)


def of(document: Part) -> Checked:
    """A review stops at a blank, so it is given none: one new card hides no other's errors."""
    whole, unfinished = blanks.filled(document)
    review, places = versions.review(whole), {each.place for each in unfinished}
    errors = [
        *(each.worded(gettext(each.fault.value)) for each in unfinished),
        *(each for each in review.errors if not {each.place, f"{each.place}.value"} & places),
    ]
    return Checked(errors, list(review.warnings), whole)

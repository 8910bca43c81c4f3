"""Each supervisor's draft: changing it, undoing, catching up with others, and publishing."""

import copy
import json
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from gatte.bot.editor.models import BotDraft
from gatte.bot.editor.rules import files, merging, tree
from gatte.bot.editor.rules.tree import Part
from gatte.company import services as company
from gatte.flows.rules import stock
from gatte.flows.services import versions

MOST_UNDOS = 30
# Of a draft as JSON, and of all that Undo keeps.
MOST_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Draft:
    # The id of the version that it began from.
    base: int
    # In the words that customers read.
    document: Part
    can_undo: bool = False

    @property
    def mark(self) -> str:
        """A page sends back the one that it shows, so that it changes no draft but that."""
        return f"{self.base}-{tree.digest(self.document)}"

    @cached_property
    def original(self) -> Part:
        return versions.document(versions.with_id(self.base))

    @property
    def is_changed(self) -> bool:
        return self.document != self.original

    @property
    def is_behind(self) -> bool:
        return self.base != versions.current().version


def of(user: User) -> Draft:
    """While nothing in it is changed, a draft is whatever is published."""
    row = BotDraft.objects.filter(user=user).first()
    if row:
        worded = stock.reworded(json.loads(row.source), company.wording())
        draft = Draft(row.base, worded, bool(row.earlier))
        if draft.is_changed or not draft.is_behind:
            return draft
    bot = versions.current()
    return Draft(bot.version, versions.document(bot))


def as_seen(user: User, mark: str) -> Draft:
    """Raises Conflict if it is no longer what the page shows."""
    draft, base = of(user), mark.partition("-")[0]
    if draft.mark == mark:
        return draft
    # The page showed a version that has been replaced since. The first change is made on that one.
    if not draft.is_changed and base.isdecimal() and len(base) < 10:
        bot = versions.with_id(int(base))
        if bot and (shown := Draft(bot.version, versions.document(bot))).mark == mark:
            return shown
    raise Conflict(_("Your draft was changed in another tab. Reload this page to go on."))


@transaction.atomic
def change(user: User, mark: str | None, edit: Callable[[Part], str], *, typed_in: str = "") -> str:
    """`edit` changes the document in place, and returns a place, which is passed on.

    With no mark, it is done to the draft as it is now.
    """
    _hold(user)
    draft = of(user) if mark is None else as_seen(user, mark)
    document = copy.deepcopy(draft.document)
    try:
        place = edit(document)
    except tree.Gone:
        raise Invalid(_("That is not in the draft. Reload this page to go on.")) from None
    _store(user, draft, Draft(draft.base, document), typed_in)
    return place


@transaction.atomic
def replace(user: User, document: Part) -> None:
    """With a file's document or an old version's, to be published over the present one."""
    _hold(user)
    _store(user, of(user), Draft(versions.current().version, document))


@transaction.atomic
def undo(user: User, mark: str) -> None:
    _hold(user)
    if not as_seen(user, mark).can_undo:
        raise Invalid(_("There is nothing to undo."))
    row = BotDraft.objects.get(user=user)
    (row.base, row.source), row.typed_in = row.earlier.pop(), ""
    row.save()


@transaction.atomic
def discard(user: User, mark: str) -> None:
    _hold(user)
    _store(user, as_seen(user, mark), Draft(versions.current().version, versions.document()))


def clashes(draft: Draft) -> list[str]:
    return merging.clashes(draft.original, draft.document, versions.document())


@transaction.atomic
def catch_up(
    user: User, mark: str, version: str, kept: Collection[str], yielded: Collection[str]
) -> None:
    """Bring in what was published since. `version` is the one that the choices were made on."""
    _hold(user)
    draft, bot = as_seen(user, mark), versions.current()
    if version != str(bot.version):
        raise Conflict(_("Another version has just been published. Look at it first."))
    if not {*clashes(draft)} <= {*kept, *yielded}:
        raise Invalid(_("Choose which to keep of each part that you both changed."))
    merged = merging.merge(draft.original, draft.document, versions.document(bot), yielded)
    _store(user, draft, Draft(bot.version, merged))


@transaction.atomic
def publish(user: User, mark: str) -> int:
    """Returns the version's id."""
    _hold(user)
    draft = as_seen(user, mark)
    if not draft.is_changed:
        raise Invalid(_("The draft has no changes to publish."))
    try:
        bot = versions.publish(draft.document, user, over=draft.base)
    except versions.Replaced:
        raise Conflict(
            _("Nothing was published: there is a newer version. Bring it into your draft first.")
        ) from None
    except versions.Unfit:
        raise Invalid(
            _("Nothing was published: the draft has errors, which are marked on its cards.")
        ) from None
    BotDraft.objects.filter(user=user).delete()
    return bot.version


def _hold(user: User) -> None:
    """The user's row is the lock, since the draft may have none yet."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _store(user: User, old: Draft, new: Draft, typed_in: str = "") -> None:
    if (old.base, old.document) == (new.base, new.document):
        return
    before, source = _source(old.document), _source(new.document)
    if len(source) > max(MOST_CHARACTERS, len(before)):
        raise Invalid(_("The draft would be too large."))
    steps = (each for name in new.document["flows"] for each in tree.steps_of(new.document, name))
    if any(place.count(".") > files.DEEPEST for place, _step in steps):
        raise Invalid(_("Branches are nested too deeply."))
    row = BotDraft.objects.filter(user=user).first() or BotDraft(user=user)
    earlier: list[list[Any]] = row.earlier if old.can_undo else []
    if not (earlier and typed_in and typed_in == row.typed_in):
        earlier = [*earlier, [old.base, before]][-MOST_UNDOS:]
    while len(earlier) > 1 and sum(len(each) for _base, each in earlier) > MOST_CHARACTERS:
        del earlier[0]
    row.base, row.source, row.earlier, row.typed_in = new.base, source, earlier, typed_in
    row.updated_at = timezone.now()
    row.save()


def _source(document: Any) -> str:
    """A text that the draft leaves alone goes on following its rewording in the bot texts."""
    return json.dumps(stock.unworded(document, company.wording()))

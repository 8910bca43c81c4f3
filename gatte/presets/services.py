"""Making the bot that of a kind of firm. Only what the former kind brought is replaced."""

from django.contrib.auth.models import User
from django.db import transaction

from gatte.bot.knowledge import services as knowledge
from gatte.bot.knowledge.models import Article
from gatte.company.models import BotText, Company
from gatte.desk.models import CannedReply
from gatte.flows.rules.definition import Definition
from gatte.flows.services import versions
from gatte.presets import rules
from gatte.presets.rules import Preset
from gatte.sales.models import Calendar
from gatte.sales.services import calendars


@transaction.atomic
def choose(name: str, kind: str, user: User) -> None:
    """Raises Unfit, and changes nothing, when the firm's own flows could no longer run."""
    company = Company.objects.select_for_update(no_key=True).get()
    former, definition = company.kind or rules.RESELLER, versions.current().definition
    if kind != former:
        old, new = rules.preset(former), rules.preset(kind)
        definition = rules.merged(definition, old.definition, new.definition)
        _replace_articles(new, definition)
        _replace_canned(old, new)
        _replace_texts(old, new)
        for calendar in new.calendars:
            if not calendars.named(calendar):
                Calendar.objects.create(name=calendar)
    # A new name alone must not wait on a fault in flows that are already published.
    if kind != former or not versions.current().version:
        versions.publish(definition.as_document(), user)
    company.name, company.kind = name, kind
    company.save(update_fields=["name", "kind"])


def _replace_articles(new: Preset, definition: Definition) -> None:
    on_menu = [each.article for each in definition.menu if each.article]
    Article.objects.filter(is_sample=True).exclude(pk__in=on_menu).delete()
    titles = {title.casefold() for title in Article.objects.values_list("title", flat=True)}
    knowledge.add_samples(each for each in new.articles if each["title"].casefold() not in titles)


def _replace_canned(old: Preset, new: Preset) -> None:
    for shortcut, text in old.canned.items() - new.canned.items():
        CannedReply.objects.filter(shortcut=shortcut, text=text).delete()
    for shortcut, text in new.canned.items() - old.canned.items():
        CannedReply.objects.get_or_create(shortcut=shortcut, defaults={"text": text})


def _replace_texts(old: Preset, new: Preset) -> None:
    for key in {*old.texts, *new.texts}:
        untouched = BotText.objects.filter(key=key, text__in=["", old.texts.get(key, "")])
        untouched.update(text=new.texts.get(key, ""))

from importlib import import_module

from django.apps import apps

from gatte.bot.knowledge.models import Article
from gatte.conversations.rules.intents import Intent


def test_an_upgrade_assigns_what_each_option_was_sending(db):
    def write(topic, **more):
        return Article.objects.create(title="x", body="x", topic=topic.value, **more).pk

    write(Intent.INFO_COMPANY, position=101)
    write(Intent.INFO_COMPANY, position=1, is_published=False)
    own, plan = write(Intent.INFO_COMPANY), write(Intent.INFO_PLAN)
    import_module("gatte.migrations.0003_assign_menu").assign(apps, None)
    assigned = Article.objects.exclude(menu_option=None).values_list("menu_option", "pk")
    assert dict(assigned) == {1: own, 3: plan}

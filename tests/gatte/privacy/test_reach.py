"""Export and erasure reach what teams and channels keep about a person."""

import zipfile

from balcao.core.turns.services.messages import Draft
from gatte.desk.services import escalations
from gatte.models import Alert, Lead
from gatte.privacy.services import privacy
from tests.gatte.channels.conftest import meta
from tests.gatte.chatting import Chat
from tests.gatte.privacy.test_services import EMAIL, NAME, media, places_naming_her

__all__ = ["media", "meta"]


def test_an_ad_a_quote_and_a_mention_are_exported_and_erased(meta, agent, supervisor, media):
    first = meta.fake.text(f"aqui é a {NAME}", ad="Banho grátis")
    meta.hear(first)
    meta.say("5", quoting=first.id)
    meta.say(NAME, "Quitanda", "banho e tosa", EMAIL, "quero um atendente")
    contact = meta.contact
    meta.reply(agent, "@sonia ela quer desconto", private=True)
    other = escalations.reach(Chat("neighbour").contact)
    escalations.reply(other, agent, Draft(f"@sonia veio pela {NAME}"), private=True)

    with zipfile.ZipFile(privacy.export(contact, supervisor)) as archive:
        exported = archive.read("data.json").decode()
    for kept in (Lead.objects.get().ad["click_id"], '"quoted"', '"gatte.alert"'):
        assert kept in exported
    assert "veio pela" not in exported
    privacy.erase(contact, supervisor)

    assert places_naming_her(media) == set()
    assert Alert.objects.get().text == "@sonia veio pela [apagado]"

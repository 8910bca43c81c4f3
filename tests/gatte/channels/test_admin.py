import pytest
from django.contrib.auth.models import Permission

from gatte.channels.contract import kinds
from gatte.channels.rules.causes import Cause
from gatte.channels.services import receiving
from gatte.models import Arrival, Channel
from tests.core.console.browsing import Visitor, url
from tests.fake_meta import FakeMeta


def form_for(visitor, kind):
    return visitor.get(url(Channel, "add"), kind=kind)


def test_the_provider_is_chosen_first_and_its_form_has_only_its_fields(sonia):
    assert 'href="?kind=evolution"' in sonia.get(url(Channel, "add")).text
    meta, evolution = (form_for(sonia, kind).values.keys() for kind in ("meta", "evolution"))
    assert "base_url" in evolution - meta
    assert {"verify_token", "reopen_template"} <= meta - evolution


@pytest.mark.parametrize(("kind", "needed"), [("meta", "verify_token"), ("evolution", "base_url")])
def test_a_new_channel_needs_its_providers_settings_then_shows_its_url(
    sonia, kind, needed, elsewhere
):
    given = {name: "1" for name in kinds()[kind].settings() if name != needed}
    page = form_for(sonia, kind).submit(**given)
    assert list(page.response.context["adminform"].form.errors) == [needed]
    page = page.submit(**{needed: elsewhere})
    channel = Channel.objects.get(kind=kind)
    assert given.items() < channel.settings.items()
    assert page.response.context["webhook_url"].startswith("http://testserver/")
    assert channel.path in page.text


def test_no_page_or_export_shows_a_secret(line, sonia, make_user):
    reader = make_user("reader")
    reader.user_permissions.add(Permission.objects.get(codename="view_channel"))
    shown = [
        sonia.open(line.channel).text,
        sonia.open(line.channel).submit(pause_seconds="").text,
        Visitor(reader).open(line.channel).text,
        sonia.list(Channel).text,
        sonia.client.get(url(Channel, "csv")).getvalue().decode(),
    ]
    secrets = (line.fake.token, line.fake.secret, FakeMeta.verify_token)
    assert not [secret for secret in secrets if secret in "".join(shown)]


def test_a_blank_secret_is_kept_and_a_typed_one_replaces_it(line, sonia):
    changed = line.fake.settings(secret="second")
    sonia.open(line.channel).submit(
        name="Loja", **dict(changed.items() - line.channel.settings.items())
    )
    assert Channel.objects.values_list("name", "settings").get() == ("Loja", changed)


def test_a_stored_key_never_follows_a_new_address(evolution, sonia, elsewhere):
    page = sonia.open(evolution.channel).submit(base_url=elsewhere)
    assert "needs the API key again" in page.text
    assert Channel.objects.get().provider.base_url == evolution.fake.url
    page.submit(api_key="second")
    assert Channel.objects.get().provider.base_url == elsewhere


def test_a_failed_test_shows_its_cause_and_a_good_one_clears_it(line, sonia):
    line.fake.is_down(times=1)
    page = sonia.open(line.channel).press("test")
    assert Cause.PROVIDER_DOWN in page.text
    page = page.press("test")
    assert "Connected to" in page.text
    assert Cause.PROVIDER_DOWN not in page.text
    assert line.fake.sent == []


def test_a_body_that_failed_is_shown_and_can_be_tried_again(line, sonia, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(receiving, "apply", lambda *_: 1 / 0)
        line.receive(line.fake.text("<b>socorro</b>"))
    page = sonia.open(line.channel)
    assert "&lt;b&gt;socorro" in page.text
    page.press("retry")
    line.work()
    assert not Arrival.objects.exists()
    assert [said.text for said in line.said_by("contact")] == ["<b>socorro</b>"]


def test_deleting_a_channel_keeps_its_conversations(meta, sonia):
    meta.say("oi")
    sonia.get(url(Channel, "delete", meta.channel.pk)).submit()
    assert not Channel.objects.exists()
    assert meta.replies


def test_saving_an_old_form_keeps_a_setting_that_a_colleague_changed(meta, sonia):
    page = sonia.open(meta.channel)
    meta.configure(demo_template="lembrete")
    page.submit(ticket_template="aviso")
    provider = Channel.objects.get().provider
    assert (provider.ticket_template, provider.demo_template) == ("aviso", "lembrete")


def test_a_channel_is_found_by_its_number_and_never_by_a_secret(line, sonia):
    for term, count in ((line.fake.number, 1), (line.fake.token, 0)):
        assert (
            sonia.get(url(Channel, "changelist"), q=term).response.context["cl"].result_count
            == count
        )

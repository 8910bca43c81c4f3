import gc

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from hypothesis import settings as hypothesis_settings

from balcao.core import registry
from balcao.core.accounts.services import roles
from balcao.core.accounts.services.roles import Role
from balcao.core.api import limits
from balcao.core.inference import store
from balcao.core.jobs.services import broker
from balcao.core.llm import claude
from balcao.core.text import classifier
from gatte.models import Connection
from tests.fake_claude import FakeClaude
from tests.fake_erp import TOKEN, FakeErp
from tests.loopback import HOST
from tests.receivers import SmtpServer, WebhookReceiver

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """What is imported by now lives to the end, so the collector need not keep walking it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def fresh_limits(monkeypatch):
    """Tests reuse thread ids, so what one spends must not count against the next."""
    monkeypatch.setattr(limits, "messages_by_thread", limits.Allowance())


@pytest.fixture
def make_user(db):
    def make(name, *granted):
        user = User.objects.create_user(name, password=name, is_staff=True)
        roles.assign(user, granted)
        return user

    return make


@pytest.fixture
def agent(make_user):
    return make_user("ana", Role.AGENT)


@pytest.fixture
def other_agent(make_user):
    return make_user("bruno", Role.AGENT)


@pytest.fixture
def supervisor(make_user):
    return make_user("sonia", Role.SUPERVISOR)


@pytest.fixture
def eager_tasks(monkeypatch):
    """Celery runs each task as it is queued. Needs a transactional test, where commits happen."""
    monkeypatch.setitem(broker.app.conf, "CELERY_TASK_ALWAYS_EAGER", True)


@pytest.fixture
def smtp_server(settings):
    """Sets e-mail up. `received()` delivers what is due and returns the messages."""
    with SmtpServer() as server:
        settings.EMAIL_URL = f"smtp://{HOST}:{server.port}"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = HOST, server.port
        yield server


@pytest.fixture
def webhook_receiver(settings):
    """`subscribe(*events)` adds an endpoint; `received()` delivers and returns the bodies."""
    settings.WEBHOOK_ALLOWED_HOSTS = [HOST]
    with WebhookReceiver() as server:
        yield server


@pytest.fixture
def erp(db, settings):
    """A firm's own system on loopback, with a connection to it named "erp"."""
    settings.WEBHOOK_ALLOWED_HOSTS = [HOST]
    with FakeErp() as server:
        headers = {"Authorization": f"Bearer {TOKEN}"}
        Connection.objects.create(name="erp", base_url=server.url, headers=headers)
        yield server


@pytest.fixture
def fake_claude(settings, monkeypatch):
    """A server on loopback that the real SDK calls."""
    with FakeClaude() as server:
        settings.ANTHROPIC_API_KEY = "dummy"
        settings.ANTHROPIC_BASE_URL = server.url
        monkeypatch.setattr(claude, "breaker", claude.Breaker())
        yield server


@pytest.fixture
def real_models(settings):
    """For slow tests. The first use prepares them in the user's cache folder."""
    settings.USE_MODELS = True
    if not (store.text_folders() and store.speech_folder()):
        call_command("models")


@pytest.fixture
def untrainable(settings, tmp_path, monkeypatch):
    """Leaves a shelf of classifiers with nothing but the files that ship."""

    def strip(shelf):
        settings.CLASSIFIER_CACHE = tmp_path
        monkeypatch.setattr(shelf, "_ready", {})
        monkeypatch.setattr(classifier, "train", None)
        return shelf

    return strip


@pytest.fixture
def register(monkeypatch):
    """Adds parts to the registry for one test. One with the same name takes another's place."""
    monkeypatch.setattr(registry, "_parts", dict(registry._parts))
    return registry.add

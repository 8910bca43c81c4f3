import pytest

from balcao.core.turns.services import assistants
from tests.fake_evolution import FakeEvolution
from tests.fake_meta import FakeMeta
from tests.gatte.channels.lines import Line


@pytest.fixture
def meta(db, clock, settings):
    with FakeMeta() as fake:
        settings.META_URL = fake.url
        yield Line(fake, clock)


@pytest.fixture
def evolution(db, clock):
    with FakeEvolution() as fake:
        yield Line(fake, clock)


@pytest.fixture
def elsewhere():
    """The address of an Evolution server that no channel has yet."""
    with FakeEvolution() as fake:
        yield fake.url


@pytest.fixture(params=["meta", "evolution"])
def line(request, db):
    return request.getfixturevalue(request.param)


@pytest.fixture
def heard(monkeypatch):
    """What the bot was given to decide on, turn by turn."""
    bot, given = assistants.named("gatte"), []
    decide = bot.decide
    monkeypatch.setattr(bot, "decide", lambda incoming: given.append(incoming) or decide(incoming))
    return given

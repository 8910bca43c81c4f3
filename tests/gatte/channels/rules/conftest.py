import pytest

from gatte.channels.contract import kinds
from tests.fake_evolution import FakeEvolution
from tests.fake_meta import FakeMeta


@pytest.fixture(params=[FakeMeta, FakeEvolution], ids=["meta", "evolution"])
def fake(request):
    with request.param() as server:
        yield server


@pytest.fixture
def provider(fake, settings):
    settings.META_URL = fake.url
    return kinds()[fake.kind].of(fake.settings())


def only(kind):
    return pytest.mark.parametrize("fake", [kind], indirect=True, ids=[kind.kind])


on_meta, on_evolution = only(FakeMeta), only(FakeEvolution)

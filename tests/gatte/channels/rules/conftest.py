import pytest

from gatte.channels.evolution.provider import Evolution
from gatte.channels.meta.provider import Meta
from gatte.channels.rules.contract import Provider
from tests.fake_evolution import FakeEvolution
from tests.fake_meta import FakeMeta


@pytest.fixture(params=[FakeMeta, FakeEvolution], ids=["meta", "evolution"])
def fake(request):
    with request.param() as server:
        yield server


@pytest.fixture
def provider(fake) -> Provider:
    return {"meta": Meta, "evolution": Evolution}[fake.kind](fake.account)


def only(kind):
    return pytest.mark.parametrize("fake", [kind], indirect=True, ids=[kind.kind])


on_meta, on_evolution = only(FakeMeta), only(FakeEvolution)

"""Fixtures for the tests of console pages."""

import pytest


@pytest.fixture(autouse=True)
def english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def desk(client, agent, clock):
    """The agent's browser."""
    client.force_login(agent)
    return client

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.jobs.services import jobs
from gatte.bot.knowledge.services import sources
from tests.core.documents.samples import Site
from tests.loopback import HOST


@pytest.fixture
def site(settings):
    settings.WEBHOOK_ALLOWED_HOSTS = [HOST]
    with Site() as server:
        yield server


@pytest.fixture
def imported(db):
    """Import a file, given its name and content, or an address."""

    def run(name, content=None):
        if content is None:
            source = sources.add_address(name)
        else:
            data = content if isinstance(content, bytes) else content.encode()
            source = sources.add_file(SimpleUploadedFile(name, data))
        jobs.run(source)
        source.refresh_from_db()
        return source

    return run

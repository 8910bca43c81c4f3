import pytest

from balcao.core.tables.reading import read


@pytest.fixture(scope="session")
def table_of(tmp_path_factory):
    """Reads text or bytes from a file whose name says nothing of its format."""
    path = tmp_path_factory.mktemp("tables") / "upload"

    def table_of(content, **arguments):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, **arguments)

    return table_of

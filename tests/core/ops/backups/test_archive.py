import json
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balcao.core.ops.backups import archive
from balcao.core.ops.backups.archive import BackupError, Manifest, Table


def write(path, *, file="a/b", rows=1, **changes):
    table = Table(name="t", columns=["id"], rows=rows)
    with archive.writing(path) as writer:
        writer.add(table.member, [b"[1]\n"])
        writer.add(archive.FILES + file, [b"content"])
        writer.add(archive.SECRET_KEY, [b"key"])
        manifest = Manifest(
            format=archive.FORMAT,
            created_at=datetime(2027, 1, 1, tzinfo=UTC),
            database="sqlite",
            migrations=[],
            tables=[table],
            checksums=writer.checksums,
        )
        writer.finish(manifest.model_copy(update=changes))
    return path


def read(path):
    with archive.reading(path) as reader:
        return {name: b"".join(reader.chunks(name)) for name in reader.manifest.checksums}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "backup.zip"


def test_a_backup_is_private_and_a_failed_one_leaves_the_last_alone(path):
    before = write(path).read_bytes()
    with pytest.raises(KeyboardInterrupt), archive.writing(path):
        raise KeyboardInterrupt

    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("file", ["../x", "a/../../x", "/x", "a\\..\\x", "C:x", "a/"])
def test_a_name_that_leaves_its_folder_is_refused(path, file):
    with pytest.raises(BackupError, match="outside its folder"):
        read(write(path, file=file))


@given(st.text("./\\a:", max_size=8))
def test_an_accepted_name_resolves_inside_the_folder(name):
    root = Path("/nowhere/files")
    assert not archive.stays_inside(name) or root in (root / name).resolve().parents


def test_a_newer_format_is_refused_whatever_else_it_says(path):
    with zipfile.ZipFile(path, "w") as newer:
        newer.writestr(archive.MANIFEST, json.dumps({"format": archive.FORMAT + 1}))
    with pytest.raises(BackupError, match="newer release"):
        read(path)


def test_counts_and_checksums_must_match(path):
    with pytest.raises(BackupError, match="1 rows, not 2"):
        read(write(path, rows=2))
    with pytest.raises(BackupError, match="checksum"):
        read(write(path, checksums=dict.fromkeys(read(write(path)), "0")))
    with pytest.raises(BackupError, match="members"):
        read(write(path, checksums={}))


def test_no_damaged_byte_or_cut_changes_what_is_read(path):
    whole, expected = write(path).read_bytes(), read(path)
    for at in range(0, len(whole), 3):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            try:
                found = read(path)
            except BackupError:
                continue
            assert found == expected

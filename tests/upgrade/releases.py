"""The released commits, and their code. A new release is one more entry."""

import io
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

from tests.running import ROOT


@dataclass(frozen=True)
class Release:
    commit: str
    # The script in records/ that fills an installation. Releases share one while it runs on them.
    records: str

    def __str__(self):
        return self.commit[:7]

    @property
    def script(self):
        return Path(__file__).parent / "records" / self.records

    def export(self, folder):
        archive = subprocess.run(["git", "-C", ROOT, "archive", self.commit], capture_output=True)
        assert archive.returncode == 0, f"The clone needs its history: {archive.stderr.decode()}"
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")


RELEASES = [Release("a87cd3f591be2e99f2e69ea569047b70c251b062", "a87cd3f.py")]

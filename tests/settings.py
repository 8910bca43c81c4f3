"""The product's settings, cut off from the developer's data, keys and `.env`."""

import os
import tempfile
from pathlib import Path

for name in list(os.environ):
    if name.startswith(("ANTHROPIC_", "BALCAO_")) or name in {"DATABASE_URL", "CELERY_BROKER_URL"}:
        del os.environ[name]

_folder = tempfile.TemporaryDirectory(prefix="balcao-tests-")
os.environ["BALCAO_DATA_DIR"] = _folder.name
os.environ["EMAIL_URL"] = ""
# Slow tests turn them on, and keep them in the user's cache folder.
os.environ["BALCAO_MODELS"] = "off"
os.environ["BALCAO_ENV_FILE"] = os.devnull
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from balcao.settings import *  # noqa: E402, F403
from balcao.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, as in the product: threads cannot share SQLite's in-memory database properly.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(_folder.name) / "test.sqlite3")}
    # No test cuts the power, and waiting for the disk would be a good part of the run.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

# Saving a channel tests it. A test that gives it no stand-in must call nobody.
META_URL = "nowhere"

# Training takes seconds, so its result outlives the run.
CLASSIFIER_CACHE = Path(__file__).resolve().parent.parent / ".pytest_cache" / "classifier"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

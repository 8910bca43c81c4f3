import pytest
from django.utils import translation

from tests.core.inference import tiny


@pytest.fixture
def originals(settings, tmp_path):
    """The settings name tiny models in this folder, which are not prepared yet."""
    settings.USE_MODELS, settings.MODELS_DIR = True, tmp_path / "models"
    for name, value in tiny.write_all(tmp_path).items():
        setattr(settings, name, value)
    with translation.override("en"):
        yield tmp_path

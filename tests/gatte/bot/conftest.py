from functools import cache

import numpy as np
import pytest

from balcao.core.inference import encoders
from gatte.bot.reading import classifiers

_embed = encoders.embed
# The samples are stored again for every test, and the model gives them the same vectors.
_vector = cache(lambda text: _embed([text])[0])


@pytest.fixture(params=["words", pytest.param("meaning", marks=pytest.mark.slow)])
def either_way(request, monkeypatch):
    """Runs a test by words alone and, among the slow tests, with the models too."""
    if request.param == "meaning":
        request.getfixturevalue("real_models")
        classifiers.warm_up()
        monkeypatch.setattr(encoders, "embed", lambda texts: np.array([*map(_vector, texts)]))

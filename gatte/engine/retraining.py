"""Learning from taught examples in the background, so that no turn waits for training.

The model stays in memory: its vocabulary holds contacts' words, which erasure must not leave
behind in a file.
"""

import logging
import threading
from collections.abc import Callable

from balcao.core.rules.classifier import Classifier, train
from gatte.rules import concepts, understanding

logger = logging.getLogger(__name__)

# One company's example counts for more than one of the thousands that ship.
WEIGHT = 3

Examples = tuple[tuple[str, str], ...]


def train_with(taught: Examples) -> Classifier:
    return train([*understanding.starter_examples(), *taught * WEIGHT], concepts.read)


class Retrainer:
    def __init__(self, learn: Callable[[Examples], Classifier] = train_with) -> None:
        self._learn = learn
        self._lock = threading.Lock()
        self._wanted: Examples = ()
        self._learnt: Examples = ()
        self._model: Classifier | None = None
        self.thread: threading.Thread | None = None

    def model(self, taught: Examples) -> Classifier | None:
        """The newest model that holds nothing but these examples. Never waits for one."""
        with self._lock:
            if taught != self._wanted:
                self._wanted = taught
                if not set(self._learnt) <= set(taught):
                    self._learnt, self._model = (), None
                if taught and self.thread is None:
                    self.thread = threading.Thread(target=self._run, name="retrain", daemon=True)
                    self.thread.start()
            return self._model

    def _run(self) -> None:
        tried: Examples = ()
        while taught := self._next(tried):
            tried = taught
            try:
                model = self._learn(taught)
            except Exception:
                logger.exception("Could not retrain; taught examples still match by their wording")
                continue
            with self._lock:
                if set(taught) <= set(self._wanted):
                    self._learnt, self._model = taught, model

    def _next(self, tried: Examples) -> Examples:
        """Examples taught during one training share the next."""
        with self._lock:
            if self._wanted and self._wanted is not tried:
                return self._wanted
            self.thread = None
            return ()


retrainer = Retrainer()

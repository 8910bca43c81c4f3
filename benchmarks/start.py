"""How long a first `up` takes to be ready: the released commit and this one, in turn."""

import compileall
import json
import statistics
import tempfile
import time
from pathlib import Path

from tests.running import ROOT, Product
from tests.upgrade.releases import RELEASES

ROUNDS = 3
PACKAGES = ("balcao", "gatte", "consultor", "pachai")


def seconds_to_answer(code: Path) -> float:
    """From an empty data folder to the reply to a first message."""
    product = Product(PYTHONPATH=code, running=False)
    product.script = code / "manage.py"
    with product:
        (product.data / "cache").unlink()
        began = time.monotonic()
        product.start()
        product.say("first", "quanto custa o plano?")
        return time.monotonic() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as released:
        RELEASES[-1].export(released)
        sides = {"released": Path(released), "this": ROOT}
        for code in sides.values():
            for package in PACKAGES:
                compileall.compile_dir(code / package, quiet=1)
        rounds = [
            {name: seconds_to_answer(code) for name, code in sides.items()} for _ in range(ROUNDS)
        ]
    print(json.dumps({n: round(statistics.median(each[n] for each in rounds), 2) for n in sides}))


if __name__ == "__main__":
    main()

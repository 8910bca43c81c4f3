"""`models`, and `up` and `prepare` as they fetch, against a hub on loopback."""

import os
from pathlib import Path

import pytest

from tests.core.inference import tiny
from tests.running import PATIENCE, Product, eventually

pytestmark = pytest.mark.slow

STATUS = (
    "from balcao.core.inference import encoders, store; print(store.status().mode, encoders.tag())"
)


@pytest.fixture
def hub(tmp_path):
    with tiny.Hub(tmp_path) as server:
        yield server


def status(product):
    return product.manage("shell", "--no-imports", "-c", STATUS).stdout.split()


def children(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(pid) for each in lists for pid in each.read_text().split()]


def has_ended(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


def test_models_shows_progress_needs_no_database_and_keeps_no_original(hub, tmp_path):
    no_database = f"postgres:///none?host={tmp_path}"
    with Product(running=False, DATABASE_URL=no_database, **hub.environment) as product:
        done = product.manage("models")

    assert "100%" in done.stderr
    assert "The models are ready" in done.stdout
    assert hub.downloads == ["embedder", "reranker", "whisper"]
    assert not list((tmp_path / "models").rglob("*.safetensors"))
    assert not list((tmp_path / "home").rglob("*.safetensors"))


def test_two_runs_at_once_download_each_model_once(hub):
    hub.flowing.clear()
    with Product(running=False, **hub.environment) as product:
        log = product.folder / "models.log"
        runs = [product.spawn(product.script, "models", log=log) for _ in range(2)]
        eventually(lambda: "Waiting for another process" in log.read_text())
        hub.flowing.set()

        assert [run.wait(PATIENCE) for run in runs] == [0, 0]
    assert hub.downloads == ["embedder", "reranker", "whisper"]


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("BALCAO_MODELS", "off", "BALCAO_MODELS is off"),
        ("BALCAO_EMBEDDING_MODEL", "tiny/absent", "tiny/absent is neither a folder nor"),
        ("BALCAO_EMBEDDING_MODEL", "not a/name/at all", "is neither a folder nor"),
        ("BALCAO_EMBEDDING_MODEL", "tiny/whisper", "model_type = whisper"),
    ],
)
def test_models_fails_with_the_cause(hub, setting, value, cause):
    with Product(running=False, **hub.environment | {setting: value}) as product:
        refused = product.manage("models", check=False)

    assert refused.returncode == 1
    assert cause in refused.stderr
    assert "Traceback" not in refused.stderr
    assert hub.downloads in ([], ["whisper"])


def test_up_answers_while_it_fetches_and_survives_being_killed(hub):
    hub.flowing.clear()
    with Product(**hub.environment) as product:
        assert "Models:   fetching in the background" in product.output
        assert product.say("ana", "oi")["state"] == "STATE_MENU"
        eventually(lambda: hub.downloads)
        assert status(product) == ["fetching", "None"]
        [child] = children(product.process)
        assert os.getpriority(os.PRIO_PROCESS, child) >= 10

        product.kill()
        eventually(lambda: has_ended(child))
        assert status(product) == ["unavailable", "None"]

        hub.flowing.set()
        product.start()
        eventually(lambda: "Models: all are ready" in product.output)
        assert "now reads by meaning" in product.output
        assert status(product) == ["ready", f"tiny/embedder@{tiny.COMMIT[:12]}"]

        hub.is_down = True
        product.restart()
        assert "Models:   ready" in product.output
        assert "ctranslate2" in Path(f"/proc/{product.process.pid}/maps").read_text()
        assert product.stop() == 0


def test_with_no_network_up_answers_says_why_and_tries_again(hub):
    hub.is_down = True
    with Product(**hub.environment) as product:
        eventually(lambda: "tiny/embedder could not be downloaded" in product.output)
        assert product.say("ana", "oi")["state"] == "STATE_MENU"

        hub.is_down = False
        eventually(lambda: "Models: all are ready" in product.output)
        assert "Traceback" not in product.output


def test_up_says_when_its_child_is_killed_and_takes_up_models_fetched_by_hand(hub):
    hub.flowing.clear()
    with Product(**hub.environment) as product:
        eventually(lambda: hub.downloads)
        os.kill(*children(product.process), 9)
        eventually(lambda: "stopped with code -9" in product.output)

        hub.flowing.set()
        product.manage("models")
        eventually(lambda: "Models: all are ready" in product.output)


def test_with_no_network_prepare_says_why_and_succeeds(hub):
    hub.is_down = True
    with Product(running=False, **hub.environment) as product:
        done = product.manage("prepare")

    assert "could not be downloaded" in done.stderr
    assert "are ready" in done.stdout

"""The last commit, installed as a user installs it, away from the checkout."""

import re
import subprocess
import sys
import zipfile

import pytest

from tests.running import ROOT, Product

pytestmark = pytest.mark.slow

PACKAGED = ("balcao", "gatte", "consultor", "pachai", "templates")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT.anchor)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The `bin` folder of a new virtual environment."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel(clone, programs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(programs / "pip", "wheel", "--no-deps", "--wheel-dir", folder, clone)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_product_and_no_other(clone, wheel):
    tracked = run("git", "-C", clone, "ls-files", "-z", *PACKAGED).split("\0")[:-1]
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}

    assert held == {re.sub("^templates/", "balcao/templates/", name) for name in tracked}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_balcao_serves_the_console_and_answers(source, clone, wheel, programs):
    run(programs / "pip", "uninstall", "--yes", "balcao")
    wanted = wheel if source == "wheel" else f"git+{clone.as_uri()}"
    run(programs / "pip", "install", "--no-compile", "-c", clone / "requirements.txt", wanted)
    assert "torch" not in run(programs / "pip", "list").split()
    product = Product(running=False, PYTHONPATH="", DATABASE_URL="")
    product.python, product.script = programs / "python", programs / "balcao"

    with product:
        # The installed examples must train a classifier of their own.
        (product.data / "cache").unlink()
        product.start()
        pages = {
            language: product.request("GET", "/admin/login/", headers={"Accept-Language": language})
            for language in ("pt-BR", "en")
        }
        assert "Senha" in pages["pt-BR"].text
        # Only our own catalogue translates Unfold's greeting.
        assert "Welcome back" in pages["en"].text
        assert "Welcome back" not in pages["pt-BR"].text
        assets = set(re.findall(r'"(/static/[^"]+\.(?:css|js))"', pages["en"].text))
        assert any(re.fullmatch(r"/static/console/.*\.css", asset) for asset in assets)
        assert {product.get(asset).status for asset in assets} == {200}

        assert product.finished(product.send("someone", "oi").json)["state"] == "STATE_MENU"
        assert product.say("someone", "preciso abrir um chamado")["intent"] == "INTENT_OPEN_TICKET"
        assert product.manage("doctor").returncode == 0
        assert product.stop() == 0

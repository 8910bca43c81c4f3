"""A Rasa assistant with gatte's examples, menu, articles and ticket form."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from gatte.bot.reading import corpus
from gatte.bot.reading.acts import Act
from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import Intent

VERSION = "3.6.21"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "balcao"
ENVIRONMENT = {"RASA_TELEMETRY_ENABLED": "false", "TF_CPP_MIN_LOG_LEVEL": "2"}

# Rasa's default pipeline. Fewer epochs shorten the training, and leave the model's size alone.
PIPELINE = [
    {"name": "WhitespaceTokenizer"},
    {"name": "RegexFeaturizer"},
    {"name": "LexicalSyntacticFeaturizer"},
    {"name": "CountVectorsFeaturizer"},
    {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
    {"name": "DIETClassifier", "epochs": 20, "constrain_similarities": True, "random_seed": 1},
    {"name": "EntitySynonymMapper"},
    {"name": "ResponseSelector", "epochs": 20, "constrain_similarities": True},
    {"name": "FallbackClassifier", "threshold": 0.3, "ambiguity_threshold": 0.1},
]
# Rules say all that this dialogue needs. The default's neural policies would only slow Rasa.
POLICIES = [{"name": "RulePolicy"}]
QUESTIONS = {
    "name": Text.ASK_NAME,
    "email": Text.ASK_EMAIL,
    "description": Text.ASK_DESCRIPTION,
    "priority": Text.ASK_PRIORITY,
}
FORM = "ticket_form"
FALLBACK = "nlu_fallback"


def program() -> Path:
    """The `rasa` command, installed on first use."""
    venv = Path(os.environ.get("RASA_VENV") or CACHE / "rasa-venv").expanduser().resolve()
    command = venv / "bin" / "rasa"
    if not command.exists():
        print(f"Installing Rasa {VERSION} into {venv}. This takes some minutes, once.", flush=True)
        subprocess.run([_python_310(), "-m", "venv", venv], check=True)
        subprocess.run([venv / "bin" / "pip", "install", "-q", f"rasa=={VERSION}"], check=True)
    return command


def model(environment: dict[str, str]) -> Path:
    """The trained model, which is kept until the examples or the configuration change."""
    sources = {
        name: yaml.safe_dump(content, allow_unicode=True, sort_keys=False)
        for name, content in _project().items()
    }
    digest = hashlib.sha256(repr((VERSION, sources)).encode()).hexdigest()[:16]
    folder = CACHE / f"rasa-{digest}"
    trained = folder / "models" / "bot.tar.gz"
    if not trained.exists():
        (folder / "data").mkdir(parents=True, exist_ok=True)
        for name, source in sources.items():
            (folder / name).write_text(source, "utf-8")
        command = ["nice", program(), "train", "--fixed-model-name", "bot"]
        print(f"Training Rasa in {folder}. This takes some minutes, once.", flush=True)
        subprocess.run(command, cwd=folder, env=environment | ENVIRONMENT, check=True)
    return trained


def _python_310() -> str:
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    under_pyenv = sorted(pyenv.glob("versions/3.10*/bin/python"))
    candidates = [os.environ.get("RASA_PYTHON"), "python3.10", *map(str, under_pyenv)]
    check = "import sys; sys.exit(sys.version_info[:2] != (3, 10))"
    for name in candidates:
        # A pyenv shim is on PATH even while its version is not selected.
        found = name and shutil.which(name)
        if found and subprocess.run([found, "-c", check], capture_output=True).returncode == 0:
            return found
    sys.exit("Rasa needs Python 3.10. Install it, or name it: RASA_PYTHON=/path/to/python")


def _project() -> dict[str, dict[str, Any]]:
    examples = defaultdict(list)
    for text, act in corpus.acts():
        intent = Act(act).intent.value
        examples[intent].append(text)
    answers = _answers()
    responses = {f"utter_{intent}": text for intent, text in answers.items()}
    responses |= {f"utter_ask_{slot}": text.value for slot, text in QUESTIONS.items()}
    responses["utter_opened"] = "Chamado aberto! Aviso por aqui quando houver novidade."
    nlu = [
        {"intent": intent, "examples": "".join(f"- {text}\n" for text in texts)}
        for intent, texts in examples.items()
    ]
    return {
        "config.yml": {
            "recipe": "default.v1",
            "assistant_id": "benchmark",
            "language": "pt",
            "pipeline": PIPELINE,
            "policies": POLICIES,
        },
        "credentials.yml": {"rest": None},
        "domain.yml": {
            "version": "3.1",
            "intents": list(examples),
            "slots": {slot: _slot(slot) for slot in QUESTIONS},
            "forms": {FORM: {"required_slots": list(QUESTIONS)}},
            "responses": {name: [{"text": text}] for name, text in responses.items()},
        },
        "data/nlu.yml": {"version": "3.1", "nlu": nlu},
        "data/rules.yml": {"version": "3.1", "rules": _rules(list(answers))},
    }


def _answers() -> dict[str, str]:
    """A reply for each intent but the one that starts the form."""
    starter = tomllib.loads((files("gatte") / "starter" / "articles.toml").read_text("utf-8"))
    written = {Intent[each["topic"]]: each["body"] for each in reversed(starter["article"])}
    written[Intent.MENU_OPEN] = Text.MENU.value
    answers = {
        intent.value: written.get(intent, Text.SMALLTALK.value).replace("{company}", "GATTE")
        for intent in Intent
        if intent is not Intent.OPEN_TICKET
    }
    return answers | {FALLBACK: Text.SMALLTALK.value}


def _slot(name: str) -> dict[str, Any]:
    asked = {"active_loop": FORM, "requested_slot": name}
    mapping = {"type": "from_text", "conditions": [asked]}
    return {"type": "text", "influence_conversation": False, "mappings": [mapping]}


def _rules(answered: list[str]) -> list[dict[str, Any]]:
    start = [{"intent": Intent.OPEN_TICKET.value}, {"action": FORM}, {"active_loop": FORM}]
    finish = [
        {"action": FORM},
        {"active_loop": None},
        {"slot_was_set": [{"requested_slot": None}]},
        {"action": "utter_opened"},
    ]
    return [
        *(
            {"rule": intent, "steps": [{"intent": intent}, {"action": f"utter_{intent}"}]}
            for intent in answered
        ),
        {"rule": "start the form", "steps": start},
        {"rule": "finish the form", "condition": [{"active_loop": FORM}], "steps": finish},
    ]

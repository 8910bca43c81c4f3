"""Briefs over the starter content, with no database."""

import tomllib
from dataclasses import replace
from datetime import date
from importlib.resources import files

from consultor.rules import catalog, listening
from consultor.rules.brief import Brief, Item, Source, Status

TODAY = date(2027, 3, 8)  # A Monday.
_FOLDER = files("consultor") / "starter"
ADAPTERS = {
    file.name.removesuffix(".toml"): catalog.Adapter(**tomllib.loads(file.read_text("utf-8")))
    for file in (_FOLDER / "sectors").iterdir()
}
PLAYBOOKS = [
    catalog.Playbook(**raw)
    for raw in tomllib.loads((_FOLDER / "playbooks.toml").read_text("utf-8"))["playbook"]
]


def blank(sector=catalog.GENERIC, **details):
    adapter = catalog.with_generic(ADAPTERS[sector], ADAPTERS[catalog.GENERIC])
    return Brief(TODAY, adapter, PLAYBOOKS, **details)


def hear(text, brief=None, files=()):
    return listening.hear(text, brief or blank(), list(ADAPTERS.values()), files)


def learn(text, brief=None):
    return hear(text, brief).learned


def hearing(brief, text):
    """The brief as a planner gets it."""
    return brief.knowing(learn(text, brief), brief.adapter)


def told(sector, *texts, **details):
    """The brief once these messages are saved."""
    brief = blank(sector, **details)
    for text in texts:
        brief = hearing(brief, text)
        saved = [replace(item, id=number) for number, item in enumerate(brief.evidence, 1)]
        brief = replace(brief, evidence=saved)
    return brief


def suspecting(brief, *hypotheses, status=Status.NEEDS_VALIDATION):
    """Each hypothesis is a typical cause or plain text."""
    added = [
        Item(
            len(brief.evidence) + number,
            Source.HYPOTHESIS,
            status,
            getattr(each, "statement", each),
            domain=getattr(each, "domain", None),
        )
        for number, each in enumerate(hypotheses, 1)
    ]
    return replace(brief, evidence=[*brief.evidence, *added])

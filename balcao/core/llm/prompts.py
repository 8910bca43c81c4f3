"""Prompts are files, in each app's `prompts` folder."""

from functools import cache
from importlib.resources import files


@cache
def read(app: str, name: str) -> str:
    return (files(app) / "prompts" / f"{name}.md").read_text("utf-8")

"""Keeps the pt-BR catalogue in step with the code.

`makemessages` will not do: it writes dates, cannot check without writing, and does not read
Unfold, which has no pt-BR of its own.
"""

import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.apps import apps
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation.template import templatize

CATALOGUE = Path("pt_BR/LC_MESSAGES/django.po")
# Django's catalogues that already translate much of what Unfold says.
INHERITED = ("conf", "contrib/admin", "contrib/auth")
KEYWORDS = (
    "gettext_lazy",
    "gettext_noop",
    "ngettext_lazy:1,2",
    "pgettext:1c,2",
    "pgettext_lazy:1c,2",
    "npgettext:1c,2,3",
    "npgettext_lazy:1c,2,3",
)
TIDY = ("--no-location", "--no-wrap")


class Command(BaseCommand):
    help = "Refresh and compile the pt-BR catalogue."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check",
            action="store_true",
            help="Only fail if a string is missing, untranslated, fuzzy or not compiled.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if shutil.which("xgettext") is None:
            raise CommandError("This command needs GNU gettext. Install it and try again.")
        catalogue = Path(settings.LOCALE_PATHS[0]) / CATALOGUE
        with TemporaryDirectory() as folder:
            template = extract(own_sources(), unfold_sources(), Path(folder))
            if options["check"]:
                check(catalogue, template)
                self.stdout.write("The catalogue is complete and compiled.")
            elif waiting := refresh(catalogue, template):
                self.stdout.write(f"Translate these in {catalogue}, and run this again:")
                self.stdout.write("\n".join(waiting))
            else:
                self.stdout.write("The catalogue is complete and compiled.")


def own_sources() -> Iterator[Path]:
    package: Path = settings.PACKAGE_DIR
    beside = [Path(app.path) for app in apps.get_app_configs()]
    folders = [package, *(path for path in beside if path.parent == package.parent)]
    templates: Any = settings.TEMPLATES[0]["DIRS"]
    for folder in (*folders, *templates):
        yield from (path for path in _sources(folder) if "migrations" not in path.parts)


def unfold_sources() -> Iterator[Path]:
    for app in apps.get_app_configs():
        if app.name.partition(".")[0] == "unfold":
            # Its contrib packages count only when they are installed as apps.
            root = Path(app.path)
            yield from (path for path in _sources(root) if root / "contrib" not in path.parents)


def extract(own: Iterable[Path], borrowed: Iterable[Path], folder: Path) -> Path:
    """A template with all our strings, and the borrowed ones that Django does not translate."""
    inherited, template = folder / "inherited.po", folder / "django.pot"
    theirs = [Path(django.__file__).parent / part / "locale" / CATALOGUE for part in INHERITED]
    _run("msgcat", "--use-first", "-o", inherited, *theirs)
    _run("msgattrib", "--translated", "--no-fuzzy", "--no-obsolete", "-o", inherited, inherited)
    parts = (
        _scan(own, folder / "own"),
        _scan(borrowed, folder / "borrowed", f"--exclude-file={inherited}"),
    )
    joined = _run("msgcat", "--use-first", "--force-po", *TIDY, *parts)
    template.write_text(re.sub(r'"POT-Creation-Date:.*\n', "", joined), "utf-8")
    return template


def refresh(catalogue: Path, template: Path) -> list[str]:
    """Add new strings, drop unused ones and compile. Returns those that await a translation."""
    merged = template.with_name("merged.po")
    _run("msgmerge", "--quiet", "--no-fuzzy-matching", "-o", merged, catalogue, template)
    _run("msgattrib", "--no-obsolete", "--sort-output", *TIDY, "-o", catalogue, merged)
    _run("msgfmt", "--check-format", "-o", catalogue.with_suffix(".mo"), catalogue)
    return _unfinished(catalogue)


def check(catalogue: Path, template: Path) -> None:
    merged, compiled = template.with_name("merged.po"), template.with_name("django.mo")
    _run("msgmerge", "--quiet", "--no-fuzzy-matching", "-o", merged, catalogue, template)
    if unfinished := _unfinished(merged):
        advice = "Run `manage.py catalogue`, translate these, and run it again:"
        raise CommandError("\n".join([advice, *unfinished]))
    _run("msgfmt", "--check-format", "-o", compiled, catalogue)
    stored = catalogue.with_suffix(".mo")
    # Compared as text, since gettext's versions may lay the same strings out differently.
    if not stored.exists() or _run("msgunfmt", stored) != _run("msgunfmt", compiled):
        raise CommandError("The compiled catalogue is out of date. Run `manage.py catalogue`.")


def _sources(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in {".py", ".html"})


def _scan(sources: Iterable[Path], folder: Path, *options: str) -> Path:
    folder.mkdir()
    names = []
    for number, source in enumerate(sources):
        if source.suffix == ".html":
            code = templatize(source.read_text("utf-8"), origin=str(source))
            source = folder / f"{number}.py"
            source.write_text(code, "utf-8")
        names.append(str(source))
    listing, found = folder / "sources.txt", folder / "found.pot"
    listing.write_text("\n".join(names), "utf-8")
    keywords = (f"--keyword={keyword}" for keyword in KEYWORDS)
    reading = ("--language=Python", "--from-code=UTF-8", f"--files-from={listing}", *keywords)
    text = _run("xgettext", *reading, *options, "--force-po", "--output=-")
    found.write_text(text.replace("charset=CHARSET", "charset=UTF-8"), "utf-8")
    return found


def _unfinished(catalogue: Path) -> list[str]:
    entries = "".join(
        _run("msgattrib", kind, "--no-obsolete", *TIDY, catalogue)
        for kind in ("--untranslated", "--only-fuzzy")
    )
    ids = re.findall(r'^msgid (".*"(?:\n".*")*)', entries, re.MULTILINE)
    return [each for each in ids if each != '""']  # The empty one is the header.


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise CommandError(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout

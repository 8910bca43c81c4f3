import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from pydantic import ValidationError

from balcao.core.inference import encoders
from balcao.core.models import ClaudeCall
from balcao.core.ops.embedded import setup
from gatte.bot.services import rehearsal
from gatte.bot.teaching.rules import trials
from gatte.bot.teaching.rules.trials import Grade, QuestionSet, Trial
from gatte.models import Article

# Names the data folder that the command made for itself, in the process that uses it.
SCRATCH = "BALCAO_SCRATCH_DIR"
TOTALS = {
    "right_at_once": "The right article at once",
    "within_one_tap": "The right article within one tap",
    "wrong": "A wrong article, a form or a person",
    "off_topic_acted_on": "Off-topic messages acted on",
}


class Command(BaseCommand):
    help = "Score questions against articles, in a scratch database. With a key, Claude reads them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="JSON with articles, questions and off_topic")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        given = _read(file)
        if os.environ.get(SCRATCH) != str(settings.DATA_DIR):
            _run_in_scratch([str(file), *(["--json"] if options["json"] else [])])
            return
        call_command("migrate", interactive=False, verbosity=0)
        setup.load_engines()
        report = score(given)
        self.stdout.write(
            json.dumps(report, ensure_ascii=False, indent=2) if options["json"] else _plain(report)
        )


def score(given: QuestionSet) -> dict[str, Any]:
    """Store the articles, and try each message as a stranger's."""
    stored = Article.objects.bulk_create(
        Article(title=each.title, body=each.body, questions="\n".join(each.questions))
        for each in given.articles
    )
    ids = {each.name: row.pk for each, row in zip(given.articles, stored, strict=True)}
    names = {pk: name for name, pk in ids.items()}
    asked = [rehearsal.trial(each.text) for each in given.questions]
    grades = [trials.grade(t, ids[q.article]) for t, q in zip(asked, given.questions, strict=True)]
    off_topic = [rehearsal.trial(text) for text in given.off_topic]

    def row(trial: Trial) -> dict[str, Any]:
        return {
            "text": trial.question,
            "result": trial.result,
            "articles": [names.get(hit.key, hit.title) for hit in trial.outcome.articles],
            "suggestions": [names.get(hit.key, hit.title) for hit in trial.outcome.suggestions],
            "engine": "claude" if trial.by_claude else "local",
        }

    failed = ClaudeCall.objects.exclude(outcome=ClaudeCall.Outcome.OK)
    return {
        "search": "meaning" if encoders.tag() else "words",
        "by_claude": sum(each.by_claude for each in (*asked, *off_topic)),
        "claude_failures": sorted({f"{call.outcome} {call.error}".strip() for call in failed}),
        "totals": trials.shares(grades, off_topic),
        "questions": [
            {**row(trial), "expected": question.article, "grade": grade}
            for trial, question, grade in zip(asked, given.questions, grades, strict=True)
        ],
        "off_topic": [row(trial) for trial in off_topic],
    }


def _read(file: Path) -> QuestionSet:
    try:
        return QuestionSet.model_validate(json.loads(file.read_bytes()))
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its content"
        raise CommandError(f"{file} is no set of questions. In {place}: {first['msg']}.") from None
    except ValueError as error:
        raise CommandError(f"{file} is not JSON: {error}.") from None


def _run_in_scratch(arguments: list[str]) -> None:
    """The database is chosen as a process starts, so another process gets the scratch one."""
    with tempfile.TemporaryDirectory(prefix="balcao-") as made:
        folder = Path(made).resolve()
        settings.CLASSIFIER_CACHE.mkdir(parents=True, exist_ok=True)
        (folder / settings.CLASSIFIER_CACHE.name).symlink_to(settings.CLASSIFIER_CACHE)
        scratch = {SCRATCH: str(folder), "BALCAO_DATA_DIR": str(folder), "DATABASE_URL": ""}
        scratch |= {"CELERY_BROKER_URL": "", "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-m", "django", "evaluate", *arguments]
        if code := subprocess.run(command, env={**os.environ, **scratch}, check=False).returncode:
            raise SystemExit(code)


def _plain(report: dict[str, Any]) -> str:
    lines = []
    for row in (*report["questions"], *report["off_topic"]):
        got = ", ".join(row["articles"] or row["suggestions"])
        is_right = row.get("grade", Grade.AT_ONCE) == Grade.AT_ONCE
        line = (
            f"{row.get('grade', 'off_topic'):<10} {row['text']} -> {row['result']} {got}".rstrip()
        )
        lines.append(line if is_right else f"{line} (expected {row['expected']})")
    sizes = f"{len(report['questions'])} questions, {len(report['off_topic'])} off-topic messages"
    lines += ["", f"{sizes}. Searched by {report['search']}; Claude took {report['by_claude']}."]
    lines += [f"A call to Claude failed: {cause}" for cause in report["claude_failures"]]
    lines += [f"{report['totals'][name]:>6.1%}  {label}" for name, label in TOTALS.items()]
    return "\n".join(lines)

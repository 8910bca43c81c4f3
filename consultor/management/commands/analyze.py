from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Limits, Options, Unreadable
from consultor.rules import mappings
from consultor.rules.analyses import catalog, layouts, plain, proposals, running
from consultor.rules.analyses.spec import Needs, Request, Result


class Command(BaseCommand):
    help = "Run one analysis on a spreadsheet or on a few numbers, with no server or database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="CSV, TSV, XLSX, XLS, ODS, OFX, or NF-e as XML or ZIP.",
        )
        parser.add_argument("--method", required=True, help=", ".join(catalog.METHODS))
        for name, form, text in (
            ("column", "ROLE=HEADER", "A role's column, or arithmetic over columns."),
            ("param", "NAME=VALUE", "A parameter of the method."),
            ("where", "HEADER=VALUE", "Keep these rows only. Also !=, >, <, >= and <=."),
            ("convention", "HEADER=pt-BR|en-US", "How a column writes numbers or dates."),
        ):
            parser.add_argument(f"--{name}", action="extend", nargs="+", metavar=form, help=text)
        parser.add_argument("--sheet", default="", help="The sheet of a workbook.")
        parser.add_argument("--json", action="store_true", help="Print the result as JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        request = Request(
            options["method"],
            _pairs(options["column"], "--column PAPEL=COLUNA"),
            _pairs(options["param"], "--param NOME=VALOR"),
            options["where"] or (),
        )
        conventions = _pairs(options["convention"], "--convention COLUNA=pt-BR")
        try:
            result = _analyze(
                request, options["file"], Options(options["sheet"], conventions, long_form=True)
            )
        except (Needs, Unreadable) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(
            result.model_dump_json(indent=2) if options["json"] else plain.render(result)
        )


def _pairs(items: list[str] | None, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for item in items or ():
        name, sign, value = (part.strip() for part in item.partition("="))
        if not (name and sign and value):
            raise CommandError(f"Não entendi “{item}”. Use {form}.")
        if name in pairs:
            raise CommandError(f"“{name}” foi informado duas vezes.")
        pairs[name] = value
    return pairs


def _analyze(request: Request, path: Path | None, options: Options) -> Result:
    today = timezone.localdate()
    if path is None:
        return running.run(request, None, today)
    limits = Limits(settings.MAX_UPLOAD_BYTES, settings.MAX_UPLOAD_ROWS)
    table = layouts.table_for(Stored(path, path.name, limits, options), request)
    if "side" not in request.params:
        request = mappings.titled(request, path.name)
    if request.columns:
        return running.run(request, table, today)
    request = proposals.completed(request, table, today)
    result = running.run(request, table, today)
    chosen = "; ".join(f"{role}={header}" for role, header in request.columns.items())
    result.assumptions.insert(0, f"Colunas escolhidas pelos cabeçalhos: {chosen}.")
    return result

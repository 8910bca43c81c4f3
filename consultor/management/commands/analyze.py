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
from consultor.rules.queries import reading
from consultor.rules.queries import running as querying


class Command(BaseCommand):
    help = "Run one analysis, or answer one question on a spreadsheet, with no server or database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="CSV, TSV, XLSX, XLS, ODS, OFX, or NF-e as XML or ZIP.",
        )
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--method", help=", ".join(catalog.METHODS))
        what.add_argument("--ask", metavar="QUESTION", help="A question on the file, in words.")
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
            options["method"] or "",
            _pairs(options["column"], "--column PAPEL=COLUNA"),
            _pairs(options["param"], "--param NOME=VALOR"),
            options["where"] or (),
        )
        conventions = _pairs(options["convention"], "--convention COLUNA=pt-BR")
        how = Options(options["sheet"], conventions, long_form=True)
        try:
            if options["ask"] is None:
                result = _analyze(request, options["file"], how)
            else:
                result = _answer(options["ask"], request, options["file"], how)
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


def _stored(path: Path, options: Options) -> Stored:
    limits = Limits(settings.MAX_UPLOAD_BYTES, settings.MAX_UPLOAD_ROWS)
    return Stored(path, path.name, limits, options)


def _answer(question: str, request: Request, path: Path | None, options: Options) -> Result:
    if path is None:
        raise Needs("Informe o arquivo a consultar.")
    if request.columns or request.params or request.filters:
        raise Needs("Com --ask, diga as colunas e os filtros na própria pergunta.")
    table, today = _stored(path, options).read(), timezone.localdate()
    understood = reading.read(question, {1: table}, today)
    if understood.query is None:
        raise Needs(understood.question)
    result = querying.run(understood.query, table, today)
    result.assumptions[:0] = understood.remarks
    return result


def _analyze(request: Request, path: Path | None, options: Options) -> Result:
    today = timezone.localdate()
    if path is None:
        return running.run(request, None, today)
    table = layouts.table_for(_stored(path, options), request)
    if "side" not in request.params:
        request = mappings.titled(request, path.name)
    if request.columns:
        return running.run(request, table, today)
    request = proposals.completed(request, table, today)
    result = running.run(request, table, today)
    chosen = "; ".join(f"{role}={header}" for role, header in request.columns.items())
    result.assumptions.insert(0, f"Colunas escolhidas pelos cabeçalhos: {chosen}.")
    return result

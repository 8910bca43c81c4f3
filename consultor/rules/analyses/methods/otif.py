"""Orders delivered on time and in full, over those delivered or overdue."""

from datetime import date

import polars as pl

from balcao.core.tables.values import ROW
from consultor.rules.analyses import matching
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, day, number, percent

_DELIVERED, _OVERDUE = pl.col("is_delivered"), pl.col("is_overdue")
_ON_TIME, _IN_FULL = pl.col("is_on_time"), pl.col("is_in_full")
_DUE = _DELIVERED | _OVERDUE


def compute(inputs: Inputs, report: Report) -> None:
    if matching.is_at_the_carrier(header := inputs.headers("delivered")[0]):
        report.disclose(f"A conta termina em “{header}”, que não é a chegada ao cliente.")
    as_of = inputs.params.day("as_of", inputs.today)
    has_quantities = inputs.has("ordered_qty") or inputs.has("delivered_qty")
    report.assume(f"Data-base: {day(as_of)}. O prazo vale até o fim do dia prometido.")
    if has_quantities:
        inputs.require("ordered_qty", "delivered_qty")
        inputs.leave_out(
            (pl.col("delivered").dt.date() <= as_of) & pl.col("delivered_qty").is_null(),
            "Há data de entrega, mas falta a quantidade entregue.",
        )
    else:
        report.assume(
            "Sem as quantidades, o resultado mede apenas a pontualidade (on-time), e não o OTIF."
        )
        report.formula = (
            "Pontualidade = pedidos entregues no prazo ÷ pedidos entregues ou já vencidos"
        )
    orders = _judge(inputs, report, as_of, has_quantities)

    def count(where: pl.Expr) -> int:
        return orders.filter(where).height

    for name, label, where in (
        ("on_time", "Entregues no prazo", _ON_TIME),
        ("delivered", "Pedidos entregues", _DELIVERED),
        ("overdue_open", "Vencidos e não entregues", _OVERDUE),
        ("not_yet_due", "Em aberto, dentro do prazo", ~_DUE),
    ):
        report.figure(name, label, count(where), Unit.COUNT, where)
    perfect, due = _ON_TIME & _IN_FULL, count(_DUE)
    if has_quantities:
        report.figure("in_full", "Entregues completos", count(_IN_FULL), Unit.COUNT, _IN_FULL)
        report.figure("otif", "No prazo e completos", count(perfect), Unit.COUNT, perfect)
    rate = divide(count(perfect), due)
    title = "OTIF" if has_quantities else "Pontualidade"
    report.figure(
        "otif_rate",
        title,
        rate,
        Unit.RATE,
        _DUE,
        reason="Nenhum pedido foi entregue ou venceu até a data-base.",
    )

    outcomes = {"No prazo e completos" if has_quantities else "No prazo": perfect}
    outcomes["Com atraso"] = _IN_FULL & ~_ON_TIME
    if has_quantities:
        outcomes["Incompletos"] = _ON_TIME & ~_IN_FULL
        outcomes["Com atraso e incompletos"] = _DELIVERED & ~_ON_TIME & ~_IN_FULL
    outcomes["Vencidos e não entregues"] = _OVERDUE
    report.columns(
        outcome=("Situação", Unit.TEXT),
        count=("Pedidos", Unit.COUNT),
        share=("Participação", Unit.RATE),
    )
    for label, where in outcomes.items():
        report.line(where, outcome=label, count=count(where), share=divide(count(where), due))
    report.chart_table("bar", "Pedidos por situação", "outcome", "count")

    if rate is None:
        report.say(f"Até {day(as_of)} nenhum pedido foi entregue ou venceu: a taxa não é definida.")
        return
    report.say(
        f"{title} de {percent(rate)}: {number(count(perfect))} de "
        f"{counted(due, 'pedido entregue ou vencido', 'pedidos entregues ou vencidos')}"
        f"{'' if has_quantities else ', considerando apenas o prazo'}."
    )
    if late := count(_OVERDUE):
        report.say(
            f"Em {day(as_of)} havia {counted(late, 'pedido vencido', 'pedidos vencidos')} sem "
            "entrega."
        )


def _judge(inputs: Inputs, report: Report, as_of: date, has_quantities: bool) -> pl.DataFrame:
    """Marks every line with its order's outcome, and returns one line for each order."""
    key = "order" if inputs.has("order") else ROW
    if inputs.has("order"):
        lost = inputs.selected.join(inputs.rows, on=ROW, how="anti")["order"].drop_nulls()
        inputs.leave_out(
            pl.col("order").is_in(lost.to_list()), "Outra linha do mesmo pedido não pôde ser lida."
        )
        report.assume("Um pedido só conta como atendido se todas as suas linhas o forem.")
    promised, delivered = pl.col("promised").dt.date(), pl.col("delivered").dt.date()
    arrived = (delivered <= as_of).fill_null(False)
    enough = pl.col("delivered_qty") >= pl.col("ordered_qty") if has_quantities else arrived
    inputs.rows = inputs.rows.with_columns(
        is_delivered=arrived.all().over(key),
        is_overdue=(~arrived & (promised < as_of)).any().over(key),
        is_on_time=(arrived & (delivered <= promised)).all().over(key),
        is_in_full=(arrived & enough).all().over(key),
    )
    return inputs.rows.unique(key)

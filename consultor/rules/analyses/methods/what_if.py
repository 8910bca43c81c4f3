"""A base and its scenarios, side by side."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from balcao.core.text.normalising import fold
from consultor.rules.analyses import economics, literals
from consultor.rules.analyses.economics import Economics
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Needs, Unit
from consultor.rules.analyses.wording import money

# In the order applied: a margin is set against the new price.
DRIVERS = {
    "price": ("Preço", r"price|precos?"),
    "volume": ("Volume", r"volume|quantidade"),
    "variable_cost": ("Custo variável", r"variable[_ ]costs?|custos? variave(?:l|is)"),
    "fixed_costs": ("Custos fixos", r"fixed[_ ]costs?|custos? fixos?"),
    "margin": ("Margem", r"margin|margem"),
}
_DRIVER = re.compile("|".join(f"(?P<{name}>{names})" for name, (_, names) in DRIVERS.items()))
_POINTS = re.compile(r"\s*(p\.? ?p\.?|pontos?( percentua(l|is))?)$")
_SENSITIVITY = {"price": "+5%", "volume": "-10%", "variable_cost": "+5%", "fixed_costs": "+10%"}


@dataclass(frozen=True)
class _Scenario:
    name: str
    changes: dict[str, str]


def compute(inputs: Inputs, report: Report) -> None:
    base = economics.read(inputs, report, needs_volume=True)
    report.assume(
        "% multiplica o valor da base; p.p. soma pontos percentuais; um número puro é somado."
    )
    report.assume("O que o cenário não muda fica como na base: o volume não reage ao preço.")
    report.columns(
        scenario=("Cenário", Unit.TEXT),
        volume=("Volume", Unit.NUMBER),
        price=("Preço", Unit.MONEY),
        margin=("Margem", Unit.RATE),
        revenue=("Receita", Unit.MONEY),
        result=("Resultado", Unit.MONEY),
        change=("Diferença", Unit.MONEY),
    )
    cases = [(s.name, _apply(base, s.changes)) for s in _scenarios(inputs, report)]
    start = _result(base)
    for name, case in [("Base", base), *cases]:
        report.line(
            None,
            scenario=name,
            volume=case.volume,
            price=case.price,
            margin=divide(case.margin, case.price),
            revenue=case.price * (case.volume or 0),
            result=_result(case),
            change=_result(case) - start,
        )
    name, last = cases[-1]
    report.figure("base_result", "Resultado da base", start, Unit.MONEY)
    report.figure("scenario_result", f"Resultado: {name}", _result(last), Unit.MONEY)
    report.figure("change", "Diferença", _result(last) - start, Unit.MONEY)
    report.figure(
        "change_rate",
        "Diferença relativa",
        divide(_result(last) - start, abs(start)),
        Unit.RATE,
        reason="O resultado da base é zero.",
    )
    report.chart_table("bar", "Resultado por cenário", "scenario", "result")
    report.say(f"Na base, o resultado é de {money(start)}.")
    ranked = sorted(cases, key=lambda case: -_result(case[1]))
    for name, case in dict([ranked[0], ranked[-1]]).items():
        report.say(
            f"Em “{name}”, vai a {money(_result(case))}: diferença de "
            f"{money(_result(case) - start)}."
        )


def _result(case: Economics) -> Decimal:
    return case.result_at(case.volume or Decimal(0))


def _scenarios(inputs: Inputs, report: Report) -> list[_Scenario]:
    params = inputs.params
    changes = {name: text for name in DRIVERS if (text := params.text(f"{name}_change"))}
    written = [
        _parse(text) for text in re.split(r"[;\n]", params.text("scenarios")) if text.strip()
    ]
    together = [_Scenario("Todas as mudanças", changes)] if len(changes) > 1 else []
    if not changes and not written:
        report.assume("Nenhuma mudança foi informada: os cenários são um teste de sensibilidade.")
        changes = _SENSITIVITY
    alone = [
        _Scenario(f"{DRIVERS[name][0]} {text}", {name: text}) for name, text in changes.items()
    ]
    return alone + together + written


def _parse(text: str) -> _Scenario:
    name, _, body = text.rpartition(":")
    body = fold(body)
    found = list(_DRIVER.finditer(body))
    ends = [match.start() for match in found[1:]] + [len(body)]
    if not found or found[0].start() or len({match.lastgroup for match in found}) < len(found):
        raise Needs(
            f"Não entendi o cenário “{text.strip()}”. Escreva como “Alta: preço +5%, volume -2%”.",
            params=["scenarios"],
        )
    changes = {
        str(match.lastgroup): body[match.end() : end].removesuffix(" e ").strip(" ,")
        for match, end in zip(found, ends, strict=True)
    }
    return _Scenario(name.strip() or text.strip(), changes)


def _apply(base: Economics, changes: dict[str, str]) -> Economics:
    case = base
    for driver in (name for name in DRIVERS if name in changes):
        text = fold(changes[driver])
        in_points = bool(_POINTS.search(text))
        amount = literals.number(_POINTS.sub("%", text).removeprefix("="))
        is_share = driver in {"margin", "variable_cost"}
        if (
            amount is None
            or (in_points and not is_share)
            or (driver == "margin" and not in_points and "%" not in text)
        ):
            forms = "+10% ou +2 p.p." if is_share else "+10%, +2 ou =50"
            raise Needs(
                f"{DRIVERS[driver][0]}: informe a mudança como {forms}, e não “{changes[driver]}”.",
                params=[f"{driver}_change"],
            )
        # Shares of the price are changed as shares, and everything else in its own unit.
        of_price = driver == "margin" or in_points or (is_share and text[0] == "=" and "%" in text)
        old = getattr(case, driver)
        if of_price:
            old = divide(old, case.price) or Decimal(0)
        is_relative = "%" in text and not in_points
        new = amount if text[0] == "=" else old * (1 + amount) if is_relative else old + amount
        if driver == "margin":
            driver, new = "variable_cost", 1 - new
        if new < 0:
            raise Needs(f"A mudança “{text}” deixa negativo: {DRIVERS[driver][0].lower()}.")
        if driver == "price" and case.follows_price and case.price:
            case = replace(case, variable_cost=case.variable_cost * new / case.price)
        changed: dict[str, Any] = {driver: new * case.price if of_price else new}
        case = replace(case, **changed)
    return case

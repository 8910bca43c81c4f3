"""The numbers that a method needs, where the client has said them. They are kept as said."""

import re

from balcao.core.text.normalising import fold
from consultor.rules.analyses.spec import Method
from consultor.rules.brief import Brief, Source
from consultor.rules.listening import acts, layout
from consultor.rules.listening.heard import Act
from consultor.rules.listening.spans import whole

_DIGITS = r"\d{1,12}(?:[.,]\d{1,3}){0,4}(?![.,]?\d)"
_AMOUNT = rf"({_DIGITS}(?: ?(?:milhoes|milhao|mil|mi|k)\b|(?! ?(?:%|por cento|mil|mi\b|k\b))))"
_SHARE = rf"({_DIGITS} ?%)"
_IS = (
    r"(?::| (?:e|eh|sao|de|del[ae]s?|em|esta|estao|fica|ficam|somam?|gira|hoje|atual|medi[oa]"
    r"|mensa(?:l|is)|unitario|por (?:unidade|mes|peca)|ao mes|uns|cerca|torno))* (?:r\$ ?)?"
)
_THINGS = r"(?:unidades|pecas|itens|pedidos|produtos)"
# By parameter: the ways of saying it, each with the value as its one group.
_SAYINGS = {
    "fixed_costs": (
        rf"(?:custos?|despesas?) fix[oa]s?{_IS}{_AMOUNT}",
        rf"{_AMOUNT}(?: reais)? de (?:custos?|despesas?) fix",
    ),
    "price": (
        rf"(?:mensalidade|diaria|ticket|tiquete|cobr(?:o|a|am|amos)){_IS}{_AMOUNT}",
        rf"preco(?: de venda)?{_IS}{_AMOUNT}",
        rf"vend\w+ (?:\w+ ){{0,3}}(?:a|por) r\$ ?{_AMOUNT}",
    ),
    "variable_cost": tuple(rf"custos? variave(?:l|is){_IS}{each}" for each in (_AMOUNT, _SHARE)),
    "volume": (rf"volume(?: de vendas)?{_IS}{_AMOUNT}", rf"vend\w+{_IS}{_AMOUNT} {_THINGS}"),
    "spend": (
        rf"(?:gast|invest)\w+{_IS}{_AMOUNT}(?: \w+){{0,3}} (?:em|com) (?:marketing|anuncio|midia)",
        rf"(?:gastos?|investimento|verba) (?:em|com|de) marketing(?: e vendas)?{_IS}{_AMOUNT}",
    ),
    "new_customers": (
        rf"{_AMOUNT} (?:clientes novos|novos clientes)",
        rf"(?:clientes novos|novos clientes){_IS}{_AMOUNT}",
    ),
    "ticket": (rf"(?:ticket|tiquete|mensalidade){_IS}{_AMOUNT}",),
    "margin": (rf"margem(?: de contribuicao| bruta)?{_IS}{_SHARE}", rf"{_SHARE} de margem"),
    "churn": (rf"(?:churn|cancelamento){_IS}{_SHARE}", rf"{_SHARE} de (?:churn|cancelamento)"),
}
_DRIVERS = {
    "price_change": r"precos?",
    "volume_change": r"volume|vend\w+|demanda",
    "variable_cost_change": r"custos? variave\w+|insumos?|materia.prima",
    "fixed_costs_change": r"(?:custos?|despesas?) fix\w+",
    "margin_change": r"margem",
}
_UP = re.compile(r"\b(?:aument|sub[aiu]|sobe|cresc|reajust|elev|melhor)|\+ ?\d|\ba mais\b")
_DOWN = re.compile(r"\b(?:reduz|cai|caia|baix|diminu|cort|perd|queda|desconto)|- ?\d|\ba menos\b")
_STEP = re.compile(rf"({_DIGITS}) ?(%|por cento|p\.? ?p\b|pontos?)")
_SUPPOSED = re.compile(r"\b(?:e se|acontece se|simul\w+ (?:um|uma|que|se))\b.*?(?=[?;]|\.\s|$)")
_CLAUSE_END = re.compile(r"[;?]|[.,](?: |$)(?<!p\.p\. )| e | mas ")
# What each method must be told, to be computed with no spreadsheet.
_NEEDED = {
    "break_even": {"fixed_costs", "price", "variable_cost"},
    "what_if": {"price", "variable_cost", "volume"},
    "cac_ltv": {"spend", "new_customers"},
    "absenteeism": {"hours_lost", "hours_scheduled"},
}


def stated(method: Method, text: str, brief: Brief) -> dict[str, str]:
    """From earlier requests, then the case, then `text`: the later source wins."""
    known = [f"{e.label}: {e.text}" for e in brief.of(Source.STATEMENT, Source.FACT)]
    # An earlier statement counts only as its item, which may have been corrected or deleted.
    pages = (layout.read(whole(said.text)) for said in brief.history if said.by_user)
    parts = (part for page in pages for part in acts.read(page, brief.today))
    asked = [part.sentence.span.text for part in parts if part.act in (Act.REQUEST, Act.QUESTION)]
    found = {}
    for said in map(fold, (*asked, *known, text)):
        # A figure inside a supposition is not how things are.
        asserted = _SUPPOSED.sub("", said)
        for param in method.params:
            for pattern in _SAYINGS.get(param.name, ()):
                if values := re.findall(pattern, asserted):
                    found[param.name] = values[-1]
    return found


def changes(method: Method, scenario: str) -> dict[str, str]:
    """Each driver that a scenario moves by a percentage or by points, with its sign."""
    found, takes = {}, {param.name for param in method.params}
    for clause in _CLAUSE_END.split(fold(scenario)):
        step, is_up, is_down = _STEP.search(clause), _UP.search(clause), _DOWN.search(clause)
        named = [name for name, cue in _DRIVERS.items() if re.search(rf"\b(?:{cue})\b", clause)]
        is_target = step and clause[: step.start()].endswith(("para ", "pra "))
        if step and named and named[0] in takes and bool(is_up) != bool(is_down) and not is_target:
            unit = "%" if step[2] in ("%", "por cento") else " p.p."
            found[named[0]] = f"{'+' if is_up else '-'}{step[1]}{unit}"
    return found


def suffice(method: Method, params: dict[str, str]) -> bool:
    return method.name in _NEEDED and _NEEDED[method.name] <= params.keys()

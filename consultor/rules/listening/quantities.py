"""The numbers that a method needs, where the client has said them. They are kept as said."""

import re

from balcao.core.text import spelt_numbers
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
    r"(?::| =|,| (?:e|eh|sao|del[ae]s?|d[aeo]s?|em|esta|estao|ta|fica|ficam|somam?|gira|hoje"
    r"|atual|medi[oa]|da|dao|sai|custa|por"
    r"|mensa(?:l|is)|unitario|tota(?:l|is)|(?:por|de cada|d[oa]) [a-z]+|ao mes|uns|umas|cerca"
    r"|torno|volta|quase|aproximadamente|a))*"
    r" (?:r\$ ?)?"
)
_THINGS = r"(?!reais|dias|meses|anos|mensais|funcionarios|colaboradores)[a-z]+s\b"
_PRICE = (
    r"\b(?:preco(?: de venda)?|mensalidade|diaria|tarifa|assinatura|honorarios?|ingresso|passagem"
    r"|pernoite|couvert|anuidade"
    r"|valor (?:cobrado|de venda|d[oa] (?!custo|aluguel|folha|divida|estoque)[a-z]+))"
)
_PER = (
    r"(?: reais)?(?: (?:de|em|com) [a-z]+(?: e [a-z]+)?)? (?:por|a cada|cada) (?!mes|ano|dia"
    r"|semana|cento)[a-z]+"
)
# By parameter: the ways of saying it, each with the value as its one group.
_SAYINGS = {
    "fixed_costs": (
        rf"\b(?:(?:custos?|despesas?|gastos?|contas) )?fix[oa]s?{_IS}{_AMOUNT}",
        rf"{_AMOUNT}(?: reais)?(?: por mes)? (?:de|em) (?:(?:custos?|despesas?|gastos?) )?fix",
    ),
    # The weakest way comes first, as the last that fits wins.
    "price": (
        rf"\b(?:ticket|tiquete){_IS}{_AMOUNT}",
        r"\b(?:[oa]|cada) (?:consulta|sessao|aula|corte|prato|refeicao|plano|hora|pacote|exame"
        rf"|frete|lavagem){_IS}{_AMOUNT}",
        rf"\b(?:[oa]|cada) [a-z]+ (?:sai|e vendid[oa]) (?:a|por) (?:r\$ ?)?{_AMOUNT}",
        rf"\bcada [a-z]+ paga{_IS}{_AMOUNT}",
        rf"\bcobr(?:o|a|am|amos){_IS}{_AMOUNT}",
        rf"\bvend\w+ (?:\w+ ){{0,3}}(?:a|por) (?:r\$ ?)?{_AMOUNT}(?! {_THINGS})",
        rf"{_AMOUNT}(?: reais)? de {_PRICE}",
        rf"{_PRICE}{_IS}{_AMOUNT}",
    ),
    "variable_cost": (
        rf"\b(?:gast\w+|custo|custa){_IS}{_AMOUNT}{_PER}",
        rf"\bcada [a-z]+ (?:me|nos) custa{_IS}{_AMOUNT}",
        rf"\bcusto (?:unitario|direto|por (?!mes|ano)[a-z]+|de cada [a-z]+){_IS}{_AMOUNT}",
        rf"{_AMOUNT}(?: reais)? de (?:custos? )?variave",
        *(rf"\bvariave(?:l|is){_IS}{each}" for each in (_AMOUNT, _SHARE)),
    ),
    "volume": (
        rf"\b(?:temos|tenho|tem|atend\w+|faco|fazemos){_IS}{_AMOUNT} (?:alunos|assinantes"
        rf"|{_THINGS} (?:por|ao|no) mes)",
        rf"volume(?: de vendas)?{_IS}{_AMOUNT}",
        rf"vend\w+{_IS}{_AMOUNT} {_THINGS}",
    ),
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
    found: dict[str, tuple[bool, str]] = {}
    for said in map(_in_digits, (*asked, *known, text)):
        # A figure inside a supposition is not how things are.
        asserted = _SUPPOSED.sub("", said)
        for param in method.params:
            for position, pattern in enumerate(_SAYINGS.get(param.name, ())):
                # An average ticket stands in for a price only until a price is told.
                is_firm = bool(position) or param.name != "price"
                values = re.findall(pattern, asserted)
                if values and (is_firm or not found.get(param.name, (False,))[0]):
                    found[param.name] = is_firm, values[-1]
    return {name: value for name, (_, value) in found.items()}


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


def taken(method: Method, text: str) -> tuple[dict[str, str], str]:
    """The parameters that a request states, and the rest of it."""
    found, rest = {}, _in_digits(text)
    for param in () if method.needs_table else method.params:
        for pattern in _SAYINGS.get(param.name, ()):
            if values := re.findall(pattern, rest):
                found[param.name], rest = values[-1], re.sub(pattern, " ", rest)
    return found, " ".join(rest.split()) if found else text


def suffice(method: Method, params: dict[str, str]) -> bool:
    return method.name in _NEEDED and _NEEDED[method.name] <= params.keys()


def _in_digits(text: str) -> str:
    def digits(match: re.Match[str]) -> str:
        is_kept = match[0] in ("um", "uma", "mil", "cento")
        return match[0] if is_kept else str(spelt_numbers.value(match[0]))

    return re.sub(spelt_numbers.PATTERN, digits, fold(text))

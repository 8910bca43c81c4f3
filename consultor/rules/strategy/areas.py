"""Which of the four domains a text is about."""

import re

from balcao.core.text.normalising import words
from balcao.core.text.phrases import phrases
from consultor.rules.catalog import Domain

# For each domain: words that settle it, then words that only hint at it.
_VOCABULARY = {
    Domain.REVENUE: (
        r"comercia\w+|revenue|sales|growth|marketing|vendas?|vender|vendedor\w*|prospec\w+|leads?"
        r"|funil|conver[st]\w+|propostas?|cotac\w+|anuncios?|trafego|carrinhos?|cac|ltv|churn|crm"
        r"|concorren\w+|recompra\w*|clientes? nov\w+|novos clientes|perd\w+ (?:\w+ )?clientes?"
        r"|captac\w+|captar|fideliz\w+|ticket|indicac\w+|checkout|visitas?|visitantes?|ads",
        r"vend\w+|clientes?|receita|fatura\w*|orcamentos?|descontos?|movimento|instagram|site"
        r"|cresc\w+|escal\w+|fecha\w*|marketplaces?|compra[mr]?|volta[mr]?|fregues\w*|campanhas?",
    ),
    Domain.OPERATIONS: (
        r"operac\w+|operations?|logistic\w+|entreg\w+|estoques?|producao|desperdi\w+|retrabalho"
        r"|manutenc\w+|avarias?|rupturas?|devoluc\w+|expedic\w+|refugo|gargalos?|otif|lead time"
        r"|qualidade|defeit\w+|vazios?|jog\w+ (?:\w+ ){0,3}fora|lixo|estrag\w+|validade|setup"
        r"|separac\w+|cronograma|filas?|encalh\w+|quebr\w+|pacientes? (?:\w+ )?falt\w+|no show"
        r"|falt\w+ (?:de )?(?:produto|mercadoria|material|insumo|peca)s?|sobra\w* (?:muit\w+ )\w+",
        r"atras\w+|pedidos?|processos?|rotas?|frota|caminh\w+|maquinas?"
        r"|fornecedor\w*|obras?|cargas?"
        r"|demor\w+|prazos?|cozinha|forno\w*|agenda\w*|insumos?|materia\w*|produz\w+"
        r"|perdas?|erros?",
    ),
    Domain.FINANCE: (
        r"financ\w+|fp a|caixa|dinheiro|grana|lucr\w+|marge[mn]s?|prejuizo|inadimpl\w+|dividas?"
        r"|endivid\w+|emprestimos?|juros|dre|capital de giro|cheque especial|fiado"
        r"|calote\w*|custos?"
        r"|despesas?|cobranc\w+|vermelho|boletos?|precific\w+|impostos?|glosas?|antecip\w+|cmv"
        r"|pag(?:a|am|ando|amentos?) (?:\w+ )?atras\w+|atras\w+ (?:\w+ ){0,2}paga\w*|pro labore"
        r"|(?:nao|pra|para) pag(?:a|am|ar)|devendo",
        r"contas?|pag\w+|receb\w+|precos?|banco|gast\w+|sobra\w*|fim do mes|diesel|taxas?|aluguel",
    ),
    Domain.PEOPLE: (
        r"rh|hr|people|turnover|rotatividade|absenteismo|demiss\w+|demit\w+|contratar|contratac\w+"
        r"|trein\w+|desmotiv\w+|lideranc\w+|atestados?|sobrecarr\w+|deleg\w+|mao de obra|clima"
        r"|recursos humanos|ped\w+ (?:as |a )?contas?|depende de mim|horas? extras?|^pessoas$"
        r"|(?:funcionari|motorista|colaborador|equipe|pessoal|vendedor|padeiro|atendente|gente)\w*"
        r" (?:\w+ ){0,2}(?:falta\w*|sae?m|sai\w*|embora|nao (?:para|fica)m?)",
        r"funcionari\w+|colaborador\w*|equipes?|time|pessoas|motoristas?|salarios?"
        r"|gerentes?|turnos?",
    ),
}
_WEIGHTS = (3, 1)
_PATTERNS = {
    domain: [phrases(rf"{each}") for each in groups] for domain, groups in _VOCABULARY.items()
}


def domain_of(text: str) -> Domain | None:
    line = " ".join(words(text))
    scores = {domain: _score(patterns, line) for domain, patterns in _PATTERNS.items()}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best][0] else None


def _score(patterns: list[re.Pattern[str]], line: str) -> tuple[int, int]:
    """A phrase outweighs a word, and a tie goes to what is named first."""
    found = [
        (weight + match[0].count(" "), match.start())
        for weight, pattern in zip(_WEIGHTS, patterns, strict=True)
        for match in pattern.finditer(line)
    ]
    return sum(weight for weight, _ in found), -min((start for _, start in found), default=0)

"""The nouns for kinds of firm, and the sector of each. Words come folded."""

import re

from balcao.core.text.normalising import fold
from balcao.core.text.phrases import either
from consultor.rules.catalog import GENERIC

# The longest wins, so a vet is no clinic, and a shop on the internet is no shop.
_KINDS = {
    GENERIC: r"""(?:clinica|hospital|consultorio|centro) (?:medico.)?veterinari[oa]|veterinaria
        clinica (?:de|para) (?:animais|pets?)|distribuidora?|atacadista|atacado|atacadao
        importadora|exportadora|cooperativa|associacao|ong|instituto|igreja|fazenda|sitio
        granja|haras|viveiro|pousada|hotel|hostel|motel|resort|escola|escolinha|colegio|creche
        faculdade|curso|autoescola|academia|estudio|studio|clube|radio|emissora|jornal|editora
        administradora|imobiliaria|locadora|condominio|funeraria|estacionamento|provedor
        startup|cartorio|loterica|teatro|cinema|parque|pesqueiro""",
    "alimentacao": r"""padaria|panificadora|confeitaria|doceria|restaurante|lanchonete|pizzaria
        hamburgueria|cafeteria|bar|sorveteria|churrascaria|pastelaria|marmitaria|buffet|bufe
        food truck|barzinho|boteco|bistro|cantina|acaiteria|pub|esfiharia|temakeria|rotisseria
        creperia|tapiocaria|espetaria|cozinha industrial|choperia|salgaderia""",
    "construcao": r"construtora|empreiteira|incorporadora",
    "ecommerce": r"e-?commerce|loja (?:de \w+ (?:\w+ )?)?(?:virtual|on-?line|na internet)"
    r"|comercio eletronico",
    "industria": r"""industria|fabrica|fabricante|metalurgica|usinagem|caldeiraria|serralheria
        marcenaria|confeccao|grafica|tecelagem|fundicao|estamparia|ferramentaria|marmoraria
        malharia|ceramica|olaria|serraria|laticinio|frigorifico|cervejaria|torrefacao|curtume
        tornearia|vinicola|destilaria""",
    "saude": r"clinica|policlinica|consultorio|hospital|ambulatorio|laboratorio(?: de analises)?"
    r"|home care",
    "servicos": r"""escritorio|agencia|assessoria|software house|assistencia tecnica|oficina
        mecanica|funilaria|barbearia|salao de (?:beleza|cabeleireir\w+)|lavanderia|dedetizadora
        corretora|lava.(?:rapido|jato)|produtora|prestadora|auto ?center|esmalteria|despachante""",
    "transporte": r"transportadora|transportes|operador logistico|viacao|fretamento"
    r"|empresa de (?:mudancas|onibus|entregas)",
    "varejo": r"""loja|lojinha|supermercado|mercado(?! livre)|mercadinho|minimercado|mercearia
        farmacia|drogaria|papelaria|otica|pet ?shop|auto ?pecas|boutique|perfumaria|armarinho
        acougue|hortifruti|sacolao|livraria|floricultura|bazar|joalheria|adega|emporio|magazine
        brecho|posto(?: de (?:gasolina|combustive\w+))?|concessionaria|peixaria""",
}
_PATTERNS = {sector: re.compile(rf"{either(nouns)}s?\b") for sector, nouns in _KINDS.items()}
ANY = re.compile(rf"\b(?:{'|'.join(map(either, _KINDS.values()))})s?\b")


def named(phrase: str) -> str:
    """The sector of a phrase that starts with a kind of firm, or nothing."""
    found = {sector: match.end() for sector, it in _PATTERNS.items() if (match := it.match(phrase))}
    return max(found, key=found.__getitem__, default="")


def is_built_in(sector: str) -> bool:
    return sector in _KINDS


def is_disowned(text: str) -> bool:
    """Whether a text says what kind of firm this is not."""
    plain = fold(text)
    denials = re.finditer(r"\bnao (?:e|somos|sou) (?:uma? )?", plain)
    return any(ANY.match(plain, each.end()) for each in denials)

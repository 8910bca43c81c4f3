"""Telling a request for a person from a mention or a refusal of one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gatte.rules.people import ATTENDANT, HUMAN, NAME, ROBOT, ROLE, SOMEBODY
from gatte.rules.person_cues import seeks_a_person
from gatte.rules.person_phrases import ARTICLES, CALL, REQUESTS, TALK
from gatte.rules.phrasing import clauses_of, is_only, phrases, words_before

_BARE_PERSON = re.compile(
    rf"{ARTICLES}(?:com )?{ARTICLES}"
    rf"(?:{ATTENDANT}(?: {ATTENDANT})*|operadora? humana|operador|(?:uma )?pessoa|sac)"
)
# Alone, a role answers "who is speaking?" and a department answers "which module?".
_BARE_ROLE = re.compile(rf"{ARTICLES}(?:com )?{ARTICLES}(?:{ROLE}|financeiro|(?:setor|depto) .+)")
_PLEADING = phrases("por favor|por gentileza|urgente|agora|pelo amor")
_INSISTING = phrases(HUMAN, _PLEADING.pattern, r"logo|chega|nada|nenhuma|cade|nao \w+")

# What follows shows that the person works for someone else, or that sales is who is wanted.
_SOMEONE_ELSE = re.compile(
    r" (?:(?:d[oae]s?|n[oa]) (?:caixa|balcao|loja|banco|sefaz|turno|minha|meu|nossa|nosso|conta"
    r"|contabilidade|operadora|ifood|stone|cielo|internet|sistema|pdv|cadastro|cupom|nota|comanda)"
    r"|n[oa] plano|com a internet|daqui|aqui d[ao]|fisica|juridica|nov[oa]|a mais|cadastrad\w+"
    r"|(?:so )?(?:consiga|veja|tenha|acesse)"
    r"|nao (?:consegue|conseguiu|loga|entra)|[oa] (?:comanda|mesa|venda|pedido|backup|caixa)"
    r"|(?:d[oe] |do setor (?:de )?)?(?:comercial|vendas))\b"
)
# The words before a request deny it, put it in the past or put it in another's mouth.
_NOT_ASKED = re.compile(
    r"\b(?:(?:nao|nem) (?:(?:eu|me|vou|vai|faco|e para|e|ha|mais|estou|tem|ser) ){0,2}"
    r"(?:(?:quero|queria|precis\w+|necessario|necessidade|posso|desejo|pedi|pedindo|querendo"
    r"|pretendo|questao)"
    r" (?:(?:mais|de|da|que|para|me|ser|nem|eu|ajuda|uma?|ninguem|voces?) ){0,4})?"
    r"|sem (?:precisar |ter que |necessidade )?(?:de |me )?|dispenso |(?:evit\w+|pare?m?a? de) "
    r"|(?:acabei|acabo|depois|gostei|antes) de "
    r"|(?:consegui|tive que|fui|foi|apos|adorei|bom|otimo) "
    r"|obrigado (?:por|pelo) (?:\w+ )?|(?:entrei|entrou|tive) (?:em )?"
    r"|(?:clientes?|fregues) (?:\w+ ){0,2}|(?:aparece|escrito|diz|dizendo|mensagem de) (?:para )?"
    r"|(?:ele|ela|eles|[oa] (?:contadora?|gerente|funcionari[oa])) (?:quer|vai|precisa|foi) )$"
)
_SHOP_TASK = phrases(
    r"cadastr\w+|login|senha|permiss\w+|comiss\w+|usuario|comanda|mesa|acesso|perfil"
)
_ABOUT_TALKING = phrases(TALK, "me", HUMAN, ROBOT)
_IS_IT_POSSIBLE = phrases("(?:tem|teria) (?:como|jeito)|da para|rola")
_SENTENCE = re.compile(r"(?:[oa]|meu|minha|ja|esta|estou|deu|isso) (?!nome|cargo|funcao)")
_WITH_SALES = phrases(r"comercial|(?:de|com) vendas")
# A call about buying, or the number to call, belongs to the form for leads.
_LEAD = phrases(
    r"comercial|vendedora?|vendas|negoci\w+r|fechar|contratar|comprar|proposta|orcamento",
    r"representante|oferta|filh[oa]|mae|amor",
    r"interess\w+|demonstracao|\d{4,5} ?\d{4}|\d{10,13}",
    r"(?:quando|assim que|se|qualquer coisa) (?:\w+ )?(?:resolver|precisar|ficar|estiver|me)",
)


def _is_a_request(found: re.Match[str]) -> bool:
    phrase, before, clause = found[0], words_before(found), found.string
    elsewhere = " quem " not in phrase and _SOMEONE_ELSE.match(clause, found.end())
    if elsewhere or _WITH_SALES.search(phrase):
        return False
    if _SHOP_TASK.search(phrase) and not _ABOUT_TALKING.search(phrase):
        return False
    # "vou falar com o gerente" and "preciso falar com o dono antes" are about the writer's boss.
    later = before.endswith(("vou ", "vou ter que ", "tenho que ")) or clause.startswith(
        (" antes", " primeiro"), found.end()
    )
    if later and not re.search(rf"{SOMEBODY}|suporte|tecnico", phrase):
        return False
    # "pode falar com a Joana" tells the bot whom to look for.
    if re.search(r"\bpodem? $", before) and re.match(rf"falar com [oa] (?:{NAME}|{ROLE})", phrase):
        return False
    # "pode me chamar de Bia" gives a name.
    if re.match(r"cham[ae]r? de ", phrase):
        return False
    # "não tem atendente?" and "não consegui falar com um atendente" both ask for one.
    if phrase.startswith(("tem ", "existe ", "ha ", "nao ")) or before.endswith("nao consegui "):
        return True
    # Speech puts the negation last: "precisa chamar atendente não".
    # In a question it only softens: "tem como chamar alguém não?".
    denied = clause[found.end() :] == " nao" and not _IS_IT_POSSIBLE.search(before)
    return not denied and not _NOT_ASKED.search(before)


def mentions_of_a_person(clauses: list[str]) -> Iterator[bool]:
    """For each phrase shaped like a request for a person, whether it is one."""
    kinds = REQUESTS if any(map(_LEAD.search, clauses)) else (*REQUESTS, CALL)
    for clause in clauses:
        phrased = [_is_a_request(found) for kind in kinds for found in kind.finditer(clause)]
        yield from phrased
        if not phrased and seeks_a_person([clause]):
            yield True


def _is_a_sentence(clause: str) -> bool:
    return len(clause.split()) > 2 and bool(_SENTENCE.match(clause))


def asks_for_person(text: str) -> bool:
    """Whether the writer wants a person instead of the bot."""
    clauses = clauses_of(text)
    whole = " ".join(clauses)
    if any(mentions_of_a_person(clauses)) or is_only(_BARE_PERSON, whole):
        return True
    if any(is_only(_BARE_ROLE, clause) and _PLEADING.search(clause) for clause in clauses):
        return True
    # After a sentence, a lone "atendente" is a request.
    if any(is_only(_BARE_PERSON, b) and _is_a_sentence(a) for a, b in pairwise(clauses)):
        return True
    # After a name, a lone "atendente" is a job title. Beside a plea or a refusal it is a request.
    return any(
        is_only(_BARE_PERSON, clause)
        and bool(_INSISTING.search(" ".join(clauses[max(0, at - 1) : at + 2])))
        for at, clause in enumerate(clauses)
    )

"""Telling a formal complaint from other talk of complaints."""

import re
from collections.abc import Iterator

from gatte.rules.phrasing import END, WANT, any_of, clauses_of, is_only, phrases, words_before

_GRIEVANCE = any_of(
    "reclamacao reclamacoes queixa denuncia insatisfacao indignacao descontentamento"
)
_AUTHORITY = any_of("""
    procon ouvidoria ouvidor reclame_aqui consumidor_gov defesa_do_consumidor pequenas_causas
    juizado
""")
_FILE = any_of("""
    fazer faco registrar registro registre registra abrir abro abre abra formalizar formalizo
    protocolar deixar deixo prestar apresentar enviar mandar manifestar tenho fazendo registrando
    registrada anota anote
""")
_THE_FIRM = any_of("voces a_gate (?:a|essa|sua|esta)_empresa")
_COMPLAINT = phrases(
    rf"(?:{_FILE}|{WANT}) (?:(?:aqui|ai|uma|um|a|minha|outra|nova|de|formalmente) ){{0,4}}"
    rf"{_GRIEVANCE}",
    rf"{_GRIEVANCE} (?:formal|oficial|contra)",
    rf"(?:canal|setor|email|e mail|protocolo) (?:de|para) {_GRIEVANCE}",
    rf"(?:{WANT}|vou|vim|venho|irei|onde|como|quem) (?:(?:de|eu|posso|faco|para|aqui) ){{0,3}}"
    r"(?:reclamar|reclamo|denunciar)",
    _AUTHORITY,
    rf"(?:vou|vamos|irei|iremos) (?:te |lhes? )?processar{END}",
    rf"process(?:ar|o|arei) {_THE_FIRM}",
    r"(?:entr\w+|acion\w+|ir|vou|vamos|vai|resolver|lev\w+|vemos|ve)(?: \w+){0,2} n?a justica",
    r"(?:acao|processo|medidas?|vias?|notificacao) (?:judicia\w+|extrajudicial|legais|cabiveis)",
    rf"(?:acao|processo) (?:contra|em) {_THE_FIRM}",
    r"entrar com (?:uma? )?(?:acao|processo)",
    rf"vai (?:ter|dar|virar) processo{END}",
    r"(?:acion\w+|chamar|procurar|falei com) (?:o |um |a )?(?:meu |minha |nosso )?"
    r"(?:advogad[oa]|juridico)",
    r"(?:procurar|buscar|atras d\w+) (?:os )?meus direitos",
)
_BARE_COMPLAINT = re.compile(r"(?:e )?(?:uma )?(?:reclamacao|reclamacoes|reclamar|queixa|denuncia)")
# The customer's own customers complain too, and Procon also inspects shops.
_ANOTHER_QUARREL = phrases(
    r"(?:o|um|uma|a|meus?|minha|os) (?:clientes?|fregues) (?:\w+ ){0,3}"
    r"(?:vai|vao|quer|querem|foi|ameac\w+|disse|abriu|fez)",
    r"(?:fiscal|fiscalizacao|exigencia|norma|regra|lei|multa) do procon",
    r"procon (?:exige|pede|obriga|pediu|exigiu|manda|veio|passou)",
    r"procon n[oa] (?:cupom|nota|rodape|etiqueta)",
    r"(?:reclamacao|reclamacoes|queixa) d[eoa]s? (?:um |uma |meus? )?clientes?",
    r"(?:nota|reputacao|avaliacao|avaliacoes|vi|bem avaliad\w+) (?:\w+ ){0,3}no reclame aqui",
)
_NOT_COMPLAINING = re.compile(
    r"\b(?:nao|nem|sem|nada|nenhuma) (?:(?:eu|quero|queria|vou|vim|estou|precis\w+|pretendo|tenho"
    r"|e|de|do|o|no|na|ao|que|para|a|uma|nenhuma|caso|fazer|abrir|entrar|ir"
    r"|acionar|com|mais) ){0,4}$"
)


def mentions_of_a_complaint(clauses: list[str]) -> Iterator[bool]:
    """For each phrase shaped like a formal complaint, whether it is one."""
    for clause in clauses:
        elsewhere = _ANOTHER_QUARREL.search(clause)
        for found in _COMPLAINT.finditer(clause):
            # "se não, vou no Procon" is a threat.
            before = words_before(found).replace("se nao ", "senao ")
            yield not elsewhere and not _NOT_COMPLAINING.search(before)


def complains_formally(text: str) -> bool:
    """Whether the writer files a complaint, or turns to the ombudsman, Procon or a court."""
    clauses = clauses_of(text)
    return any(mentions_of_a_complaint(clauses)) or any(
        is_only(_BARE_COMPLAINT, clause) for clause in clauses[:2]
    )

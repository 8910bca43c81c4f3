"""No interrogation: one question a turn at most, and never the same one again."""

import re
from collections.abc import Iterable, Sequence

from balcao.core.text.normalising import words
from consultor.rules.keywords import terms

_SENTENCE = re.compile(r".+?(?:[?？]+[!*_\"”)]*|[.!](?=\s)|$)\s*")
_LIST_MARKER = re.compile(r"^\s*(?:\d{1,2}\)|[-•*])\s")
# The share of the shorter question's subjects that the other must have to be the same one.
SAME = 0.6
# Words that only frame a question.
_FRAME = frozenset(
    terms(
        """quanto quantos quanta quantas quantidade numero total tamanho hoje atual atualmente
        aproximadamente aproximado media medio mais menos dizer contar conte informar diga poderia
        consegue sabe possui possuem conta existe existem empresa negocio principal principais
        tipo tipos seria sera estao costuma normalmente geral ao todo cada sua seus suas"""
    )
)
_SYNONYMS = (
    "faturamento fatura faturam receita",
    "funcionario colaborador empregado equipe pessoa time quadro trabalham",
    "caminhao caminhoes frota veiculo carreta",
    "cliente comprador carteira fregues",
    "carga mercadoria transporta transportam carregam",
    "rota trajeto linha itinerario",
    "mes mensal mensalmente meses",
    "ano anual anualmente",
    "problema dor dificuldade desafio incomoda preocupa",
    "meta objetivo alvo",
    "custo gasto despesa gastam",
    "lucro margem lucratividade",
    "planilha arquivo relatorio extrato",
    "enviar envia mandar manda compartilhar anexar",
    "sistema software erp ferramenta programa",
    "ramo setor segmento atividade atua",
    "loja unidade filial",
    "nome chama",
)
_CANONICAL = {term: terms(group)[0] for group in _SYNONYMS for term in terms(group)}


def sentences(line: str) -> list[str]:
    """A line's sentences, each with the space after it."""
    return _SENTENCE.findall(line)


def is_question(sentence: str) -> bool:
    return "?" in sentence or "？" in sentence


def is_repeat(question: str, asked: Iterable[str]) -> bool:
    own = subjects(question)
    for earlier in asked:
        other = subjects(earlier)
        shared = len(own & other)
        if words(earlier) == words(question) or (
            shared and shared >= SAME * min(len(own), len(other))
        ):
            return True
    return False


def limit(message: str, proposed: Iterable[str], asked: Sequence[str]) -> tuple[str, str]:
    """The message with only its first new question, or else the first new proposed one.

    Returns that message and its question, which is empty when it has none.
    """
    chosen, lines = "", []
    for line in message.splitlines():
        kept = ""
        for sentence in sentences(line):
            if not is_question(sentence):
                kept += sentence
            elif not chosen and words(sentence) and not is_repeat(sentence, asked):
                chosen = _LIST_MARKER.sub("", sentence).strip()
                kept += re.sub(r"[?？]+", "?", sentence)
        # A list marker whose question was dropped goes with it.
        if kept == line or re.search(r"[^\W\d]", kept):
            lines.append(kept.rstrip())
    if not chosen:
        single = (re.split(r"[?？]", each)[0].rstrip(" .") + "?" for each in proposed)
        chosen = next((each for each in single if words(each) and not is_repeat(each, asked)), "")
        lines += ["", chosen]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(), chosen


def subjects(question: str) -> set[str]:
    return {_CANONICAL.get(term, term) for term in terms(question) if term not in _FRAME}

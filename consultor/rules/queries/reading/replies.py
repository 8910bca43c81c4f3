"""A question together with the reply to what was asked back about it."""

from consultor.rules.queries.reading.steps.state import Doubt
from consultor.rules.queries.reading.vocabulary import lexicon, periods, words

_YES = frozenset({"sim", "isso", "exato", "correto", "s", "ok", "pode"})
_DROP = frozenset({"ignora", "ignore", "esquece", "tira", "nada", "nenhum", "nenhuma", "tanto"})


def amended(question: str, doubt: Doubt | None, reply: str) -> str:
    """The reply takes the place of the words in doubt, or is added when none were."""
    if doubt is None:
        return f"{question} {reply}"
    every = words.plains(reply)
    said = [plain for plain in every if lexicon.grammar().get((plain,)) != "filler"]
    said = [plain for plain in said if plain not in {"quis", "dizer", "usa", "use"}]
    matching = [it for it in doubt.options if said and set(said) <= set(words.plains(it))]
    place = periods.ORDINALS.get(said[0][:-1], 0) if len(said) == 1 else 0
    if len(matching) == 1:
        reply = matching[0]
    elif 0 < place <= len(doubt.options):
        reply = doubt.options[place - 1]
    elif len(doubt.options) == 1 and _YES & set(every) and set(said) <= _YES:
        reply = doubt.options[0]
    elif doubt.span and _DROP & set(said[:1]) and len(said) <= 2:
        reply = ""
    if doubt.span is None:
        return f"{question.rstrip('?!. ')}, {reply}"
    start, end = doubt.span
    return f"{question[:start]}{reply.strip('?!. ')}{question[end:]}"

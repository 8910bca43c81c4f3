"""A question with no subject of its own, such as "e quanto custa?", goes on from the last one."""

import re

from balcao.core.retrieval.values import Found, Hit, Verdict
from balcao.core.text.phrases import phrases
from gatte.bot.reading.clues import Clues
from gatte.bot.reading.free_text import content
from gatte.bot.reading.spelling import standardise
from gatte.conversations.rules.memory import Topic

_PRICE = r"cust[ao]m?|valor(?:es)?|precos?|cobram?|pago|caro|gratis|gratuito"
_TIME = r"prazos?|tempo|demoram?|duram?|validade"
# What can be asked of anything. A question made of these alone does not say what it is about.
_ASPECT = re.compile(
    rf"{_PRICE}|{_TIME}|sai|fica|leva|vale|funciona|documentos?|parcela\w*|desconto|garantia|serve"
    r"|levar|pedir|peco|consigo|tipos?|opcoes|obrigatorio|dias"
)
# For each of these, the words that ask and the words that tell.
_MEASURES = {
    phrases(rf"{_PRICE}|quanto (?:e|sai|fica)"): phrases(rf"{_PRICE}|r \d+|reais"),
    phrases(rf"{_TIME}"): phrases(rf"{_TIME}|leva|minutos|horas|dias|semanas|meses|anos?"),
}
_POINTS_BACK = phrases(r"isso|disso|nisso|el[ea]s?|del[ea]s?|nel[ea]s?")
STEM = 5


def search(text: str, clues: Clues) -> tuple[str, Found] | None:
    """The question with the topic under way, and what is found on it. None if it has its own."""
    topic, said = clues.scene.memory.topic, standardise(text)
    if topic is None:
        return None
    goes_on = said.startswith(("e ", "mas e ")) or bool(_POINTS_BACK.search(said))
    has_subject = not all(map(_ASPECT.fullmatch, content(text)))
    if has_subject and (not goes_on or clues.scene.search(text).verdict is Verdict.ANSWER):
        return None
    if not (goes_on or content(text)) or (clues.is_title and not goes_on):
        return None
    subject = _subject(topic)
    question = f"{re.sub(r'(?i)^(?:mas )?e ', '', text).rstrip(' ?')} {' '.join(subject)}?"
    found = clues.scene.search(question)
    fit = tuple(
        hit
        for hit in found.offered
        if _is_about(hit, subject, clues) and _tells(hit, text, topic, clues)
    )
    if not fit:
        # A price or a time found without the topic would be that of something else.
        is_measure = any(asking.search(said) for asking in _MEASURES)
        return (question, Found(found.hits)) if is_measure and not has_subject else None
    is_answer = len(fit) == 1 or (found.verdict is Verdict.ANSWER and fit[0] == found.hits[0])
    return question, Found(fit, Verdict.ANSWER if is_answer else Verdict.SUGGEST, fit)


def lacks_subject(question: str) -> bool:
    """Whether it goes on from something, and does not say what."""
    return standardise(question).startswith("e ") and all(map(_ASPECT.fullmatch, content(question)))


def _subject(topic: Topic) -> list[str]:
    """The words that the last question shares with its answer's title, or else that title's."""
    title = [word for word in content(topic.title) if not _ASPECT.fullmatch(word)]
    asked = [word for word in content(topic.question) if not _ASPECT.fullmatch(word)]
    return [word for word in asked if word[:STEM] in _stems(topic.title)] or asked[:4] or title


def _is_about(hit: Hit, subject: list[str], clues: Clues) -> bool:
    return bool(_stems(" ".join(subject)) & _stems(_all_of(hit, clues)))


def _tells(hit: Hit, text: str, topic: Topic, clues: Clues) -> bool:
    """The topic's words alone would find the last answer again, which may say nothing of this."""
    told = _all_of(hit, clues)
    for asking, telling in _MEASURES.items():
        if asking.search(standardise(text)):
            return bool(telling.search(standardise(told)))
    return bool(_stems(text) & _stems(told)) or hit.key != topic.article


def _all_of(hit: Hit, clues: Clues) -> str:
    entry = clues.scene.article(hit.key)
    return "\n".join([hit.title, hit.passage, *(entry.questions if entry else ())])


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in content(text)}

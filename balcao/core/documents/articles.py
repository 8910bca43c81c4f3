"""A document's sections as articles, each with a title that stands on its own."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from balcao.core.documents import headings
from balcao.core.documents.blocks import (
    QUESTION,
    Block,
    Content,
    label,
    plain,
    unnumbered,
)
from balcao.core.text.normalising import fold, shorten, words

MAX_ARTICLES = 5_000
# In characters.
LONGEST_TITLE, LONGEST_BODY = 1_000, 20_000
# A text with no headings is cut between paragraphs, into pieces of about this size.
SHORTEST_PIECE, LONGEST_PIECE = 120, 2_000
PIECE_TITLE = 100
COVER_WORDS = 25

# A heading made only of these words names no subject.
VAGUE = frozenset(
    words(
        "a o as os e de do da dos das em no na um uma para por com que qual quais quem como quando "
        "onde quanto tempo eu me se isso sao ser posso preciso precisa devo fazer faco funciona "
        "usar uso utilizar serve custa demora leva pedir solicitar configurar instalar resolver "
        "acessar passo passos etapas procedimento procedimentos instrucoes introducao "
        "apresentacao visao geral gerais resumo objetivo descricao definicao conclusao sobre "
        "detalhes informacoes mais saiba outras outros pre requisitos antes comecar observacao "
        "observacoes nota notas dica dicas atencao importante exemplo exemplos causa causas "
        "solucao solucoes problema problemas erro erros comuns duvidas perguntas frequentes "
        "preco precos valor valores prazo prazos documentos necessarios vantagens beneficios "
        "regras configuracao configuracoes funcionamento resultado faq ajuda"
    )
)

_SENTENCE_END = re.compile(r"(?<=\w{3}[.!?])\s")
# "Cancelamento" and "Como agendar" take their meaning from their chapter.
_ONE_WORD = re.compile(r"(?i:como )?\S+")
_ORDINAL = re.compile(r"(?i:cap[íi]tulo|se[çc][ãa]o) (?:\d+|[IVX]+)\s?[-–—:.]\s+(?=\S)")
_BARE_NUMBER = re.compile(r"\d{1,2} (?=[A-ZÀ-Ú])")


@dataclass(frozen=True)
class Draft:
    title: str
    body: str
    questions: tuple[str, ...] = ()
    # The headings above it that its title does not carry yet, nearest last.
    parents: tuple[str, ...] = ()
    # The address that it was read from, in a site.
    page: str = ""


@dataclass
class Reading:
    drafts: list[Draft] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class _Section:
    path: list[Block]
    blocks: list[Block] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)


def split(content: Content) -> Reading:
    blocks = headings.find(content.blocks)
    sections = [section for section in _sections(blocks) if section.blocks]
    levels = [block.level for block in blocks if block.level]
    # A heading that comes first and has no equal names the whole document.
    has_title = bool(levels) and levels.count(levels[0]) == 1 and levels[0] < QUESTION
    title = next(block for block in blocks if block.level) if has_title else None
    reading = Reading(notes=list(content.notes))
    while len(sections) > 1 and sections[0].path in ([], [title]) and _is_cover(sections[0]):
        cover = shorten(plain(_body(sections.pop(0).blocks)), 200)
        reading.notes.append(f"O texto de abertura não virou artigo: “{cover}”.")
    for section in sections:
        names = [_name(heading.text) for heading in section.path]
        is_whole = len(sections) == 1 and len(_body(section.blocks)) > LONGEST_PIECE
        if not names or (is_whole and not names[-1].endswith("?") and not content.title):
            reading.drafts += _pieces(section.blocks, names)
            continue
        if content.title:
            names.insert(0, content.title)
        chapters = sum(heading is not title for heading in section.path[:-1])
        draft = Draft(names[-1], "", tuple(section.questions), tuple(names[:-1]))
        if _is_vague(draft.title) or (chapters and _ONE_WORD.fullmatch(draft.title)):
            draft = _with_parent(draft)
        reading.drafts += [replace(draft, body=part) for part in _parts(section.blocks)]
    return reading


def distinct(drafts: Sequence[Draft]) -> list[Draft]:
    """Each article once, and no two with the same title."""
    first: dict[tuple[str, str], Draft] = {}
    for draft in drafts:
        first.setdefault((key(draft.title), draft.body), draft)
    found = list(first.values())
    counts = Counter(key(draft.title) for draft in found)
    found = [_with_parent(draft) if counts[key(draft.title)] > 1 else draft for draft in found]
    taken: set[str] = set()
    numbers: Counter[str] = Counter()
    for at, draft in enumerate(found):
        title = name = shorten(draft.title, LONGEST_TITLE - len(" (99999)"))
        while key(title) in taken:
            numbers[name] += 1
            title = f"{name} ({numbers[name] + 1})"
        taken.add(key(title))
        found[at] = replace(draft, title=title)
    return found


def key(title: str) -> str:
    """What stays of a title when only its case, accents or punctuation change."""
    return " ".join(re.findall(r"[\w+]+", fold(title))) or title


def _sections(blocks: Sequence[Block]) -> list[_Section]:
    sections = [_Section([])]
    for block in blocks:
        last = sections[-1]
        if not block.level:
            last.blocks.append(block)
        elif (
            block.level == QUESTION
            and last.path
            and last.path[-1].level == QUESTION
            and not last.blocks
        ):
            last.questions.append(block.text)  # Two ways to ask for one answer.
        else:
            sections.append(_Section([*(h for h in last.path if h.level < block.level), block]))
    return sections


def _is_cover(section: _Section) -> bool:
    """A version and a date, say. A sentence or a labelled value is an answer to something."""
    text = _body(section.blocks)
    return len(text.split()) <= COVER_WORDS and not re.search(r"[.!]\*?(\s|$)|: |^- |R\$", text)


def _name(heading: str) -> str:
    name = unnumbered(plain(heading))
    if found := _ORDINAL.match(name) or _BARE_NUMBER.match(name):
        name = name[found.end() :]
    return name.rstrip(" :¶") or heading


def _is_vague(title: str) -> bool:
    return VAGUE.issuperset(word for word in words(title) if not word.isdigit() or len(word) > 2)


def _with_parent(draft: Draft) -> Draft:
    """The nearest heading above that names a subject goes in front."""
    for at, parent in reversed(list(enumerate(draft.parents))):
        if not _is_vague(parent) and label(parent) not in label(draft.title):
            return replace(draft, title=f"{parent}: {draft.title}", parents=draft.parents[:at])
    return draft


def _body(blocks: Sequence[Block]) -> str:
    parts = []
    for at, block in enumerate(blocks):
        is_close = block.is_tight or (block.is_item and blocks[at - 1].is_item)
        parts += ["\n" if is_close else "\n\n", block.text]
    return "".join(parts[1:])


def _parts(blocks: Sequence[Block], longest: int = LONGEST_BODY) -> Iterator[str]:
    """The text, cut between paragraphs, or else sentences, where it is too long."""
    part: list[Block] = []
    length = 0
    for block in (piece for whole in blocks for piece in _cut(whole, longest)):
        if part and length + len(block.text) > longest:
            yield _body(part)
            part, length = [], 0
        part.append(block)
        length += len(block.text) + 2
    yield _body(part)


def _cut(block: Block, longest: int) -> list[Block]:
    if len(block.text) <= longest:
        return [block]
    pieces = [""]
    for sentence in _SENTENCE_END.split(block.text):
        for part in textwrap.wrap(sentence, longest):
            if len(pieces[-1]) + len(part) >= longest:
                pieces.append("")
            pieces[-1] = f"{pieces[-1]} {part}".lstrip()
    return [Block(piece) for piece in pieces if piece]


def _pieces(blocks: Sequence[Block], parents: Sequence[str]) -> Iterator[Draft]:
    """Each paragraph, with the list that it leads into, goes by its first sentence."""
    groups: list[list[Block]] = [[]]
    length = 0
    for block in blocks:
        is_apart = length >= SHORTEST_PIECE or (length and len(block.text) >= SHORTEST_PIECE / 2)
        if is_apart and not block.is_item and groups[-1][-1].text.endswith((".", "!", ")")):
            groups.append([])
            length = 0
        groups[-1].append(block)
        length += len(block.text)
    for group in groups:
        for body in _parts(group, LONGEST_PIECE):
            opening = _SENTENCE_END.split(unnumbered(plain(body.split("\n")[0])), maxsplit=1)[0]
            title = shorten(opening, PIECE_TITLE).rstrip(".:") or body[:PIECE_TITLE]
            yield Draft(title, body, parents=tuple(parents))

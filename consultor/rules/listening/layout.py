"""The structure of minutes: headings, lists, tables and speakers, down to sentences."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from consultor.rules.items import Nature
from consultor.rules.listening import cues, headings, people, typography, verbs
from consultor.rules.listening.spans import Span

# "Dor 2 — …" opens an entry, which the lines below it go on with.
_ENTRY = re.compile(
    r"#* ?((?:dor|problema|ponto|gargalo|acao|decisao|etapa|passo|item"
    r"|meta) (?:no? )?\d\d?) ?[-–—:.)] "
)
# In an interview, the marks of a question and of its answer stand for the speakers.
_ROLES = dict.fromkeys(("p", "pergunta"), "Consultor") | dict.fromkeys(("r", "resposta"), "Cliente")


@dataclass(frozen=True)
class Sentence:
    span: Span
    # Sentences of one paragraph, bullet or row share this number.
    line: int
    # What its heading suggests that it is, or what its own label says.
    section: Nature | None = None
    is_labelled: bool = False
    heading: Span | None = None
    speaker: str = ""
    is_listed: bool = False
    is_nested: bool = False
    is_asked: bool = False
    # Of a table's row, by the keys of headings.COLUMNS and "main".
    cells: Mapping[str, Span] = field(default_factory=dict)


@dataclass
class Page:
    sentences: list[Sentence] = field(default_factory=list)
    # Titles, and lines such as "Presentes: …", which hold names and the date but no item.
    front: list[Span] = field(default_factory=list)
    has_structure: bool = False
    # The positions of a pasted e-mail, whose requests are for its own reader.
    letter: range = range(0)


def read(text: Span) -> Page:
    lines = list(typography.unwrapped(list(text.lines())))
    reader = _Reader(typography.speakers(lines))
    for number, line in enumerate(typography.unsigned(lines)):
        following = next(filter(None, lines[number + 1 : number + 3]), None)
        reader.take(line, number, following)
    return replace(reader.page, letter=typography.letter(text))


class _Reader:
    def __init__(self, speakers: frozenset[str]) -> None:
        self.page = Page(has_structure=bool(speakers))
        self.speakers = speakers
        self.speaker = ""
        self.heading: Span | None = None
        self.section: Nature | None = None
        self.in_front = False
        # A heading that is marked as one lasts until the next, and any other for one block.
        self.lasts = False
        self.taken = 0
        self.after_gap = False
        self.was_listed = False
        self.counted = 0
        self.entry: int | None = None
        self.columns: list[str] = []

    def take(self, whole: Span, number: int, following: Span | None) -> None:
        if not re.search(r"[a-z]|\d", whole.plain) or re.search(r"\d --> \d", whole.plain):
            self.after_gap = self.after_gap or "|" not in whole.plain
            return
        line = whole.part(len(whole.plain) - len(whole.plain.lstrip()))
        if len(cells := typography.cells(line)) > 1:
            self._row(line, cells, number)
            return
        self.columns = []
        line, is_listed = self._unmarked(line)
        if (entry := _ENTRY.match(line.plain)) and line.cut(entry.end()):
            self._open(self.heading, headings.section_of(entry[1]) or self.section)
            line, is_listed, self.entry = line.part(entry.end()), True, number
            self.page.has_structure = True
        elif self.entry is not None and not self.after_gap:
            number, is_listed = self.entry, True
        elif (
            self.was_listed and not is_listed and not self.after_gap and whole.plain.startswith(" ")
        ):
            number, is_listed = (
                self.page.sentences[-1].line if self.page.sentences else number,
                True,
            )
        else:
            self.entry = None
        if self.taken and self._has_ended(line, is_listed):
            self._open(None, None)
        after_gap, self.after_gap = self.after_gap, False
        line = self._spoken(line)
        if not line or self._titles(line, following, is_listed=is_listed, after_gap=after_gap):
            return
        self.taken, self.was_listed = self.taken + 1, is_listed
        if self.in_front:
            self.page.front.append(line)
            return
        is_nested = whole.plain.startswith((" ", "\t")) and is_listed
        model = Sentence(line, number, self.section, False, self.heading, self.speaker, is_listed)
        self._prose(line, replace(model, is_nested=is_nested))

    def _has_ended(self, line: Span, is_listed: bool) -> bool:
        if self.in_front:
            return (
                self.after_gap
                or line.size > headings.LONGEST_HEADING
                or is_listed != self.was_listed
            )
        if self.was_listed:
            return self.after_gap and not is_listed
        return self.after_gap and not self.lasts

    def _unmarked(self, line: Span) -> tuple[Span, bool]:
        if stamp := typography.STAMP.match(line.plain):
            return line.part(stamp.end()), False
        marker = typography.MARKER.match(line.plain)
        # A bare number is a marker only where it counts the lines.
        count = re.match(r"(\d\d?)\s(?=[a-z])", line.plain)
        is_counted = count and int(count[1]) == self.counted + 1 and self.section is not Nature.FACT
        self.counted = self.counted + 1 if is_counted and self.section else 0
        marker = count if self.counted else marker
        return (line.part(marker.end()), True) if marker else (line, False)

    def _spoken(self, line: Span) -> Span:
        name, end = typography.speaker(line)
        if name and name.plain in self.speakers:
            self.speaker = _ROLES.get(name.plain) or people.unshouted(name.text)
            return line.part(end)
        return line

    def _open(self, heading: Span | None, section: Nature | None, *, lasts: bool = False) -> None:
        self.heading, self.section, self.lasts = heading, section, lasts
        self.taken, self.in_front = 0, False

    def _titles(
        self, line: Span, following: Span | None, *, is_listed: bool, after_gap: bool
    ) -> bool:
        title = line.cut(len(line.plain) - len(line.plain.lstrip("# ")))
        label = typography.LABEL.match(title.plain)
        if label and not self.speaker and self._is_a_field(title, label, following):
            self.page.front.append(title)
            self.page.has_structure = following is not None or self.page.has_structure
            # "Cliente: metalúrgica, 40 funcionários" goes on to describe the firm.
            _, _, rest = title.plain.partition(", ")
            if label[1] in ("cliente", "empresa", "ramo") and len(rest.split()) > 2:
                self._prose(title.cut(len(title) - len(rest)), Sentence(title, -1))
            return True
        if following is None or self.speaker or (label and not line.plain.startswith("#")):
            return False
        is_marked = (
            line.plain.startswith("#")
            or headings.is_bold(title)
            or (line.cased.isupper() and title.size < 15)
        )
        is_short = title.size <= headings.LONGEST_HEADING and not re.search(r"\d", title.plain)
        section, is_front = headings.section_of(title.plain), headings.FRONT.fullmatch(title.plain)
        is_a_formula = re.match(
            r"o que|como|onde|quem|ficou|(?:es)?ta (?:tudo|ok)|nao (?:é|e|sao) ", title.plain
        )
        has_verb = verbs.finite(title.plain) and not is_a_formula
        is_bare = is_short and not has_verb and not line.plain.endswith((".", ";", "!"))
        is_an_icon = (
            after_gap
            and _before(line).startswith("•")
            and "•" not in line.source.typed[max(line.source.starts[line.start] - 3, 0) :][:3]
        )
        is_bullet = is_listed and not is_an_icon and not re.search(r"[\divx]\W+$", _before(line))
        is_named = (
            is_bare
            and not is_bullet
            and (
                is_front
                or (
                    section
                    and title.size <= 5
                    and not cues.TROUBLE.search(headings.SECTIONS[section].sub("", title.plain))
                )
            )
        )
        if is_named and (verbs.opens_with_infinitive(title.plain) or (is_listed and self.in_front)):
            is_named = after_gap
        is_set_off = (
            after_gap and is_bare and title.size <= 4 and not cues.TROUBLE.search(title.plain)
        )
        is_set_off = is_set_off and not is_bullet and not verbs.opens_with_infinitive(title.plain)
        is_above = typography.MARKER.match(following.plain) and not is_listed
        is_numbered = is_listed and not following.plain[:1].isdigit()
        leads = (is_bare and is_above and not self.taken) or (
            is_set_off and (is_above or is_numbered)
        )
        is_first = (
            not self.page.sentences and len(self.page.front) < 3 and headings.is_a_title(title)
        )
        is_first = is_first and not (self.page.front and (is_named or is_listed or self.section))
        is_shouted = line.cased.isupper() and following.cased.isupper() and not is_named
        if line.cased.isupper() and not is_first and (has_verb or not is_short or is_shouted):
            is_marked = line.plain.startswith("#")
        if not (is_marked or is_named or leads or is_first or (is_short and line.plain[-1] == ":")):
            return False
        self._open(title, None if is_first else section, lasts=is_marked or is_listed)
        self.in_front = bool(is_front) and not is_first
        self.page.front.append(title)
        self.page.has_structure = True
        return True

    def _is_a_field(self, line: Span, label: re.Match[str], following: Span | None) -> bool:
        """ "Cliente: Padaria Sol" heads the minutes, and "Cliente: não paga" is news."""
        name, rest = label[1], line.plain[label.end() :]
        if not headings.FRONT.fullmatch(name):
            return False
        if (
            following is None
            and not self.page.front
            and (name == "agenda" or line.size > headings.LONGEST_HEADING)
        ):
            return False
        if name not in ("cliente", "empresa", "telefone", "local", "horario"):
            return True
        complains = cues.TROUBLE.search(rest) or cues.NEGATION.search(rest)
        return self.section is not Nature.STEP and not (complains and ", " not in rest)

    def _row(self, line: Span, cells: Sequence[Span], number: int) -> None:
        self.page.has_structure = True
        names = [
            next((k for k, v in headings.COLUMNS.items() if v.search(c.plain)), "") for c in cells
        ]
        titles = [headings.section_of(cell.plain) for cell in cells]
        known = sum(
            bool(name or title or headings.HEADER.search(cell.plain)) and cell.size <= 4
            for name, title, cell in zip(names, titles, cells, strict=True)
        )
        if not self.columns and known >= 2 and not re.search(r"\d", line.plain):
            dated = Nature.DECISION if {"owner", "due"} <= set(names) else None
            section = next(filter(None, titles), dated or self.section)
            self._open(self.heading, section)
            self.columns = ["" if name == section else name for name in names]
            return
        is_front = not self.columns and headings.FRONT.fullmatch(cells[0].plain.partition(":")[0])
        is_a_title = not number and re.search(r"\b(?:ata|reuniao|visita|call)\b", line.plain)
        if self.in_front or is_front or is_a_title:
            self.page.front.append(line)
            return
        named: dict[str, Span] = {}
        for name, cell in zip([*self.columns, *[""] * len(cells)], cells, strict=False):
            if cell and (named or not cell.plain.isdigit()):
                named.setdefault(name or "main", cell)
        if named:
            span = next(iter(named.values())).through(line).cut(0)
            span = span.cut(0, min(len(span), typography.LONGEST_SENTENCE))
            row = Sentence(
                span, number, self.section, bool(self.columns), self.heading, cells=named
            )
            self.page.sentences.append(replace(row, is_listed=True))
        self.taken, self.was_listed, self.after_gap = self.taken + 1, True, False

    def _prose(self, line: Span, model: Sentence) -> None:
        found = list(typography.sentences(line))
        # "1) Reimpressão. Um em cada doze…" opens with its topic.
        if model.is_listed and found[1:] and found[0][0].size < 3 and not found[0][1]:
            found[:2] = [(found[0][0].through(found[1][0]), found[1][1])]
        for span, is_asked in found:
            label = typography.LABEL.match(span.plain)
            own = replace(model, span=span, is_asked=is_asked)
            if label and (section := headings.labelled(label[1])) and span.cut(label.end()):
                title, body = (
                    span.cut(0, label.end()),
                    span.cut(label.end()).after(typography.NUMERAL),
                )
                if section is not Nature.CAUSE:
                    model = replace(model, section=section, heading=title)
                # "Perda: R$ 3 mil" is nothing without its label.
                body = span if re.match(r"\W*(?:r\$|\d)", body.plain) and body.size < 5 else body
                is_firm = title.size <= 4 or section is Nature.STEP
                own = replace(own, span=body, section=section, heading=title, is_labelled=is_firm)
            self.page.sentences.append(own)
        last = self.page.sentences[-1].span if self.page.sentences else line
        if line.plain.endswith(":") and last.end >= line.start:
            self._open(last, headings.section_of(last.plain))


def _before(line: Span) -> str:
    return line.source.plain[max(line.start - 6, 0) : line.start].rsplit("\n", 1)[-1]

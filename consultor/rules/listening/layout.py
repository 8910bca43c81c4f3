"""The structure of minutes: headings, lists, tables and speakers, down to sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from balcao.core.text.phrases import either, phrases
from consultor.rules.items import Nature
from consultor.rules.listening import cues, verbs
from consultor.rules.listening.amounts import MONTH
from consultor.rules.listening.spans import Span

# In words.
LONGEST_HEADING = 9
# In characters.
LONGEST_SENTENCE = 600
WRAPPED_AT = range(55, 125)

# What a heading or a label says of what follows. The first that fits wins.
_TITLES = {
    Nature.DENIAL: r"""o que (?:\w+ )?nao (?:é|e|foi|pesa|preocupa)(?! bo| feit)
        descart(?:ad\w+|amos|ou)|afastad[oa]s|negativas|negad[oa]s
        nao (?:é|e|sao) (?:\w+ )?(?:problema|causa)s?|pontos? (?:fortes?|positivos?)
        o que (?:\w+ )?(?:bem|funciona|ok)|fora de (?:questao|suspeita)
        tudo (?:certo|bem|ok)(?: com)?$|^(?:esta |ta )?ok$|sem problemas?|nao se aplica|forcas""",
    Nature.DECISION: r"""decis\w+|decid\w+|delibera\w+|encaminhamentos?
        proxim[oa]s? (?:passos?|acoes)|acao|acoes|combinad\w+|combinamos|tarefas?|pendencias?
        (?:a|para) fazer|o que ficou|to[ -]dos?|^todo$|providencias?|plano(?= de| imediato|$)
        compromissos?|acord(?:os|ado)|definicoes|definido|resolucoes|resolvido
        quem (?:faz|fica com) o que|action items?|next steps|licao de casa|dever de casa
        o que (?:\w+ )?fazer|recomendacoes|medidas|ficou assim|atribuicoes|follow.?ups?|acertos""",
    Nature.GOAL: r"""metas?|objetivos?|a?onde (?:\w+ )?quer\w* (?:chegar|estar)
        o que (?:\w+ ){0,2}quer\w*|alvo|expectativas?|resultados? esperados?|norte|sonho
        visao de futuro|ambicao""",
    Nature.CAUSE: r"causas?|motivos?|por ?ques?|razao|razoes|origem|explicacao|raiz",
    Nature.PROBLEM: r"""diagnostico|constatacoes|problemas?|dor|dores|dificuldades?|queixas?
        reclamacoes|gargalos?|desafios?|perdas?|achados
        (?:pontos?|situacoes|questoes) (?:levantad[oa]s?|critic[oa]s?|de atencao|fracos?|de dor
        de melhoria|negativos?|encontrad[oa]s|observad[oa]s)
        o que (?:\w+ ){0,2}(?:reclama\w*|apareceu|doi|incomoda|preocupa|pega|pegando|aperta|mal
        errado|ruim|trava|ouvi|vimos|vi|encontr\w+)|riscos?|ocorrencias?
        onde (?:\w+ ){0,2}(?:doi|aperta|perde|vaza|escapa)|preocupacoes|sintomas?|falhas
        entraves|nao conformidades|fraquezas|vazamentos|alertas""",
    Nature.STEP: r"""fluxo(?! de caixa)|processos?(?! trabalh)|rotina|passo a passo|etapas?
        caminho|jornada|percurso|as is|trajeto|passos?
        como (?:\w+ ){0,3}(?:funciona|anda|é|e|feit[oa]|acontece|roda|corre|sai|chega|faz\w*)
        ciclo|sequencia|^d[oa] \w+ (?:ate )?(?:a|ao|o) \w+$""",
    Nature.FACT: r"""numeros|retrato|dados|contexto|panorama|perfil|sobre a empresa|visao geral
        indicador\w*|fatos?|caracterizacao|porte|tamanho|raio.x|a empresa|o negocio|ficha
        historico|quem (?:é|sao)""",
}
_SECTIONS = {nature: phrases(said) for nature, said in _TITLES.items()}
_FRONT = re.compile(
    either(
        r"""presentes?|pres|presenca|participantes?|participaram|ausentes?|estiveram presentes
        convidados|(?:quem )?estava\w*(?: presentes?| na \w+)?|quem participou
        lista de presenca|pauta|agenda|ordem do dia|temas?|assunto|data(?: e \w+)?|local
        hora(?:rio)?|inicio|termino|duracao|de|para|cc|enviad[oa](?: em)?|empresa|cliente|ramo
        setor|segmento|atividade|razao social|cnpj|endereco|ref|re|fwd?|anexos?|redator\w*
        secretari[oa]|elaborad[oa] por|ata(?: \w+){0,2}|assinaturas?|telefone|e-?mail|com
        proxima (?:reuniao|visita|conversa)|proximo encontro
        objetivo d[ao] (?:reuniao|visita|encontro)|duvidas?(?: \w+){0,3}
        (?:obs|nota|lembrete)\.? (?:para mim|pessoal)|consultora? responsavel"""
    )
)
_STAMP = re.compile(
    r"[\[(]?(?:\d\d?/\d\d?(?:/\d{2,4})?,? )?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?"
    r"(?:,? \d\d?/\d\d?/\d{2,4})?(?:[\])] ?| [-–] | (?=[^:]{2,25}: ))"
)
_MARKER = re.compile(
    r"(?:(?:[-–—*•·▪◦>+]+|[^\w\s\"“'(\[#|$]+|\[[ x]?\]"
    r"|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]+)[.)]"
    r"|\d{1,2}(?:\.\d{1,2})+(?! (?:mil|mi|k|milh\w+)\b)|(?:\d{1,2}o?|[ivx]{1,4}) ?[-–])\s+"
    r"|[-•](?=[a-z])|\d\)(?=[a-z]))+"
)
_LABEL = re.compile(
    r"([^:.!?]{1,60}?|(?:sra?|dra?|obs|pres)\.[^:.!?]{0,30})(?::| =)(?:\s|$|(?=[a-z]))"
)
# "Dor 2 — …" opens an entry, which the lines below it go on with.
_ENTRY = re.compile(
    r"#* ?((?:dor|problema|ponto|gargalo|acao|decisao|etapa|passo|item"
    r"|meta) (?:no? )?\d\d?) ?[-–—:.)] "
)
_FAREWELL = re.compile(
    r"(?:um |grande |forte )*(?:abracos?|abs|att|atenciosamente|cordialmente|saudacoes|beijos?"
    r"|bjs)\W*"
)
_END = re.compile(r"[.!?…;？]+[\"”)]?(?:\s+|$)")
_NUMERAL = re.compile(r"(?:e )?\(?(?:[ivx]+|[a-z]|\d)\) ")
# "…, né?" asks nothing.
_TAG = re.compile(r"(?:,? (?:ne|entendeu)|, (?:sabe|entende|viu|ta|certo|acredita|ok|beleza))$")
_SHORTENED = re.compile(
    r"\b(?:sra?|srta|dra?|profa?|eng|av|aprox|proxima|faturamento|funcionarios|tel|ex|obs|resp|ref"
    r"|qtde?|dep|adm|sto|sta|cia|pag|med|max|[a-z])$"
)
_COLUMNS = {
    "owner": phrases(r"quem|resp\w*|dono|executor|area|setor|ator"),
    "due": phrases(r"quando|prazo|data|ate|entrega"),
    "cause": _SECTIONS[Nature.CAUSE],
    "decision": _SECTIONS[Nature.DECISION],
    "other": phrases(r"status|situacao|obs\w*|prioridade|^(?:no?|nao|item|id|ordem)$"),
}
# In an interview, the marks of a question and of its answer stand for the speakers.
_ROLES = dict.fromkeys(("p", "pergunta"), "Consultor") | dict.fromkeys(("r", "resposta"), "Cliente")
_MEETING = re.compile(
    r"(?:^|[/|,–—-] )(?:ata|reuniao|visita|notas?(?! fisc)|anotac\w+|resumo|relat\w+|memoria"
    r"|conversa|call|entrevista"
    r"|transcricao|registro|diagnostico|kick.?off)\b"
)
_HEADER = phrases(r"o que|valor|impacto|descricao|custo|atividade|quanto|item")
_ANNOUNCES = phrases(r"assim|seguintes?|abaixo|descrit\w+")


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
    # Of a table's row, by the keys of _COLUMNS and "main".
    cells: Mapping[str, Span] = field(default_factory=dict)


@dataclass
class Page:
    sentences: list[Sentence] = field(default_factory=list)
    # Titles, and lines such as "Presentes: …", which hold names and the date but no item.
    front: list[Span] = field(default_factory=list)
    has_structure: bool = False


def read(text: Span) -> Page:
    lines = list(_unwrapped(list(text.lines())))
    reader = _Reader(_speakers(lines))
    for number, line in enumerate(_unsigned(lines)):
        following = next(filter(None, lines[number + 1 : number + 3]), None)
        reader.take(line, number, following)
    return reader.page


def section_of(title: str) -> Nature | None:
    if re.search(r"\bnao (?:funciona|(?:vai|esta|ta|anda) (?:bem|bom|legal|funcionando))", title):
        return Nature.PROBLEM
    found = {nature: hit for nature, words in _SECTIONS.items() if (hit := words.search(title))}
    if Nature.DENIAL in found:
        return Nature.DENIAL
    return min(found, key=lambda nature: found[nature].start(), default=None)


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
        if len(cells := _cells(line)) > 1:
            self._row(line, cells, number)
            return
        self.columns = []
        line, is_listed = self._unmarked(line)
        if (entry := _ENTRY.match(line.plain)) and line.cut(entry.end()):
            self._open(self.heading, section_of(entry[1]) or self.section)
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
            return self.after_gap or line.size > LONGEST_HEADING or is_listed != self.was_listed
        if self.was_listed:
            return self.after_gap and not is_listed
        return self.after_gap and not self.lasts

    def _unmarked(self, line: Span) -> tuple[Span, bool]:
        if stamp := _STAMP.match(line.plain):
            return line.part(stamp.end()), False
        marker = _MARKER.match(line.plain)
        # A bare number is a marker only where it counts the lines.
        count = re.match(r"(\d\d?)\s(?=[a-z])", line.plain)
        is_counted = count and int(count[1]) == self.counted + 1 and self.section is not Nature.FACT
        self.counted = self.counted + 1 if is_counted and self.section else 0
        marker = count if self.counted else marker
        return (line.part(marker.end()), True) if marker else (line, False)

    def _spoken(self, line: Span) -> Span:
        name, end = _speaker(line)
        if name and name.plain in self.speakers:
            self.speaker = _ROLES.get(name.plain, name.text)
            return line.part(end)
        return line

    def _open(self, heading: Span | None, section: Nature | None, *, lasts: bool = False) -> None:
        self.heading, self.section, self.lasts = heading, section, lasts
        self.taken, self.in_front = 0, False

    def _titles(
        self, line: Span, following: Span | None, *, is_listed: bool, after_gap: bool
    ) -> bool:
        title = line.cut(len(line.plain) - len(line.plain.lstrip("# ")))
        label = _LABEL.match(title.plain)
        if label and _FRONT.fullmatch(label[1]) and not self.speaker:
            is_an_actor = self.section is Nature.STEP and label[1] in ("cliente", "empresa")
            if not is_an_actor and (following or self.page.front or title.size <= LONGEST_HEADING):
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
            or _is_bold(title)
            or (line.cased.isupper() and title.size < 15)
        )
        is_short = title.size <= LONGEST_HEADING and not re.search(r"\d", title.plain)
        section, is_front = section_of(title.plain), _FRONT.fullmatch(title.plain)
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
                    and not cues.TROUBLE.search(_SECTIONS[section].sub("", title.plain))
                )
            )
        )
        if is_named and (verbs.opens_with_infinitive(title.plain) or (is_listed and self.in_front)):
            is_named = after_gap
        is_set_off = (
            after_gap and is_bare and title.size <= 4 and not cues.TROUBLE.search(title.plain)
        )
        is_set_off = is_set_off and not is_bullet and not verbs.opens_with_infinitive(title.plain)
        is_above = _MARKER.match(following.plain) and not is_listed
        is_numbered = is_listed and not following.plain[:1].isdigit()
        leads = (is_bare and is_above and not self.taken) or (
            is_set_off and (is_above or is_numbered)
        )
        is_first = not self.page.sentences and len(self.page.front) < 3 and _is_a_title(title)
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

    def _row(self, line: Span, cells: Sequence[Span], number: int) -> None:
        self.page.has_structure = True
        names = [next((k for k, v in _COLUMNS.items() if v.search(c.plain)), "") for c in cells]
        titles = [section_of(cell.plain) for cell in cells]
        known = sum(
            bool(name or title or _HEADER.search(cell.plain)) and cell.size <= 4
            for name, title, cell in zip(names, titles, cells, strict=True)
        )
        if not self.columns and known >= 2 and not re.search(r"\d", line.plain):
            dated = Nature.DECISION if {"owner", "due"} <= set(names) else None
            section = next(filter(None, titles), dated or self.section)
            self._open(self.heading, section)
            self.columns = ["" if name == section else name for name in names]
            return
        is_front = not self.columns and _FRONT.fullmatch(cells[0].plain.partition(":")[0])
        if self.in_front or is_front:
            self.page.front.append(line)
            return
        named: dict[str, Span] = {}
        for name, cell in zip([*self.columns, *[""] * len(cells)], cells, strict=False):
            if cell and (named or not cell.plain.isdigit()):
                named.setdefault(name or "main", cell)
        if named:
            span = next(iter(named.values())).through(line).cut(0)
            span = span.cut(0, min(len(span), LONGEST_SENTENCE))
            row = Sentence(
                span, number, self.section, bool(self.columns), self.heading, cells=named
            )
            self.page.sentences.append(replace(row, is_listed=True))
        self.taken, self.was_listed, self.after_gap = self.taken + 1, True, False

    def _prose(self, line: Span, model: Sentence) -> None:
        found = list(_sentences(line))
        # "1) Reimpressão. Um em cada doze…" opens with its topic.
        if model.is_listed and found[1:] and found[0][0].size < 3 and not found[0][1]:
            found[:2] = [(found[0][0].through(found[1][0]), found[1][1])]
        for span, is_asked in found:
            label = _LABEL.match(span.plain)
            own = replace(model, span=span, is_asked=is_asked)
            if label and (section := _labelled(label[1])) and span.cut(label.end()):
                title, body = span.cut(0, label.end()), span.cut(label.end()).after(_NUMERAL)
                if section is not Nature.CAUSE:
                    model = replace(model, section=section, heading=title)
                # "Perda: R$ 3 mil" is nothing without its label.
                body = span if re.match(r"\W*(?:r\$|\d)", body.plain) and body.size < 5 else body
                is_firm = title.size <= 4 or section is Nature.STEP
                own = replace(own, span=body, section=section, heading=title, is_labelled=is_firm)
            self.page.sentences.append(own)
        last = self.page.sentences[-1].span if self.page.sentences else line
        if line.plain.endswith(":") and last.end >= line.start:
            self._open(last, section_of(last.plain))


def _labelled(label: str) -> Nature | None:
    if re.search(r"\d", re.sub(r" \d\d?$", "", label)):
        return None
    section = section_of(label)
    if len(label.split()) <= 2 or _ANNOUNCES.search(label) or label.endswith("-se"):
        return section
    opens = section is not None and _SECTIONS[section].search(" ".join(label.split()[:4]))
    is_bare = not verbs.finite(label) or re.match(r"o que|como|ficou|ficaram", label)
    names_it = section is Nature.PROBLEM and re.search(r" (?:d[eao]s?|com|n[ao]s?|em) ", label)
    return section if opens and is_bare and not names_it else None


def _is_bold(title: Span) -> bool:
    if not title or title.size > LONGEST_HEADING:
        return False
    source = title.source
    start, end = source.starts[title.start], source.ends[title.end - 1]
    opens = re.search(r"(?:^|\n)[^\w\n]*\*[\d. ]*$", source.typed[max(start - 9, 0) : start])
    return bool(opens and re.match(r":?\*", source.typed[end : end + 2])) and "*" not in title.quote


def _before(line: Span) -> str:
    return line.source.plain[max(line.start - 6, 0) : line.start].rsplit("\n", 1)[-1]


def _is_a_title(line: Span) -> bool:
    plain = line.plain
    if line.size > 2 * LONGEST_HEADING or ". " in plain or verbs.opens_with_infinitive(plain):
        return False
    is_dated = re.search(rf"\b\d\d?(?:/\d\d?| de (?:{MONTH}))\b", plain) and not verbs.finite(plain)
    is_capitalised = all(word[0].isupper() or len(word) < 4 for word in line.cased.split())
    is_a_name = line.size > 1 and is_capitalised and not re.search(r"\d", plain)
    is_a_name = (
        is_a_name and not section_of(plain) and not (line.cased.isupper() and verbs.finite(plain))
    )
    return bool(_MEETING.search(plain) or is_dated or is_a_name)


def _cells(line: Span) -> list[Span]:
    inner = line.part(line.plain.startswith("|"), len(line) - line.plain.endswith("|"))
    edges = [0, *(at for it in re.finditer(r"[|\t]", inner.plain) for at in it.span()), len(inner)]
    cells = list(map(inner.cut, edges[::2], edges[1::2]))
    is_a_list = re.match(r"(?:[^\w\s]|\w{1,2}[.)])\t", line.plain)
    return [] if is_a_list else cells


def _speaker(line: Span) -> tuple[Span | None, int]:
    match = re.match(
        r"([a-z][a-z. ]{0,28}?(?: \d)?)(?: \([^)]{1,30}\))?(?::(?: |$)| \d\d?:\d\d(?::\d\d)?$)",
        line.plain,
    )
    return (line.cut(0, match.end(1)), match.end()) if match else (None, 0)


def _speakers(lines: Sequence[Span]) -> frozenset[str]:
    """In a transcript, most lines start with a name, and the names come back."""
    names: Counter[str] = Counter()
    for line in lines:
        stamp = _STAMP.match(line.plain)
        name, _ = _speaker(line.part(stamp.end() if stamp else 0))
        if (
            name
            and name.size <= 3
            and not section_of(name.plain)
            and (stamp or name.plain == "cliente" or not _FRONT.fullmatch(name.plain))
        ):
            names[name.plain] += 2 if stamp else 1
    is_talk = sum(count > 1 for count in names.values()) > 1
    is_most = names.total() * 3 > sum(map(bool, lines))
    return frozenset(names) if is_talk and is_most else frozenset()


def _unsigned(lines: Sequence[Span]) -> Sequence[Span]:
    """An e-mail without its signature."""
    for at in range(max(len(lines) - 9, 2), len(lines)):
        is_all_short = all(
            each.size < 12 and not verbs.finite(each.plain) for each in lines[at + 1 :]
        )
        if _FAREWELL.fullmatch(lines[at].plain) and is_all_short:
            return lines[:at]
    return lines


def _unwrapped(lines: Sequence[Span]) -> Iterator[Span]:
    """Joins the lines that an e-mail or a PDF broke in mid-sentence."""
    width = max(map(len, lines))
    is_prose = sum(line.plain.endswith(".") for line in lines) * 8 >= sum(map(bool, lines))
    is_prose = is_prose and any(
        len(line) > width * 0.7
        and line.cased[:1].isalpha()
        and not line.cased.islower()
        and below.cased[:1].islower()
        for line, below in pairwise(lines)
    )
    held: Span | None = None
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        held = held.through(line) if held else line
        words = following.plain.lstrip() if following else ""
        if line and words and not _MARKER.match(words) and not re.search(r"[|\t]", words):
            is_full = (
                is_prose
                and width in WRAPPED_AT
                and len(line) + len(words.split()[0]) > width * 0.85
            )
            dangles = line.plain.rsplit(" ", 1)[-1] in (*verbs.BEFORE_A_NOUN, "e", "que", "r$")
            is_open = line.plain[-1] not in ".!?:;" and not _LABEL.match(words[:25])
            if is_open and (is_full or (dangles and len(line) > 40)) and not line.cased.isupper():
                continue
        yield held
        held = None


def _sentences(line: Span) -> Iterator[tuple[Span, bool]]:
    plain, cased, start = line.plain, line.cased, 0
    for match in [*_END.finditer(plain), None]:
        end, mark = (match.start(), match[0]) if match else (len(plain), "")
        before = plain[max(start, end - 80) : end]
        if match and mark.rstrip() == "." and match.end() < len(plain):
            is_a_title = re.search(r"\b(?:sra?|dra?|profa?|eng|av|resp|aprox)$", before)
            is_short = _SHORTENED.search(before) and not cased[match.end()].isupper()
            is_spelt_out = line.part(start, end).quote.lower().endswith(("mento", "rios"))
            if is_a_title or (is_short and not is_spelt_out):
                continue
        if (
            match
            and before.count("(") > before.count(")")
            and ")" in plain[end : end + 80]
            and ")" not in mark
        ):
            continue
        end += ")" in mark
        while end - start > LONGEST_SENTENCE * 8:
            gap = plain.rfind(" ", start + 1, start + LONGEST_SENTENCE * 8)
            stop = gap if gap > 0 else start + LONGEST_SENTENCE * 8
            yield line.cut(start, stop), False
            start = stop
        span, is_asked = line.cut(start, end).after(_NUMERAL), "?" in mark or "？" in mark
        if tag := _TAG.search(span.plain):
            span, is_asked = span.cut(0, tag.start()), False
        if span:
            yield span, is_asked
        start = match.end() if match else end

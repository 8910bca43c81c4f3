"""Turning actions in any spelling into typed ones, once."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from balcao.core.text import prose
from balcao.core.text.normalising import shorten, words
from consultor.rules import actions, due, kinds, phases
from consultor.rules.actions import Action, Refused, Type
from consultor.rules.analyses.spec import Needs
from consultor.rules.brief import Fact
from consultor.rules.fields import Fields, as_text, key
from consultor.rules.kinds import Kind, Order, Style
from consultor.rules.queries import posting

MOST_ACTIONS = 30
MOST_CARDS = 100
TITLE_LENGTH = 200
INSTRUCTION_LENGTH = 500
FORMATS = {
    **dict.fromkeys(("md", "markdown", "text", "texto", "html"), "md"),
    **dict.fromkeys(("docx", "doc", "word"), "docx"),
    **dict.fromkeys(("xlsx", "xls", "excel", "planilha"), "xlsx"),
    "pdf": "pdf",
}
DATE_FORMS = "Use +7d, 2027-01-31 ou 31/01/2027."


class Unreadable(Exception):
    """Its message tells the consultant what is wrong with the action."""


def route(raw: Sequence[object], now: datetime) -> tuple[Action, ...]:
    """One result for each action. One that cannot be read is Refused, and the others stand."""
    routed = [_route(each, now) for each in raw[:MOST_ACTIONS]]
    if len(raw) > MOST_ACTIONS:
        routed.append(Refused("?", f"Um turno executa no máximo {MOST_ACTIONS} ações."))
    return tuple(routed)


def facts(given: Mapping[str, str]) -> tuple[Fact, ...]:
    return tuple(
        Fact("_".join(words(name))[:60], shorten(name.replace("_", " "), 80).capitalize(), value)
        for name, value in given.items()
    )


def document(name: str, fields: Fields | None = None) -> Order:
    """The order for a type of deliverable. An unknown type is a general document."""
    fields = fields or Fields()
    kind = kinds.named(name) or Kind.GENERAL
    if kind is Kind.PROCESS_MAP:
        return _map(fields, Style.TO_BE if "tobe" in key(name) else Style.AS_IS)
    title = fields.text("title", "titulo", "nome")
    if kind is Kind.GENERAL and not title:
        spaced = name.replace("_", " ")
        title = prose.capital(spaced)
    return Order(
        kind=kind,
        title=shorten(title or kinds.TITLES[kind], TITLE_LENGTH),
        subject=(title if key(name) == Kind.GENERAL else name) if kind is Kind.GENERAL else "",
        sections=fields.texts("sections", "secoes"),
        format=FORMATS.get(key(fields.text("format", "formato")), "md"),
    )


def process_map(style: Style) -> Order:
    return _map(Fields(), style)


def _route(raw: object, now: datetime) -> Action:
    if isinstance(raw, str):
        raw = {"type": raw}
    if not isinstance(raw, Mapping):
        return Refused("?", "Uma ação precisa ser um objeto com o campo type.")
    name = shorten(Fields(raw).text("type", "action", "acao", "tipo"), 60)
    kind = _TYPES.get(key(name))
    if kind is None:
        return Refused(name or "?", "Não conheço essa ação." if name else "A ação não tem type.")
    flat = {field: value for field, value in raw.items() if key(as_text(value)) != key(kind)}
    try:
        return _READERS[kind](kind, Fields(flat, Fields(raw).get("params", "parametros")), now)
    except Unreadable as error:
        return Refused(kind, str(error))


def _diagnose(kind: Type, fields: Fields, now: datetime) -> Action:
    return actions.Diagnose(
        area=shorten(fields.text("area", "domain", "dominio"), 80),
        goals=fields.texts("goals", "objetivos", "metas"),
        hypotheses=fields.texts("hypotheses", "hipoteses", "hypothesis", "hipotese"),
    )


def _analyze(kind: Type, fields: Fields, now: datetime) -> Action:
    method = fields.text("method", "metodo", "metodologia", "methodology", "analysis", "analise")
    method = method or fields.text("tipo", "nome", "name", "framework")
    if kind is Type.WHAT_IF:
        method = kind.value
    elif kind is Type.APLICAR_METODOLOGIA and not method:
        raise Unreadable("Falta o nome da metodologia.")
    return actions.Analyze(
        method=shorten(method or "pareto", 80),
        question=fields.text("scenario", "cenario", "scenarios", "question", "pergunta", "goal"),
        dataset=fields.text("dataset", "dataset_id", "arquivo"),
        columns=fields.pairs("columns", "colunas"),
        params=fields.pairs("parameters", "params", "parametros"),
        type=kind,
        filters=_filters(fields),
        is_open=not method,
    )


def _filters(fields: Fields) -> tuple[str, ...]:
    names = ("filters", "filtros", "where")
    if isinstance(fields.get(*names), Mapping):
        return tuple(f"{header}={value}" for header, value in fields.pairs(*names).items())
    return fields.texts(*names)


def _ask(kind: Type, fields: Fields, now: datetime) -> Action:
    question, given = fields.text("question", "pergunta"), fields.get("query", "consulta")
    dataset = fields.text("dataset", "dataset_id", "arquivo")
    if not isinstance(given, Mapping):
        if not (question := question or as_text(given)):
            raise Unreadable("Falta a pergunta (question) ou a consulta (query).")
        return actions.Ask(question, None, dataset)
    try:
        query = posting.read({name: v for name, v in given.items() if name != "dataset"})
    except Needs as needs:
        raise Unreadable(str(needs)) from None
    return actions.Ask(question, query, dataset or as_text(given.get("dataset")))


def _pin(kind: Type, fields: Fields, now: datetime) -> Action:
    return actions.Pin(is_undone=str(fields.get("undo", "desfazer")).lower() == "true")


def _kpis(kind: Type, fields: Fields, now: datetime) -> Action:
    names = fields.texts("kpis", "kpi", "indicadores", "metrics")
    return actions.ComputeKpis(tuple(shorten(name, 80) for name in names))


def _document(kind: Type, fields: Fields, now: datetime) -> Action:
    name = fields.text("deliverableType", "tipo_entregavel", "docType", "tipo")
    if not name and not fields.text("title", "titulo", "nome"):
        raise Unreadable("Falta o tipo do entregável (docType).")
    return actions.Write(document(shorten(name or Kind.GENERAL, 80), fields), kind)


def _revise(kind: Type, fields: Fields, now: datetime) -> Action:
    target = fields.text("target", "deliverable", "docType", "tipo", "title", "titulo")
    instruction = fields.text("instruction", "instrucao")
    if not target or not instruction:
        raise Unreadable("Uma revisão precisa do entregável (target) e da instrução (instruction).")
    return actions.Revise(shorten(target, TITLE_LENGTH), shorten(instruction, INSTRUCTION_LENGTH))


def _process_map(kind: Type, fields: Fields, now: datetime) -> Action:
    return actions.Write(_map(fields, Style.AS_IS), kind)


def _map(fields: Fields, default: Style) -> Order:
    asked = key(fields.text("style", "estilo") or default)
    style = next((each for each in Style if key(each) == asked), None)
    if style is None:
        raise Unreadable("O estilo do mapa precisa ser as_is ou to_be.")
    subject = shorten(fields.text("process", "processo", "process_name", "area"), 80)
    title = f"Mapa do processo {kinds.STYLE_NAMES[style]}"
    return Order(
        kind=Kind.PROCESS_MAP,
        title=f"{title}: {subject}" if subject else title,
        subject=subject,
        style=style,
        as_diagram=not key(fields.text("deliver", "entrega")).startswith("text"),
    )


def _kanban(kind: Type, fields: Fields, now: datetime) -> Action:
    names = ("cards", "cartoes", "tarefas")
    given = fields.items(*names) or Fields(fields.get("plano", "plan")).items(*names)
    cards, problems = [], []
    for raw in given[:MOST_CARDS]:
        try:
            cards.append(_card(raw, now))
        except Unreadable as error:
            problems.append(str(error))
    if len(given) > MOST_CARDS:
        problems.append(f"Uma ação cria no máximo {MOST_CARDS} cartões.")
    if problems and not cards:
        raise Unreadable(" ".join(dict.fromkeys(problems)))
    return actions.UpdateKanban(tuple(cards), tuple(dict.fromkeys(problems)), kind)


def _card(raw: object, now: datetime) -> actions.Card:
    fields = Fields({"title": raw} if isinstance(raw, str) else raw)
    title = shorten(fields.text("title", "titulo", "What", "o_que"), TITLE_LENGTH)
    if not title:
        raise Unreadable("Um cartão veio sem título.")
    when = fields.text("due", "due_at", "When", "quando", "prazo")
    try:
        day = due.day(when, now) if when else None
    except (ValueError, OverflowError):
        raise Unreadable(f"Não entendi o prazo “{when}” de “{title}”. {DATE_FORMS}") from None
    return actions.Card(
        title=title,
        description=fields.text("description", "descricao", "How", "como", "Why"),
        owner=shorten(fields.text("owner", "assignee", "responsavel", "Who", "quem"), 120),
        due=day,
        due_as_given=when,
        hypothesis=fields.text("hypothesis", "hipotese"),
    )


def _checkin(kind: Type, fields: Fields, now: datetime) -> Action:
    when = fields.text("at", "When", "quando", "due", "due_at", "date", "data", "in") or "+7d"
    try:
        at = due.moment(when, now)
    except (ValueError, OverflowError):
        raise Unreadable(f"Não entendi a data “{when}”. {DATE_FORMS}") from None
    if at.date() < now.date():
        raise Unreadable(f"A data “{when}” já passou.")
    topic = fields.text("topic", "assunto", "title", "titulo", "note", "agenda")
    return actions.ScheduleCheckin(
        at, shorten(topic, TITLE_LENGTH), is_exact=due.names_an_hour(when)
    )


def _phase(kind: Type, fields: Fields, now: datetime) -> Action:
    name = fields.text("to", "novo_estado", "estado")
    if (phase := phases.named(name)) is None:
        raise Unreadable(f"A fase precisa ser uma destas: {', '.join(phases.Phase)}.")
    return actions.ChangePhase(phase)


def _collect(kind: Type, fields: Fields, now: datetime) -> Action:
    given = fields.pairs("facts", "fatos", "dados", "data", "info", "context", "contexto")
    name, value = fields.text("field", "campo", "key", "chave"), fields.text("value", "valor")
    if name and value:
        given[name] = value
    question = next(iter(fields.texts("question", "pergunta", "questions", "perguntas")), "")
    assumed = fields.texts("assume", "assumption", "hypothesis", "hipotese", "hypotheses")
    if fields.get("critical", "critica") is False and question:
        assumed, question = assumed or (f"A confirmar: {question.rstrip('?')}",), ""
    return actions.Collect(facts(given), question, assumed)


_TYPES = {key(kind): kind for kind in Type}
_READERS: dict[Type, Callable[[Type, Fields, datetime], Action]] = {
    Type.DIAGNOSE: _diagnose,
    Type.ANALYZE_DATASET: _analyze,
    Type.QUERY_DATASET: _ask,
    Type.PIN_ANSWER: _pin,
    Type.COMPUTE_KPIS: _kpis,
    Type.WHAT_IF: _analyze,
    Type.DESIGN_PROCESS_MAP: _process_map,
    Type.CREATE_DOC: _document,
    Type.GERAR_ENTREGAVEL: _document,
    Type.REVISE_DOC: _revise,
    Type.UPDATE_KANBAN: _kanban,
    Type.ENSURE_KANBAN: _kanban,
    Type.SCHEDULE_CHECKIN: _checkin,
    Type.TRANSICAO_ESTADO: _phase,
    Type.COLETAR_INFO: _collect,
    Type.APLICAR_METODOLOGIA: _analyze,
}

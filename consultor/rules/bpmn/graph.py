"""Steps become BPMN nodes and flows, each node in a column."""

from collections import defaultdict
from dataclasses import dataclass, field

from consultor.rules.bpmn.diagram import Kind
from consultor.rules.bpmn.lettering import clean
from consultor.rules.process import END, Branch, Process

LONGEST_NAME = 200
LONGEST_LABEL = 80
LONGEST_NOTE = 2000

UNNAMED = "Sem nome"
# A gateway that forks must have a name, even after a step that asks nothing.
WHICH_WAY = "Resultado?"
OTHER_END = "Fim"


@dataclass(eq=False)
class Node:
    id: str
    kind: Kind
    name: str
    lane: int
    note: str = ""
    column: int = 0
    # How many nodes follow on the longest way forward.
    ahead: int = 0


@dataclass(eq=False)
class Flow:
    source: Node
    target: Node
    name: str = ""

    @property
    def is_loop(self) -> bool:
        return self.target.column <= self.source.column


@dataclass
class Graph:
    name: str
    lanes: list[str]
    nodes: list[Node] = field(default_factory=list)
    flows: list[Flow] = field(default_factory=list)

    def add(self, kind: Kind, name: str, lane: int, note: str = "") -> Node:
        # A step's own id can be any text, which an XML id cannot.
        node = Node(f"{kind.name.title()}_{len(self.nodes) + 1}", kind, name, lane, note)
        self.nodes.append(node)
        return node


def build(process: Process) -> Graph:
    lanes = [_name(step.lane, LONGEST_LABEL) for step in process.steps]
    graph = Graph(_name(process.name, LONGEST_LABEL), list(dict.fromkeys(lanes)))
    start = graph.add(Kind.START, _name(process.trigger), 0)
    entries: dict[str, Node] = {}
    exits: list[tuple[Node, Branch]] = []
    for step, lane in zip(process.steps, map(graph.lanes.index, lanes), strict=True):
        name, branches = _name(step.name), _distinct(process.branches(step))
        forks = len(branches) > 1
        kind = Kind.GATEWAY if forks and name.endswith("?") else Kind.TASK
        last = entries[step.id] = graph.add(kind, name, lane, clean(step.note, LONGEST_NOTE))
        if forks and kind is Kind.TASK:
            last = graph.add(Kind.GATEWAY, WHICH_WAY, lane)
            graph.flows.append(Flow(entries[step.id], last))
        exits += [(last, branch) for branch in branches]

    graph.flows.insert(0, Flow(start, entries[process.steps[0].id]))
    for source, branch in exits:
        ends = branch.to == END
        target = graph.add(Kind.END, OTHER_END, source.lane) if ends else entries[branch.to]
        graph.flows.append(
            Flow(source, target, branch.label if source.kind is Kind.GATEWAY else "")
        )
    _add_joins(graph)
    _assign_columns(graph, start)
    # An early exit, such as a refusal, does not deliver the outcome.
    end_events = [node for node in graph.nodes if node.kind is Kind.END]
    max(end_events, key=lambda node: node.column).name = _name(process.outcome)
    return graph


def _name(text: str, limit: int = LONGEST_NAME) -> str:
    return clean(text, limit) or UNNAMED


def _distinct(branches: list[Branch]) -> list[Branch]:
    """Answers that lead to the same step share one flow, as BPMN tools reject twins."""
    labels: dict[str, list[str]] = defaultdict(list)
    for branch in branches:
        labels[branch.to].append(clean(branch.label, LONGEST_LABEL))
    distinct = []
    for target, given in labels.items():
        answers = list(dict.fromkeys(filter(None, given)))
        if target != END or not answers:
            answers = [clean(" / ".join(answers), LONGEST_NAME)]
        distinct += [Branch(to=target, label=answer) for answer in answers]
    return distinct


def _add_joins(graph: Graph) -> None:
    arriving = defaultdict(list)
    for flow in graph.flows:
        arriving[flow.target].append(flow)
    for node, flows in arriving.items():
        if len(flows) > 1:
            join = graph.add(Kind.GATEWAY, "", node.lane)
            for flow in flows:
                flow.target = join
            graph.flows.append(Flow(join, node))


def _assign_columns(graph: Graph, start: Node) -> None:
    """Every flow points right, except those that close a loop."""
    following = defaultdict(list)
    for flow in graph.flows:
        following[flow.source].append(flow.target)
    forward: dict[Node, list[Node]] = {}
    finished: dict[Node, None] = {}

    def visit(node: Node) -> None:
        forward[node] = []
        for target in following[node]:
            if target not in forward:
                visit(target)
            if target in finished:
                forward[node].append(target)
                node.ahead = max(node.ahead, target.ahead + 1)
        finished[node] = None

    visit(start)
    for node in reversed(finished):
        for target in forward[node]:
            target.column = max(target.column, node.column + 1)

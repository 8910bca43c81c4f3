from itertools import combinations, pairwise

from consultor.rules.bpmn import interchange, lettering
from consultor.rules.bpmn.diagram import BAND, Box, Kind
from consultor.rules.bpmn.layout import lay_out
from tests.consultor.bpmn.processes import awkward_process, process, starters, step


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def boxes(diagram):
    labels = [item.label for item in (*diagram.shapes, *diagram.edges) if item.label]
    return [shape.box for shape in diagram.shapes] + labels


def segments(edge):
    return [
        Box(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1))
        for (x1, y1), (x2, y2) in pairwise(edge.points)
    ]


def ports(box):
    x, y = box.centre
    return {(box.x, y), (box.right, y), (x, box.y), (x, box.bottom)}


def flows(*steps):
    diagram = lay_out(process(*steps))
    names = {shape.id: shape.name or "join" for shape in diagram.shapes}
    return {(names[edge.source], edge.name, names[edge.target]) for edge in diagram.edges}


def test_the_starter_processes_are_among_those_checked(diagrams):
    assert set() < set(starters()) < set(diagrams)


def test_no_shapes_or_labels_overlap(diagrams):
    for name, diagram in diagrams.items():
        assert not any(overlap(a, b) for a, b in combinations(boxes(diagram), 2)), name


def test_shapes_and_their_names_stay_in_their_lane(diagrams):
    for name, diagram in diagrams.items():
        for shape in diagram.shapes:
            lane = diagram.lanes[shape.lane].box
            for box in filter(None, (shape.box, shape.label)):
                assert lane.x + BAND < box.x < box.right < lane.right, name
                assert lane.y < box.y < box.bottom < lane.bottom, name


def test_edges_are_orthogonal_join_their_shapes_and_cross_no_shape_or_label(diagrams):
    for name, diagram in diagrams.items():
        obstacles, box_of = boxes(diagram), {shape.id: shape.box for shape in diagram.shapes}
        for edge in diagram.edges:
            assert edge.points[0] in ports(box_of[edge.source]), name
            assert edge.points[-1] in ports(box_of[edge.target]), name
            for segment in segments(edge):
                assert (segment.width == 0) != (segment.height == 0), name
                assert not any(overlap(segment, box) for box in obstacles), name


def test_edges_run_together_only_from_one_source_or_to_one_target(diagrams):
    for name, diagram in diagrams.items():
        lines = [(edge, segment) for edge in diagram.edges for segment in segments(edge)]
        for (first, a), (second, b) in combinations(lines, 2):
            if first.source != second.source and first.target != second.target:
                assert not (
                    a.y == b.y == a.bottom == b.bottom and a.x <= b.right and b.x <= a.right
                ), name
                assert not (
                    a.x == b.x == a.right == b.right and a.y <= b.bottom and b.y <= a.bottom
                ), name


def test_wrapped_text_fits_its_box_and_loses_no_letter(diagrams):
    for name, diagram in diagrams.items():
        texts = [(i.name, i.label, 0) for i in (*diagram.shapes, *diagram.edges) if i.label]
        texts += [
            (s.name, s.box, 2 * lettering.PADDING) for s in diagram.shapes if s.kind == "task"
        ]
        for text, box, padding in texts:
            lines = lettering.wrap(text, box.width - padding)
            assert max(map(lettering.width, lines)) <= box.width - padding, name
            assert len(lines) * lettering.LEADING <= box.height - padding, name
            assert "".join(lines).replace(" ", "") == text.replace(" ", ""), name


def test_a_question_is_a_gateway_and_a_loop_returns_through_a_join():
    assert flows(step("a", "Separar"), step("b", "Certo?", Sim="end", Não="a")) == {
        ("Pedido recebido", "", "join"),
        ("join", "", "Separar"),
        ("Separar", "", "Certo?"),
        ("Certo?", "Não", "join"),
        ("Certo?", "Sim", "Pedido pago"),
    }


def test_a_step_that_forks_without_asking_is_a_task_and_then_a_gateway():
    assert flows(step("a", "Analisar", Recusa="end", Aceite="b"), step("b", "Faturar")) == {
        ("Pedido recebido", "", "Analisar"),
        ("Analisar", "", "Resultado?"),
        ("Resultado?", "Recusa", "Fim"),
        ("Resultado?", "Aceite", "Faturar"),
        ("Faturar", "", "Pedido pago"),
    }


def test_answers_with_one_target_share_a_flow():
    found = flows(step("a", "Como paga?", Pix="b", Boleto="b", Desiste="end"), step("b", "Faturar"))
    assert ("Como paga?", "Pix / Boleto", "Faturar") in found


def test_any_text_survives_the_file_without_what_xml_forbids():
    diagram = lay_out(awkward_process())
    assert interchange.read(interchange.write(diagram)) == diagram
    task = next(shape for shape in diagram.shapes if shape.kind is Kind.TASK)
    assert task.name == task.note == '<b>P&D</b> "já" ]]> 納品 🚚 → ' + "x" * 60
    assert all(item.id.isascii() for item in (*diagram.shapes, *diagram.edges))

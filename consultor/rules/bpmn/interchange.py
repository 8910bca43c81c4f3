"""A diagram as BPMN 2.0 XML, and back."""

from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring

from consultor.rules.bpmn.diagram import Box, Diagram, Edge, Kind, Lane, Shape

NAMESPACES = {
    "bpmn": "http://www.omg.org/spec/BPMN/20100524/MODEL",
    "bpmndi": "http://www.omg.org/spec/BPMN/20100524/DI",
    "dc": "http://www.omg.org/spec/DD/20100524/DC",
    "di": "http://www.omg.org/spec/DD/20100524/DI",
}
_POOL, _PROCESS, _COLLABORATION = "Pool", "Process", "Collaboration"


def write(diagram: Diagram) -> str:
    # Prefixes are spelled out because ElementTree's own table of them is global.
    root = Element("bpmn:definitions", {f"xmlns:{name}": uri for name, uri in NAMESPACES.items()})
    root.attrib |= {"id": "Definitions", "targetNamespace": "urn:balcao:consultor"}
    collaboration = _add(root, "bpmn:collaboration", id=_COLLABORATION)
    _add(collaboration, "bpmn:participant", id=_POOL, name=diagram.name, processRef=_PROCESS)
    _write_process(root, diagram)
    _write_coordinates(root, diagram)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def read(xml: str) -> Diagram:
    """Only for what `write` produced: other tools' files hold elements that this ignores."""
    root = fromstring(xml)
    drawn = {item.attrib["bpmnElement"]: item for item in root.iterfind(".//*[@bpmnElement]")}
    process = _child(root, "bpmn:process")
    lanes = []
    lane_of: dict[str | None, int] = {}
    for index, lane in enumerate(process.iterfind("bpmn:laneSet/bpmn:lane", NAMESPACES)):
        lanes.append(Lane(lane.attrib["name"], _bounds(drawn[lane.attrib["id"]])))
        lane_of |= {reference.text: index for reference in lane}
    shapes, edges = [], []
    for item in process:
        tag, key, name = item.tag.partition("}")[2], item.attrib["id"], item.get("name", "")
        if tag == "sequenceFlow":
            waypoints = drawn[key].iterfind("di:waypoint", NAMESPACES)
            points = tuple((float(p.attrib["x"]), float(p.attrib["y"])) for p in waypoints)
            source, target = item.attrib["sourceRef"], item.attrib["targetRef"]
            edges.append(Edge(key, source, target, name, points, _label(drawn[key])))
        elif key in lane_of:
            note = item.findtext("bpmn:documentation", "", NAMESPACES)
            box, label = _bounds(drawn[key]), _label(drawn[key])
            shapes.append(Shape(key, Kind(tag), name, note, lane_of[key], box, label))
    pool = _bounds(drawn[_POOL])
    return Diagram(process.attrib["name"], pool, tuple(lanes), tuple(shapes), tuple(edges))


def _write_process(root: Element, diagram: Diagram) -> None:
    process = _add(root, "bpmn:process", id=_PROCESS, name=diagram.name, isExecutable="false")
    lane_set = _add(process, "bpmn:laneSet", id="Lanes")
    lanes = [
        _add(lane_set, "bpmn:lane", id=f"Lane_{number}", name=lane.name)
        for number, lane in enumerate(diagram.lanes, 1)
    ]
    for shape in diagram.shapes:
        _add(lanes[shape.lane], "bpmn:flowNodeRef").text = shape.id
        node = _add(process, f"bpmn:{shape.kind}", id=shape.id, name=shape.name)
        if shape.note:
            _add(node, "bpmn:documentation").text = shape.note
        for edge in diagram.edges:
            if edge.target == shape.id:
                _add(node, "bpmn:incoming").text = edge.id
        for edge in diagram.edges:
            if edge.source == shape.id:
                _add(node, "bpmn:outgoing").text = edge.id
    for edge in diagram.edges:
        ends = {"sourceRef": edge.source, "targetRef": edge.target}
        _add(process, "bpmn:sequenceFlow", id=edge.id, name=edge.name, **ends)


def _write_coordinates(root: Element, diagram: Diagram) -> None:
    sheet = _add(root, "bpmndi:BPMNDiagram", id="Diagram")
    plane = _add(sheet, "bpmndi:BPMNPlane", id="Plane", bpmnElement=_COLLABORATION)

    def drawn(tag: str, key: str, **attributes: str) -> Element:
        return _add(plane, f"bpmndi:{tag}", id=f"{key}_di", bpmnElement=key, **attributes)

    _add_bounds(drawn("BPMNShape", _POOL, isHorizontal="true"), diagram.pool)
    for number, lane in enumerate(diagram.lanes, 1):
        _add_bounds(drawn("BPMNShape", f"Lane_{number}", isHorizontal="true"), lane.box)
    for shape in diagram.shapes:
        marked = "true" if shape.kind is Kind.GATEWAY else ""
        item = drawn("BPMNShape", shape.id, isMarkerVisible=marked)
        _add_bounds(item, shape.box)
        if shape.label:
            _add_bounds(_add(item, "bpmndi:BPMNLabel"), shape.label)
    for edge in diagram.edges:
        item = drawn("BPMNEdge", edge.id)
        for x, y in edge.points:
            _add(item, "di:waypoint", x=f"{x:g}", y=f"{y:g}")
        if edge.label:
            _add_bounds(_add(item, "bpmndi:BPMNLabel"), edge.label)


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return SubElement(parent, tag, {name: value for name, value in attributes.items() if value})


def _add_bounds(parent: Element, box: Box) -> None:
    _add(parent, "dc:Bounds", **{name: f"{value:g}" for name, value in box._asdict().items()})


def _child(parent: Element, path: str) -> Element:
    child = parent.find(path, NAMESPACES)
    if child is None:
        raise ValueError(f"the diagram has no {path}")
    return child


def _bounds(item: Element) -> Box:
    bounds = _child(item, "dc:Bounds")
    return Box(*(float(bounds.attrib[name]) for name in Box._fields))


def _label(item: Element) -> Box | None:
    label = item.find("bpmndi:BPMNLabel", NAMESPACES)
    return None if label is None else _bounds(label)

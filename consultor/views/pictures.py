"""Charts for a page: an image, with a link laid over each bar."""

from typing import Any

from consultor.models import Version
from consultor.rules import charts
from consultor.rules.analyses.spec import Chart
from consultor.rules.bpmn import svg
from consultor.views import files


def chart(drawn: Chart) -> dict[str, Any]:
    drawing = charts.draw(drawn)
    width, height = drawing.picture.width, drawing.picture.height
    return {
        "title": drawn.title,
        "image": files.address("image/svg+xml", svg.draw(drawing.picture).encode()),
        "description": drawing.description,
        "spots": [
            {
                "key": spot.key,
                "description": spot.description,
                "style": f"left:{spot.box.x / width:.2%};width:{spot.box.width / width:.2%};"
                f"top:{spot.box.y / height:.2%};height:{spot.box.height / height:.2%}",
            }
            for spot in drawing.spots
        ],
    }


def of_version(version: Version | None) -> list[dict[str, Any]]:
    return [chart(Chart.model_validate(each)) for each in (version.charts if version else [])]

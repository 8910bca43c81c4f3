"""One bicycle shop's manual, in every format, and a site to fetch it from."""

from http.server import BaseHTTPRequestHandler
from io import BytesIO

import docx
from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Image as Picture
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from tests.loopback import LoopbackServer

WARRANTY = (
    "O quadro tem garantia de cinco anos contra defeitos de fabricação, contados a partir da data "
    "da nota fiscal. As demais peças têm garantia de noventa dias, desde que a bicicleta passe "
    "pela primeira revisão em uma das nossas oficinas."
)
TYRES = "Calibre os pneus toda semana, com a pressão que está escrita na lateral de cada um deles."
STEPS = ["Solte a blocagem da roda.", "Retire a câmara e procure o furo."]
DELIVERY = "Entregamos em toda a região metropolitana, em até três dias úteis depois do pagamento."
PRICES = [
    ["Serviço", "Preço", "Prazo"],
    ["Simples", "R$ 80", "1 dia"],
    ["Completa", "R$ 190", "3 dias"],
]
# A heading's level and text, then a paragraph, a list of steps or a table.
MANUAL = [
    (1, "Garantia", WARRANTY),
    (1, "Pneus e câmaras", TYRES),
    (2, "Como fazer", STEPS),
    (1, "Revisão na oficina", PRICES),
    (1, "Entrega em casa", DELIVERY),
]
ARTICLES = {
    "Garantia": WARRANTY,
    "Pneus e câmaras": TYRES,
    "Pneus e câmaras: Como fazer": f"1. {STEPS[0]}\n2. {STEPS[1]}",
    "Revisão na oficina": (
        "- Serviço: Simples; Preço: R$ 80; Prazo: 1 dia\n"
        "- Serviço: Completa; Preço: R$ 190; Prazo: 3 dias"
    ),
    "Entrega em casa": DELIVERY,
}
NUMBERS = ["1.", "2.", "2.1", "3.", "4."]
SHEET = """Pergunta;Resposta
Vocês alugam bicicleta?;Alugamos por dia.
Tem capacete?;Sim, três tamanhos.
"""

BODY = ParagraphStyle("body", fontSize=11, leading=14, spaceAfter=8)


def pdf(*, by="size", scanned=(), **options):
    """A page a chapter, after a table of contents. `by` is what sets the headings apart."""
    story = [Paragraph("Sumário", BODY)]
    for number, (_, heading, _) in zip(NUMBERS, MANUAL, strict=True):
        story.append(Paragraph(f"{number * (by == 'number')} {heading} {'.' * 60} 2", BODY))
    for number, (level, heading, content) in zip(NUMBERS, MANUAL, strict=True):
        size = 20 - 3 * level if by == "size" else 11
        style = ParagraphStyle("heading", BODY, fontSize=size, leading=size + 4)
        text = {"number": f"{number} {heading}", "weight": f"<b>{heading}</b>"}.get(by, heading)
        story += [PageBreak()] * (level == 1) + [Paragraph(text, style)]
        story[-1].bookmark = (heading, level - 1) if by == "outline" else None
        if heading in scanned:
            story[-1] = _picture()
        elif content is PRICES:
            story.append(Table(content))
        elif content is STEPS:
            story += [Paragraph(step, BODY, f"{at}.") for at, step in enumerate(content, 1)]
        else:
            story.append(Paragraph(content, BODY))
    return build(story, **options)


def scan():
    return build([_picture(), PageBreak(), _picture()], is_stamped=False)


def build(story, *, is_stamped=True, **options):
    class Manual(SimpleDocTemplate):
        def afterPage(self):
            if is_stamped:
                self.canv.setFont("Helvetica", 9)
                self.canv.drawString(72, A4[1] - 40, "Pedal Livre | Manual do cliente")
                self.canv.drawRightString(520, 35, f"Página {self.page}")

        def afterFlowable(self, flowable):
            if bookmark := getattr(flowable, "bookmark", None):
                self.canv.bookmarkPage(bookmark[0])
                self.canv.addOutlineEntry(bookmark[0], bookmark[0], bookmark[1])

    content = BytesIO()
    Manual(content, **options).build(story)
    return content.getvalue()


def _picture():
    content = BytesIO()
    Image.new("L", (40, 60), 200).save(content, "PNG")
    return Picture(content, 420, 640)


def word(*, by="style"):
    document = docx.Document()
    for level, heading, content in MANUAL:
        if by == "style":
            document.add_heading(heading, level)
        else:
            run = document.add_paragraph().add_run(heading)
            run.bold, run.font.size = True, docx.shared.Pt(14) if level == 1 else None
        if content is PRICES:
            table = document.add_table(0, 3)
            for row in content:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        elif content is STEPS:
            for step in content:
                document.add_paragraph(step, "List Number")
        else:
            document.add_paragraph(content)
    return saved(document)


def saved(document):
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def markdown():
    parts = []
    for level, heading, content in MANUAL:
        if content is PRICES:
            content = "\n".join("|".join(row) for row in (PRICES[0], "---", *PRICES[1:]))
        elif content is STEPS:
            content = "\n".join(f"1. {step}" for step in STEPS)
        parts += [f"{'#' * (level + 1)} {heading}", content]
    return "\n\n".join(["# Manual do cliente", *parts])


def page(content, title="Ajuda"):
    return f"""<!doctype html><html><head><title>{title} | Pedal Livre</title></head><body>
    <div class="topo"><a href="/">Início</a> <a href="/loja">Loja</a> <a href="/c">Contato</a></div>
    <nav><ul><li><a href="/b">Bicicletas</a></li></ul></nav><div class="texto">{content}</div>
    <footer><h4>Pedal Livre</h4><p>Todos os direitos reservados.</p></footer>
    <script>var visitas = 1;</script></body></html>"""


def sitemap(addresses, kind="urlset"):
    item = "url" if kind == "urlset" else "sitemap"
    listed = "".join(f"<{item}><loc>{address}</loc></{item}>" for address in addresses)
    space = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<{kind} xmlns="{space}">{listed}</{kind}>'


class Site(LoopbackServer):
    """`pages` maps a path to its content, and `moved` to where it redirects."""

    def __init__(self):
        super().__init__(_Visit)
        self.pages, self.moved, self.visited = {}, {}, []


class _Visit(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.visited.append(self.path)
        content = site.pages.get(self.path, "")
        body = content if isinstance(content, bytes) else content.encode()
        self.send_response(302 if self.path in site.moved else 200 if content else 404)
        self.send_header("Location", site.moved.get(self.path, ""))
        self.send_header("Content-Type", "application/pdf" if body[:4] == b"%PDF" else "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass

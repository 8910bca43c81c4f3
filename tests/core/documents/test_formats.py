import textwrap
import zipfile
from io import BytesIO

import docx
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from reportlab.lib.enums import TA_JUSTIFY
from reportlab.platypus import PageBreak, Paragraph

from balcao.core.documents import articles, formats
from balcao.core.documents.readers import pdf
from balcao.core.tables.values import MEGABYTE, Unreadable
from tests.core.documents import samples as documents
from tests.core.documents.samples import ARTICLES, BODY, DELIVERY, SHEET, TYRES, WARRANTY

FAQ = {"Qual é a garantia?": WARRANTY, "Vocês entregam em casa?": DELIVERY}
RENTALS = {"Vocês alugam bicicleta?": "Alugamos por dia.", "Tem capacete?": "Sim, três tamanhos."}


@pytest.fixture
def reading(tmp_path):
    def read(name, content):
        path = tmp_path / "file"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return formats.read(formats.Request(str(path), name, MEGABYTE, "https://pedal.example/a/"))

    return read


@pytest.fixture
def read(reading):
    return lambda *file: {d.title: d.body for d in articles.distinct(reading(*file).drafts)}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return documents.saved(book)


def archive(name, content):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("by", ["size", "outline", "number"])
def test_a_pdf_splits_at_its_headings_without_its_contents_headers_and_page_numbers(read, by):
    assert read("manual.pdf", documents.pdf(by=by)) == ARTICLES


def test_bold_lines_are_a_pdfs_headings_too(read):
    assert list(read("manual.pdf", documents.pdf(by="weight")).values()) == list(ARTICLES.values())


def test_a_paragraph_goes_on_across_pages(read):
    text = " ".join(f"a peça {number} tem garantia e troca na oficina" for number in range(250))
    story = [Paragraph("<b>Peças</b>", BODY), Paragraph(text, BODY)]
    story += [Paragraph("<b>Entrega</b>", BODY), Paragraph(DELIVERY, BODY)]
    assert read("a.pdf", documents.build(story)) == {"Peças": text, "Entrega": DELIVERY}


def test_a_justified_line_is_no_row_of_a_table(read):
    text = f"Veja as regras da garantia do quadro na nossa página {'a' * 50}.example.com todo mês."
    story = [Paragraph(text, BODY.clone("justified", alignment=TA_JUSTIFY))]
    assert list(read("a.pdf", documents.build(story, is_stamped=False)).values()) == [text]


def test_a_partly_scanned_pdf_names_the_pages_that_were_not_read(reading):
    found = reading("manual.pdf", documents.pdf(scanned=["Garantia", "Entrega em casa"]))
    assert "não foram lidas: 2, 5." in found.notes[0]
    assert len(found.drafts) == 3


@pytest.mark.parametrize("by", ["style", "look"])
def test_a_word_document_splits_at_its_headings(read, by):
    assert read("Manual.DOCX", documents.word(by=by)) == ARTICLES


def test_markdown_and_a_page_give_the_same_articles(read):
    assert read("manual.md", documents.markdown()) == ARTICLES
    content = MarkdownIt().enable("table").render(documents.markdown())
    assert read("manual.html", documents.page(content)) == ARTICLES


def test_bold_and_links_are_written_as_whatsapp_shows_them(read):
    content = '<h1>Trocas</h1><p>Leve a <b>nota </b>e veja as <a href="../regras">regras</a>.</p>'
    assert read("a.html", documents.page(content)) == {
        "Trocas": "Leve a *nota* e veja as regras (https://pedal.example/regras)."
    }


@pytest.mark.parametrize(
    "layout",
    [
        "<details><summary>{}</summary><p>{}</p></details>",
        "<dl><dt>{}</dt><dd>{}</dd></dl>",
        '<div><button aria-expanded="false">{}</button><div style="display:none">{}</div></div>',
        "<p><strong>{}</strong><br>{}</p>",
        "<p><b>{}</b> {}</p>",
        "<article><h3><a href='/x'>{}</a></h3><p>{}</p></article>",
    ],
)
def test_a_pages_questions_are_found_however_they_fold(read, layout):
    content = "<h1>Dúvidas</h1>" + "".join(layout.format(*pair) for pair in FAQ.items())
    assert read("faq.html", documents.page(content)) == FAQ


@pytest.mark.parametrize(
    "layout",
    [
        "{}\n{}\n",
        "{}\n\n{}\n\n",
        "P: {}\nR: {}\n\n",
        "1. {}\n{}\n\n",
        "Pergunta: {} Resposta: {}\n",
    ],
)
@pytest.mark.parametrize("name", ["faq.txt", "faq.md", "faq.docx", "faq.pdf"])
def test_questions_followed_by_answers_split_at_the_questions(read, layout, name):
    content = "Perguntas frequentes\n\n" + "".join(layout.format(*pair) for pair in FAQ.items())
    lines = list(filter(None, content.splitlines()))
    if name.endswith("docx"):
        document = docx.Document()
        for line in lines:
            document.add_paragraph(line)
        content = documents.saved(document)
    elif name.endswith("pdf"):
        content = documents.build([Paragraph(line, BODY) for line in lines], is_stamped=False)
    assert read(name, content) == FAQ


def test_a_question_right_under_its_category_is_an_article(read):
    text = "".join(f"{question}\n\n{answer}\n\n" for question, answer in FAQ.items())
    assert read("a.txt", f"COMPRAS\n{text}") == FAQ


def test_a_checklist_and_a_closing_question_stay_in_their_article(read):
    body = "Confira:\n\n- A corrente está seca?\n- O pneu está vazio?\n\nSe sim, venha. Resolveu?"
    assert read("a.md", f"# Barulho\n\n{body}\n\n# Entrega\n\n{DELIVERY}")["Barulho"] == body


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_wrapped_text_is_joined_again_in_any_usual_encoding(read, encoding):
    text = f"GARANTIA\n{textwrap.fill(WARRANTY, 72)}\n\nENTREGA\n{textwrap.fill(DELIVERY, 72)}\n"
    content = text.replace("\n", "\r\n").encode(encoding)
    assert read("a.txt", content) == {"GARANTIA": WARRANTY, "ENTREGA": DELIVERY}


def test_text_with_no_headings_becomes_articles_named_by_their_first_words(read):
    found = read("a.txt", f"{WARRANTY}\n\n{TYRES}\n\n{DELIVERY}")
    assert list(found.values()) == [WARRANTY, TYRES, DELIVERY]
    assert all(body.startswith(title.rstrip("…")) for title, body in found.items())


def test_a_price_list_with_dots_is_no_table_of_contents(read):
    prices = "Remendo ........ 15\nCorrente ........ 60"
    assert read("a.txt", f"OFICINA\n{prices}\n\nENTREGA\n{DELIVERY}")["OFICINA"] == prices


def test_headings_with_one_name_are_told_apart_by_their_chapters(read):
    text = f"# Aro 26\n## Peso máximo\n{TYRES}\n# Aro 29\n## Peso máximo\n{DELIVERY}"
    assert list(read("a.md", text)) == ["Aro 26: Peso máximo", "Aro 29: Peso máximo"]


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SHEET.partition("\n")[2],
        f"FAQ da loja\n\n{SHEET}",
        f"FAQ da loja;\nAtualizado em: março;\n;\n{SHEET.upper().splitlines()[0]}\n{SHEET[18:]}",
        "Resposta\tPergunta\n" + "".join(f"{a}\t{q}\n" for q, a in RENTALS.items()),
        "Nº;Categoria;Dúvida do cliente;Resposta\n"
        + "".join(f"{n};Loja;{q};{a}\n" for n, (q, a) in enumerate(RENTALS.items())),
        "Cliente;Loja\n" + SHEET.partition("\n")[2],
    ],
)
def test_a_sheet_is_read_with_or_without_a_header_or_a_title(read, content):
    assert read("faq.csv", content) == RENTALS


def test_a_first_row_that_is_no_header_keeps_its_lines(read):
    rows = [["Erro 3: o que é?", "Bateria fraca.\nCarregue-a."], *RENTALS.items()]
    assert read("a.xlsx", workbook(FAQ=rows)) == dict(rows)


def test_repeated_answers_are_one_article_and_what_is_left_out_is_named(reading):
    rows = [("Pergunta", "Resposta"), ("Abre sábado?", "Até as 13h."), ("E domingo?", None)]
    more = [("Pergunta", "Resposta"), ("Sábado funciona?", "Até as 13h.")]
    found = reading("a.xlsx", workbook(Loja=rows, Oficina=more, Rascunho=[]))
    assert found.drafts == [articles.Draft("Abre sábado?", "Até as 13h.", ("Sábado funciona?",))]
    assert found.notes[0] == "Aba “Loja”: A linha 3 ficou de fora. Falta a resposta."
    assert "Rascunho" in found.notes[1]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda: " \n", "vazio"),
        ("a.pdf", documents.scan, "digitalizado"),
        ("a.pdf", lambda: documents.pdf(encrypt="segredo"), "senha"),
        ("a.pdf", lambda: documents.build([PageBreak()], is_stamped=False), "Não há texto"),
        ("a.pdf", lambda: "só texto", "não é um PDF"),
        ("a.doc", lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "formato antigo"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "senha"),
        ("a.docx", lambda: archive("word/document.xml", bytes(7 * MEGABYTE)), "limite"),
        ("a.pptx", lambda: archive("ppt/a.xml", "a"), "não é aceito"),
        ("a.txt", lambda: bytes(range(256)), "binário"),
        ("a.html", lambda: "<html><script>app()</script></html>", "Não há texto"),
        ("a.csv", lambda: "Nome;Cidade;Bairro\nAna;Lapa;Centro\n", "“Pergunta” e “Resposta”"),
    ],
)
def test_a_file_that_cannot_be_used_gets_its_cause(reading, name, make, cause):
    with pytest.raises(Unreadable, match=cause):
        reading(name, make())


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.csv"])
def test_a_source_whose_encoding_is_a_guess_says_so(reading, name):
    text = {"a.csv": SHEET, "a.html": documents.page(f"<h2>Garantia</h2><p>{WARRANTY}</p>")}.get(
        name, f"# Garantia\n\n{WARRANTY}"
    )
    assert reading(name, text).notes == []
    assert "confira os acentos" in reading(name, text.encode("cp850")).notes[0]


def test_padding_after_a_text_leaves_no_mark(read):
    assert read("a.md", f"# Garantia\n\n{WARRANTY}\x00\n") == {"Garantia": WARRANTY}


def test_a_pdf_with_too_many_pages_is_refused(reading, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 4)
    with pytest.raises(Unreadable, match="limite de 4 páginas"):
        reading("a.pdf", documents.pdf())


STARTS = ["", "", "# ", "## ", "- ", "1. ", "2.1 ", "P: ", "R: ", "**", "<h2>", "<li>", "| "]
ENDS = ["", ".", "?", ":", "**", " ..... 3", "\n", "\n", "\n---", "<br>", "-"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(
    st.lists(st.tuples(st.sampled_from(STARTS), st.sampled_from(ENDS)), max_size=12),
    st.sampled_from(["a.txt", "a.md"]),
)
def test_any_text_gives_titled_articles_and_keeps_its_sentences(read, marks, name):
    lines = [f"{start}Linha número {at}{end}" for at, (start, end) in enumerate(marks)]
    found = read(name, "\n".join([*lines, "", WARRANTY]))
    assert all(0 < len(title) <= articles.LONGEST_TITLE and body for title, body in found.items())
    assert any(WARRANTY in body for body in found.values())

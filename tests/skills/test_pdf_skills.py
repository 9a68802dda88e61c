"""The two PDF skills by a user's door. Their finer points are in each skill's own tests."""

import csv
import io

import docx
from PIL import Image
from pypdf import PdfReader, PdfWriter
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Image as Picture
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from dabhand_kit.reading.formats.read import read_document
from tests.harness.samples import ROOT

INVOICES = ROOT / "skills/pdf-processing/examples/invoices"
RULED = [("GRID", (0, 0), (-1, -1), 0.5, "grey")]


def text(words):
    return Paragraph(words, getSampleStyleSheet()["Normal"])


def pdf(*story, on_each_page=lambda *_: None, **options):
    content = io.BytesIO()
    SimpleDocTemplate(content, **options).build(list(story), on_each_page, on_each_page)
    return content.getvalue()


def footer(canvas, document):
    canvas.drawString(72, 40, "Acme Ltd")
    canvas.drawString(440, 40, str(document.page))


def stock(style, repeat):
    rows = [[f"Part {n}", "2", "10.00"] for n in range(59)]
    rows += [[text("A name that is so long that it has to wrap in its cell"), "2", "10.00"]]
    cells = [["Item", "Quantity", "Amount"], *rows, ["Total", "120", "600.00"]]
    return pdf(Table(cells, [150, 120, 120], style=style, repeatRows=repeat), on_each_page=footer)


def scan():
    picture = io.BytesIO()
    Image.new("L", (40, 60), 200).save(picture, "PNG")
    return Picture(picture, 400, 600)


def turned(content):
    writer, saved = PdfWriter(clone_from=io.BytesIO(content)), io.BytesIO()
    for page in writer.pages:
        page.rotate(90)
    writer.write(saved)
    return saved.getvalue()


def test_a_folder_of_pdfs_becomes_one_csv_on_the_drive_with_each_failure_named(chat):
    good = {
        "ruled.PDF": stock(RULED, 1),
        "2026/unruled.pdf": stock([], 0),
        "-請求 sideways.pdf": turned(stock([], 1)),
    }
    bad = {
        "locked.pdf": (pdf(text("Hello"), encrypt="secret"), "password"),
        "cut.pdf": (good["ruled.PDF"][:-400], "cut short"),
        "empty.pdf": (b"", "is empty"),
        "scan.pdf": (pdf(scan()), "is a scan"),
        "page.pdf": (b"<html><p>Please sign in</p></html>", "is not a PDF"),
        "half.pdf": (pdf(text("Cover"), PageBreak(), scan()), "page 2: it is a scan"),
        "sum.pdf": (
            (INVOICES / "invoice-1043.pdf").read_bytes(),
            "325.00, but the rows above add up to 352.00",
        ),
    }
    others = {"ruled (1).PDF": good["ruled.PDF"], "notes.txt": b"Not for this."}
    others["gap.pdf"] = pdf(text("One"), PageBreak(), PageBreak(), text("Three"))
    chat.upload(good | others | {name: content for name, (content, _) in bad.items()})

    run = chat.run("pdf-processing", save_in="PDF batch")

    assert run["status"] == "review", run["error"]
    reasons = {item["file"]: item["reason"] for item in run["review"]}
    assert reasons.keys() == bad.keys()
    assert all(cause in reasons[name] for name, (_, cause) in bad.items()), reasons
    (content,) = run["files"].values()
    assert content.startswith(b"\xef\xbb\xbfFile,")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    for name in good:
        own = [row for row in rows if row["File"].lstrip("'") == name and row["Kind"] == "row"]
        assert [(row["Status"], row["Table"], row["Amount"]) for row in own] == [
            ("ok", "1", "10.00")
        ] * 60
        assert own[-1]["Item"] == "A name that is so long that it has to wrap in its cell"
    assert [row["Kind"] for row in rows if row["File"] == "gap.pdf"][1] == "blank page"
    assert {row["File"] for row in rows if row["Problem"]} == {*bad, "ruled (1).PDF"}

    again = chat.upload({"sum.pdf": (INVOICES / "invoice-1041.pdf").read_bytes()}).run(
        "pdf-processing", save_in="PDF batch", folder="sum.pdf"
    )

    assert (again["status"], again["answer"]) == ("done", "Read 1 of 1 PDF: 1 page and 1 table.")
    kept, new = (one["outputs"]["csv"].removeprefix("drive/") for one in (run, again))
    assert (kept, new) == ("PDF batch/pdf-contents.csv", "PDF batch/pdf-contents (2).csv")
    assert chat.server.http.get(f"/drive/files/{kept}").content == content


def test_no_row_at_the_foot_of_a_page_is_taken_for_its_footer():
    rows = [[text("A name that has to wrap in its cell"), "2", "10.00"], ["Part", "2", "10.00"]]
    cells = [["Item", "Quantity\nordered", "Amount"], *rows * 20]
    style = [("BOTTOMPADDING", (0, 0), (-1, -1), 6), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    content = pdf(Table(cells, [120] * 3, style=style), bottomMargin=10)
    found = [line.cells for line in read_document(content, "a.pdf").lines]
    whole = [("A name that has to wrap in its cell", "2", "10.00"), ("Part", "2", "10.00")]
    assert found == [("Item", "Quantity ordered", "Amount"), *whole * 20]


def test_references_in_a_word_file_and_an_outline_come_out_as_their_values(chat):
    chat.upload({"week.txt": b"Tickets: 1,204\n"})
    chat.tool(
        "extract", files=["week.txt"], fields=[{"name": "tickets", "type": "number", "whole": True}]
    )
    document, saved = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("We had {{")
    for piece in ("f", "1}} tickets, or {{f1:.1f}}."):
        paragraph.add_run(piece)
    document.save(saved)
    chat.upload(
        {
            "a.docx": saved.getvalue(),
            "a.json": b'{"blocks": [{"heading": "We had **{{f1}}** tickets, or {{f1:.1f}}."}]}',
            "b.md": b"{{f99}}",
        }
    )

    def make(source):
        return chat.tool(
            "run_script",
            skill="pdf",
            script="scripts/make.py",
            args=[source],
            options={"to": "отчёт.pdf"},
        )

    for source in ("a.docx", "a.json"):
        assert make(source)["files"] == ["отчёт.pdf"]
        (page,) = PdfReader(io.BytesIO(chat.file("отчёт.pdf"))).pages
        assert page.extract_text().startswith("We had 1,204 tickets, or 1204.0.")
    assert chat.tool("hand_over", path="отчёт.pdf")["file"]["name"] == "отчёт.pdf"
    assert "f99" in make("b.md")["stderr"]

    assert "no Sources section" in make("a.docx")["data"]["tell_user"][0]
    chat.tool("hand_over", path="a.docx")
    assert make("a.docx")["data"]["tell_user"] == []
    (page,) = PdfReader(io.BytesIO(chat.file("отчёт.pdf"))).pages
    assert {"1,204", "Sources", "week.txt"} <= {*page.extract_text().split()}

"""Decks and PDFs from the bundled skills, traced at hand-over and verified later."""

import io
import json

import pptx
from pypdf import PdfReader

from tests.harness.samples import ROOT

REGIONS = (
    b'Region,Revenue,Share\nNorth,"$1,204.50",41.0%\nStore 12,$980.00,33.5%\nSouth,-$45.25,25.5%\n'
)
TABLE = {"data": "regions.csv", "total": ["Revenue"]}
CHART = {"data": "regions.csv", "labels": "Region", "values": ["Revenue"]}
CELLS = ["1,204.50", "41.0%", "980.00", "33.5%", "45.25", "25.5%", "2,139.25"]


def attached(chat, **files):
    """Gives the reference of one figure that was read from a document."""
    chat.upload({"regions.csv": REGIONS, "week.txt": b"Tickets: 6,224\n", **files})
    fields = [{"name": "tickets", "type": "number", "whole": True}]
    read = json.loads(chat.file(chat.tool("extract", files=["week.txt"], fields=fields)["file"]))
    return "{{" + read["documents"][0]["values"]["tickets"]["id"] + "}}"


def run(chat, skill, script, *args, **options):
    words = [arg if isinstance(arg, str) else json.dumps(arg) for arg in args]
    script = f"scripts/{script}.py"
    result = chat.tool("run_script", skill=skill, script=script, args=words, options=options)
    assert result["exit_code"] == 0, result["stderr"]


def handed(chat, path):
    result = chat.tool("hand_over", path=path)
    content = chat.server.http.get(f"/deliveries/{result['file']['id']}").content
    return texts(result["traced"]), texts(result["untraced"]), content


def texts(entries):
    return [entry["text"] for entry in entries]


def test_a_deck_is_traced_to_its_data_and_keeps_that_when_it_comes_back_edited(chat):
    tickets = attached(chat)
    slides = [
        {"title": f"We had **{tickets}**", "table": TABLE, "notes": "I typed 77."},
        {"title": "Regions", "chart": CHART},
    ]
    run(chat, "pptx", "build", {"slides": slides}, "deck.pptx")
    changes = [{"set_chart": {"slide": 2, "kind": "line"}}]
    run(chat, "pptx", "edit", "deck.pptx", changes, "deck.pptx")
    traced, untraced, content = handed(chat, "deck.pptx")
    assert (traced[:8], len(traced), untraced) == (["6,224", *CELLS], 11, ["77"])

    deck, edited = pptx.Presentation(io.BytesIO(content)), io.BytesIO()
    table = next(shape.table for shape in deck.slides[0].shapes if shape.shape_type == 19)
    assert table.cell(3, 1).text == "-$45.25"
    table.cell(1, 2).text = "14.0%"
    deck.save(edited)
    found = chat.server.ok("POST", "/verify?name=deck.pptx", content=edited.getvalue())
    assert (len(found["traced"]), texts(found["untraced"])) == (10, ["14.0%", "77"])

    traced, untraced, content = handed(chat.upload({"back.pptx": edited.getvalue()}), "back.pptx")
    titles = [slide.shapes.title.text for slide in pptx.Presentation(io.BytesIO(content)).slides]
    assert (titles, "41.0%" in traced) == (["We had 6,224", "Regions", "Sources"], False)
    assert (len(traced), untraced) == (10, ["14.0%", "77"])


def test_a_pdf_is_traced_through_a_word_file_merging_stamping_and_a_form(chat):
    form = (ROOT / "skills/pdf/examples/form.pdf").read_bytes()
    tickets = attached(chat, **{"form.pdf": form})
    blocks = [{"paragraph": f"We had **{tickets}**, I typed 77."}, {"table": TABLE}]
    run(chat, "pdf", "make", {"blocks": [*blocks, {"chart": CHART}]}, to="own.pdf")
    traced, untraced, content = handed(chat, "own.pdf")
    assert (traced, untraced) == (["6,224", *CELLS, "1,204.50", "980.00", "-45.25"], ["77"])
    first, sources = PdfReader(io.BytesIO(content)).pages
    assert not first.annotations and b"dabhand:" not in content
    assert {"Sources", "week.txt", "regions.csv"} <= {*sources.extract_text().split()}
    found = chat.server.ok("POST", "/verify?name=own.pdf", content=content)
    assert (len(found["traced"]), texts(found["untraced"])) == (len(traced), ["77"])

    chart = {"labels": ["All"], "series": [{"name": "Tickets", "values": [tickets]}]}
    blocks = [{"paragraph": f"In Word, {tickets}."}, {"chart": chart}]
    run(chat, "docx", "build", {"blocks": blocks}, "report.docx")
    chat.tool("hand_over", path="report.docx")
    run(chat, "pdf", "fill", "form.pdf", {"fields": {"reason": f"{tickets} came"}}, to="filled.pdf")
    run(chat, "pdf", "pages", "report.docx", "filled.pdf", to="both.pdf", rotate="1:90")
    run(chat, "pdf", "stamp", "both.pdf", to="all.pdf", text=f"Of {tickets}", pages="2")
    traced, untraced, content = handed(chat, "all.pdf")
    assert (traced.count("6,224"), untraced) == (4, [])
    assert len(PdfReader(io.BytesIO(content)).pages) == 3

import io

import docx
import pytest
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from dabhand_kit.reading.document import NotADocument, Unreadable
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.formats.scans import ocr
from dabhand_kit.reading.formats.scans.phrases import UNCLEAR, Guess, Phrase, believed, cells_of
from tests.kit.formats.making import pdf_of, photo, printed, saved, smudged, texts

ROWS = [
    ["Metric", "Last week", "This week"],
    ["Tickets", "1,387", "1,204"],
    ["Escalations", "", "7"],
]
PAGE = printed("Week ending: 8 November 2026", ROWS)
LINES = ["Week ending: 8 November 2026", *map(" | ".join, ROWS)]


def logo():
    picture = Image.new("L", (400, 300), "white")
    ImageDraw.Draw(picture).text((60, 100), "ACME", font_size=90)
    return picture


def test_each_page_of_a_picture_is_turned_upright_and_keeps_its_cells():
    first, second = (PAGE.rotate(x, Image.BICUBIC, True, fillcolor=255) for x in (92, 179))
    lines = read_document(saved(first, "TIFF", save_all=True, append_images=[second]), "").lines
    assert [line.text for line in lines] == LINES * 2
    assert all(line.ocr for line in lines) and lines[-1].locator == "page 2, line 4"
    left, _, right, _ = lines[0].box
    assert 0.1 < left < right < 0.3


def test_a_scan_is_found_under_a_stamp_under_a_scanners_text_and_pasted_into_word():
    slip, canvas = printed("Calls: 9", [["Tickets", "56"]]), Canvas(io.BytesIO(), (300, 150))
    for text, mode in [("Scanned by Acme", 0), ("Tickets: 78", 3)]:
        canvas.drawImage(ImageReader(PAGE), 0, 0, 300, 150)
        canvas.drawString(150, 5, text, mode=mode)
        canvas.showPage()
    lines = read_document(canvas.getpdfdata(), "").lines
    assert [x.text for x in lines if x.ocr] == [*LINES, "Tickets: 78"]
    (document := docx.Document()).add_picture(io.BytesIO(saved(slip)))
    document.save(content := io.BytesIO())
    assert texts(content.getvalue())[1:] == ["Calls: 9", "Tickets | 56"]


def test_a_smudged_number_is_not_read():
    lines = texts(saved(smudged(PAGE, (335, 188, 362, 222)), "WEBP"))
    assert lines[2].replace(f" | {UNCLEAR}", "?") in ("Tickets | 1,387?", "Tickets | 1,387??")


@pytest.mark.parametrize(
    ("text", "again", "weak", "kept"),
    [
        ("Sum: 1 204", "Sum: 1204", "u", "Sum: 1 204"),
        ("Sum: 1 204 of 9", "Sum: 1 204 of 9", "0", "Sum: ? of 9"),
        ("Sum: 7.5", "Sum: -7.5", "", "Sum: ?"),
        ("Sum: 1,2O4", "Sum: 1,2O4", "", "Sum: ?"),
        ("Sum: ●204", "Sum: ●204", "", "Sum: ?"),
        ("Sum: 4B", "Sum: 4B", "", "Sum: ?"),
        ("8 October", "8 October", "", "8 October"),
    ],
)
def test_a_number_is_believed_only_if_it_is_read_surely_and_twice(text, again, weak, kept):
    guess = Guess(text, [0.6 if letter == weak else 0.99 for letter in text])
    assert believed(guess, Guess(again, [])) == kept.replace("?", UNCLEAR)


@pytest.mark.parametrize(("left", "cells"), [(33, [UNCLEAR]), (45, ["31", "398"])])
def test_two_numbers_that_may_be_one_are_not_read(left, cells):
    row = [Phrase(0, 0, 20, 10, "31"), Phrase(left, 0, 80, 10, "398")]
    assert [cell.text for cell in cells_of(row)] == cells


def test_numbers_under_headings_that_run_together_are_not_read():
    page = Image.new("L", (520, 140), "white")
    words = {(20, 30): "Metric", (200, 30): "Last week This week", (20, 70): "Tickets"}
    for place, text in (words | {(230, 70): "56", (370, 70): "78"}).items():
        ImageDraw.Draw(page).text(place, text, font_size=24)
    assert texts(saved(page))[1] == f"Tickets | {UNCLEAR} | {UNCLEAR}"


def test_a_photo_or_a_logo_is_no_document():
    for picture in (photo(), logo()):
        with pytest.raises(NotADocument):
            texts(saved(picture, "JPEG"))


def test_too_long_a_scan_is_refused():
    with pytest.raises(Unreadable, match="51 scanned pages"):
        texts(pdf_of(*[Image.new("L", (2, 2))] * 51))


def test_without_the_extra_a_scan_says_how_to_get_it_and_a_photo_is_no_document(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    for scan in (saved(PAGE), pdf_of(PAGE)):
        with pytest.raises(Unreadable, match=r"is a scan.*`ocr` extra.*`make ocr`"):
            texts(scan)
    assert "scan on page 2" in read_document(pdf_of("Cover", PAGE), "").unread[0]
    test_a_photo_or_a_logo_is_no_document()

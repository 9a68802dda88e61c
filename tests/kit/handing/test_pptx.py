"""Decks that other code made."""

import io
import shutil
import subprocess

import openpyxl
import pptx
import pytest
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Pt

from dabhand_kit.handing import pptx as format
from tests.kit.handing.filling_in import DIGEST, NOTE, filled

BOX = Pt(40), Pt(300), Pt(300), Pt(150)


def deck():
    made = pptx.Presentation()
    slide = made.slides.add_slide(made.slide_layouts[1])
    slide.shapes.title.text = "Week of {{f3}}"
    paragraph = slide.placeholders[1].text_frame.paragraphs[0]
    for text, bold in (("We had ", False), ("{{f", True), ("1}} tickets, and 12.", False)):
        run = paragraph.add_run()
        run.text, run.font.bold = text, bold
    slide.shapes.add_group_shape().shapes.add_textbox(*BOX).text_frame.text = "Grouped {{f2}}"
    slide.notes_slide.notes_text_frame.text = "Say {{f5}}."
    table = slide.shapes.add_table(2, 2, *BOX).table
    for cell, text in zip(table.iter_cells(), ("Team", "Spend", "IT", "{{f4}}"), strict=True):
        cell.text = text
    Image.new("L", (4, 4)).save(picture := io.BytesIO(), "PNG")
    slide.shapes.add_picture(picture, *BOX).element.xpath(".//p:cNvPr")[0].set("descr", "Of {{f2}}")

    slide = made.slides.add_slide(made.slide_layouts[5])
    slide.shapes.title.text = "By week"
    data = CategoryChartData()
    data.categories = ["Week 1", "{{f3}}", "Week 3"]
    data.add_series("Tickets", [6224, None, 1 / 3])
    chart = slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *BOX, data)
    chart.element.xpath(".//p:cNvPr")[0].set("descr", "Tickets. Values: {{f1}}; 0.33.")
    number = slide.shapes.add_textbox(*BOX).text_frame.paragraphs[0]._p
    number.append(field := number.makeelement(number.tag[:-1] + "fld", type="slidenum"))
    field.set("id", "{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}")
    field.append(shown := field.makeelement(number.tag[:-1] + "t"))
    shown.text = "2"
    made.save(content := io.BytesIO())
    return content.getvalue()


def said(content):
    return [one for one in format.survey(content).passages if not one.counted]


def test_references_are_filled_wherever_they_stand_and_keep_their_look():
    points = [one for one in said(deck()) if one.value]
    assert [(p.row, p.column, [claim.reference for claim in p.claims]) for p in points] == [
        (("Week 1",), "Tickets", ["{{f1}}"]),
        (("Week 3",), "Tickets", []),
    ]
    content = filled(format, deck())
    assert [(one.text, one.place) for one in said(content) if not one.value] == [
        ("Week of 8 November 2026", "slide 1, title"),
        ("We had 6,224 tickets, and 12.", "slide 1"),
        ("Grouped 7", "slide 1"),
        ("Team", "slide 1, table, row 1"),
        ("Spend", "slide 1, table, row 1"),
        ("IT", "slide 1, table, row 2"),
        ("1,234,567.89", "slide 1, table, row 2"),
        ("Of 7", "slide 1, picture"),
        ("Say 12.5%.", "slide 1, notes"),
        ("By week", "slide 2, title"),
    ]
    first, second, _ = pptx.Presentation(io.BytesIO(content)).slides
    runs = first.placeholders[1].text_frame.paragraphs[0].runs
    assert [run.text for run in runs if run.font.bold] == ["6,224"]
    book = second.shapes[1].chart.part.chart_workbook.xlsx_part.blob
    assert openpyxl.load_workbook(io.BytesIO(book)).active["A3"].value == "8 November 2026"


def test_the_sources_are_one_last_slide_however_many_and_however_often_it_comes_back():
    many = {f"week {n}.docx": [(f"Tickets: {n}", "table 1")] * 9 for n in range(40)}
    *slides, last = pptx.Presentation(
        io.BytesIO(filled(format, filled(format, deck()), many))
    ).slides
    shown = last.placeholders[1].text_frame.text
    assert (len(slides), last.shapes.title.text) == (2, "Sources")
    assert NOTE in shown and "week 0.docx" in shown and "week 39.docx" not in shown
    assert "week 39.docx: Tickets: 39 (table 1)" in last.notes_slide.notes_text_frame.text


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_saving_it_again_changes_no_passage(tmp_path):
    def steady(content):
        return sorted((p.value or p.text, p.under, p.row, p.column) for p in said(content))

    (tmp_path / "deck.pptx").write_bytes(content := filled(format, deck()))
    office = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    words = ["--convert-to", "pptx", "--outdir", "again", "deck.pptx"]
    subprocess.run([*office, *words], cwd=tmp_path, check=True)
    again = (tmp_path / "again/deck.pptx").read_bytes()
    assert (steady(again), format.survey(again).digest) == (steady(content), DIGEST)

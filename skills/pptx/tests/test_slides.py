import io
import json
import tempfile
import unittest
import zipfile
from contextlib import chdir
from pathlib import Path

import openpyxl
import pptx
from PIL import Image
from pptx.oxml import parse_xml
from pptx.util import Pt

from build import build
from changes import CHANGES
from dabhand_kit.options import make_changes
from deck import Deck
from filling import placeholders
from fitting import height_of
from inheriting import room_in
from show import show

SALES = [{"Region": "=North", "Sales": "£1,200"}, {"Region": "*South*", "Sales": "£300"}]
CHART = {"data": SALES, "labels": "Region", "values": ["Sales"]}
SECTIONS = """<p:extLst xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main">
<p:ext uri="x"><sectionLst xmlns="http://schemas.microsoft.com/office/powerpoint/2010/main">
<section name="A"><sldIdLst><sldId id="256"/><sldId id="257"/></sldIdLst></section>
<section name="B"><sldIdLst><sldId id="258"/></sldIdLst></section>
</sectionLst></p:ext></p:extLst>"""


def saved(deck, name="out.pptx"):
    with tempfile.TemporaryDirectory() as folder:
        said = deck.save(Path(folder, name))
        return Path(folder, name).read_bytes(), said


def slides_of(deck):
    return [*pptx.Presentation(io.BytesIO(saved(deck)[0])).slides]


def edited(deck, *changes):
    deck = Deck(saved(deck)[0])
    make_changes(list(changes), CHANGES, deck)
    return deck


def rows_on(slide):
    (table,) = (shape.table for shape in slide.shapes if getattr(shape, "has_table", False))
    return [[cell.text for cell in row.cells] for row in table.rows]


def chart_on(slide):
    return next(shape.chart for shape in slide.shapes if shape.has_chart)


class Building(unittest.TestCase):
    def test_the_example_has_a_native_chart_a_total_and_notes(self):
        with chdir(Path(__file__).parent.parent / "examples"):
            deck = build(**json.loads(Path("review.json").read_bytes()))
        slides = slides_of(deck)
        self.assertEqual(deck.file.slide_width * 9, deck.file.slide_height * 16)
        self.assertEqual(chart_on(slides[3]).plots[0].series[1].values[0], 380_000)
        self.assertEqual(rows_on(slides[4])[-1], ["Total", "£1,253,370", "£1,215,000", ""])
        self.assertIn("notes: Thank the East", "\n".join(show(Deck(saved(deck)[0]), ["2"])))
        self.assertEqual(saved(deck)[1]["problems"], [])

    def test_what_is_too_long_runs_on_and_nothing_is_lost(self):
        points = [f"Point {n} " + "and so on " * 12 for n in range(12)] + ["word " * 500]
        rows = [[f"Row {n} " + "long " * n, str(n)] for n in range(40)]
        table = {"header": ["What", "N"], "rows": rows, "total": ["All", "780"]}
        lists = slides_of(build([{"title": "List", "numbered": points}]))
        bodies = [slide.placeholders[1] for slide in lists]
        self.assertEqual(" ".join(body.text for body in bodies).split(), " ".join(points).split())
        self.assertTrue(all(height_of(body) <= room_in(body)[1] for body in bodies))
        self.assertEqual(lists[1].shapes.title.text, f"List (2/{len(lists)})")
        tables = slides_of(build([{"title": "Table", "table": table}]))
        self.assertEqual(
            [row for slide in tables for row in rows_on(slide)[1:]], [*rows, ["All", "780"]]
        )
        self.assertLess(max(s.top + s.height for slide in tables for s in slide.shapes), Pt(540))

    def test_users_text_stays_text(self):
        table, chart = slides_of(build([{"table": {"data": SALES}}, {"chart": CHART}]))
        self.assertEqual(rows_on(table)[1:], [["=North", "£1,200"], ["*South*", "£300"]])
        cells = openpyxl.load_workbook(
            io.BytesIO(chart_on(chart).part.chart_workbook.xlsx_part.blob)
        )
        self.assertEqual(cells.active["A2"].data_type, "s")

    def test_a_template_gives_its_layouts_whatever_they_are_called(self):
        theirs = pptx.Presentation()
        for number, layout in enumerate(theirs.slide_layouts):
            layout.name = f"Folie {number}"
        theirs.slides.add_slide(theirs.slide_layouts[0]).shapes.title.text = "Sample"
        theirs.save(content := io.BytesIO())
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            Deck(content.getvalue()).save(Path("brand.potx"))
            Image.new("RGB", (300, 100)).save("shop.webp")
            beside = {"bullets": ["b"], "picture": {"path": "shop.webp", "description": "Shop"}}
            deck = build([{"section": "S"}, {"bullets": ["a"]}, beside], "T", template="brand.potx")
        slides = slides_of(deck)
        self.assertEqual(
            [s.slide_layout.name for s in slides], [f"Folie {n}" for n in (0, 2, 1, 3)]
        )
        self.assertTrue(all(shape.text for slide in slides for shape in slide.placeholders))

    def test_a_slip_is_named(self):
        for slide, words in (
            ({"body": "x"}, "Slide 1: `body` is not one of its keys"),
            ({"chart": {**CHART, "values": ["Cost"]}}, "no column 'Cost'"),
            ({"table": {"header": ["a"], "rows": [["b", "c"]]}}, "row 1 must"),
            ({"table": {"header": ["Heading"] * 40, "rows": []}}, "fewer columns"),
            ({"picture": {"path": "absent.png"}}, "no file 'absent.png'"),
        ):
            with self.subTest(slide), self.assertRaisesRegex(ValueError, words):
                build([slide])


class Editing(unittest.TestCase):
    def test_placeholders_are_filled_across_runs_and_rows_repeat(self):
        rows = [["{{lines.region}}", "[Sales]"], ["Total", "<<total>>"]]
        template = build(
            [
                {
                    "title": "For {{cli**ent}} only**",
                    "bullets": ["[Key points]", "[Left]"],
                    "notes": "«Client»",
                },
                {"title": "Sales", "table": {"header": ["Where", "How much"], "rows": rows}},
            ]
        )
        values = {"client": "R&D", "key_points": ["One", "Two"], "total": "£9"}
        deck = edited(template, {"fill": {"values": values, "lists": {"lines": SALES * 10}}})
        first, *tables = slides_of(deck)
        runs = first.shapes.title.text_frame.paragraphs[0].runs
        self.assertEqual(
            [(r.text, r.font.bold) for r in runs], [("For R&D", None), (" only", True)]
        )
        self.assertEqual(first.placeholders[1].text, "One\nTwo\n[Left]")
        self.assertEqual(first.notes_slide.notes_text_frame.text, "R&D")
        self.assertEqual(
            [row for slide in tables for row in rows_on(slide)[1:]],
            [["=North", "£1,200"], ["*South*", "£300"]] * 10 + [["Total", "£9"]],
        )
        self.assertLess(max(s.top + s.height for slide in tables for s in slide.shapes), Pt(540))
        self.assertEqual(placeholders(deck), ["[Left]"])

    def test_slides_keep_their_numbers_until_the_end_and_a_copy_has_its_own_chart(self):
        deck = build(
            [
                {"title": "A", "text": "x"},
                {"title": "Secret"},
                {"title": "C", "chart": CHART, "notes": "n"},
            ],
            footer="Ours",
        )
        first, secret, _ = deck.file.slides
        first.shapes.title.click_action.target_slide = secret
        deck.file.element.append(parse_xml(SECTIONS))
        other = {"labels": ["a", "b", "c"], "series": [{"name": "N", "values": [1, None, 3]}]}
        deck = edited(
            deck,
            {"delete_slide": {"slide": 2}},
            {"copy_slide": {"slide": 3, "name": "copy"}},
            {"set_chart": {"slide": "copy", "chart": other}},
            {"set_chart": {"slide": 3, "kind": "pie"}},
            {"set_text": {"slide": "copy", "shape": "title", "text": "D"}},
            {"move_slide": {"slide": 3, "after": 0}},
            {"add_slide": {"after": 1, "content": {"title": "B", "table": {"data": SALES}}}},
            {"add_slide": {"after": 1, "content": {"section": "B2"}}},
        )
        slides = slides_of(deck)
        self.assertEqual([slide.shapes.title.text for slide in slides], ["C", "A", "B", "B2", "D"])
        self.assertIn("Ours", [shape.text for shape in slides[2].placeholders])
        charts = [chart_on(slides[n]) for n in (0, 4)]
        self.assertEqual(
            [(chart.chart_type.name, chart.plots[0].series[0].values) for chart in charts],
            [("PIE", (1200, 300)), ("COLUMN_CLUSTERED", (1, None, 3))],
        )
        listed = deck.file.element.iterfind(".//{*}section//{*}sldId")
        self.assertEqual([int(one.get("id")) for one in listed], [s.slide_id for s in slides])
        archive = zipfile.ZipFile(io.BytesIO(saved(deck)[0]))
        self.assertFalse(any(b"Secret" in archive.read(name) for name in archive.namelist()))

    def test_a_table_takes_other_columns_and_text_that_cannot_fit_is_reported(self):
        wider = {"header": ["a", "b", "c"], "rows": [[1, 2, 3]] * 3, "total": ["All", 6, 9]}
        deck = edited(
            build([{"title": "Old name", "table": {"data": SALES}}]),
            {"set_table": {"slide": 1, "table": wider}},
            {"set_cell": {"slide": 1, "row": 2, "column": 1, "text": "x"}},
            {"replace": {"old": "Old name", "new": "word " * 300}},
        )
        rows = rows_on(slides_of(deck)[0])
        self.assertEqual(["".join(row) for row in rows], ["abc", "x23", "123", "123", "All69"])
        self.assertIn("does not fit", saved(deck)[1]["problems"][0])

import io
import unittest

import docx
from docx.shared import Pt
from PIL import Image

from build import build
from dabhand_kit.outline.descriptions import read_description
from dabhand_kit.outline.drawn import with_layout_of
from documents import add_table, add_xml, lines, picture, reopened, rows, runs
from edit import edit
from show import show


def sections(*titles):
    blocks = [b for title in titles for b in ({"heading": title}, {"paragraph": title.lower()})]
    return build({"blocks": blocks})


class Text(unittest.TestCase):
    def test_words_are_replaced_across_runs_and_the_rest_keep_their_look(self):
        document = docx.Document()
        paragraph = document.add_paragraph("Ac")
        paragraph.add_run("me’s ")
        paragraph.add_run("big").bold = True
        paragraph.add_run("\u00a0plan, not Acmes")
        document.sections[0].header.paragraphs[0].text = "Acme's big plan"
        change = {"old": "Acme's big plan", "new": "Holt's big idea"}
        self.assertEqual(edit(document, [{"replace": change}])["replaced"], {"Acme's big plan": 2})
        self.assertEqual(paragraph.text, "Holt's big idea, not Acmes")
        self.assertEqual([run.text for run in paragraph.runs if run.bold and run.text], ["big"])
        self.assertEqual(document.sections[0].header.paragraphs[0].text, "Holt's big idea")

    def test_part_of_a_number_and_deleted_text_do_not_match(self):
        document = docx.Document()
        moved = f'<w:moveFrom w:id="1" w:author="a">{runs(" 5")}</w:moveFrom>'
        add_xml(document, f"<w:p>{runs('5 of 1,5 or 5.2 or 251')}{moved}</w:p>")
        edit(document, [{"replace": {"old": 5, "new": 6}}])
        self.assertEqual(lines(document), ["6 of 1,5 or 5.2 or 251"])
        self.assertEqual(document.element.xpath("//w:moveFrom//w:t/text()"), [" 5"])

    def test_a_new_paragraph_looks_like_the_body_text(self):
        document = docx.Document()
        font = document.add_paragraph().add_run("Formatted by hand.").font
        font.name, font.size = "Georgia", Pt(13)
        edit(document, [{"add": {"blocks": [{"paragraph": "More"}]}}])
        font = document.paragraphs[1].runs[0].font
        self.assertEqual((font.name, font.size), ("Georgia", Pt(13)))


class Sections(unittest.TestCase):
    def test_numbers_hold_while_sections_are_dropped_moved_and_added(self):
        document = sections("A", "B", "C")
        changes = [
            {"drop": {"what": "a"}},
            {"move": {"what": "C", "before": 3}},
            {"add": {"after": "B", "blocks": [{"subheading": "D"}, {"bullets": ["d"]}]}},
            {"rewrite": {"block": 4, "text": "b, again"}},
        ]
        edit(document, changes)
        self.assertEqual(lines(document), ["C", "c", "B", "b, again", "D", "d"])
        self.assertEqual(show(document)["blocks"][5], {"heading_2": "D"})

    def test_what_is_dropped_leaves_no_picture_or_comment_but_leaves_its_page_set_up(self):
        document = sections("A")
        document.add_picture(picture())
        document.add_comment(document.paragraphs[1].runs, "Secret")
        document.add_section()
        document.add_heading("B")
        edit(document, [{"drop": {"what": "A"}}])
        document = reopened(document)
        self.assertEqual((lines(document), len(document.sections)), (["B"], 2))
        self.assertEqual((len(document.comments), len(document.part.package.image_parts)), (0, 0))

    def test_a_wrong_change_is_named(self):
        for change, words in (
            ({"drop": {"what": "Z"}}, "No section is headed 'Z'. The headings are: A"),
            ({"drop": {"what": 9}}, "no block 9"),
            ({"add": {"blocks": [], "afterr": 1}}, "`afterr` is not one of its keys"),
            ({"replace": {"old": "z", "new": ""}}, "'z' is not there"),
            ({"chart": {"kind": "bar"}}, "0 pictures"),
        ):
            with self.subTest(change), self.assertRaisesRegex(ValueError, f"Change 1.*{words}"):
                edit(sections("A"), [change])


class Tables(unittest.TestCase):
    def test_rows_and_columns_change_and_the_table_keeps_its_width(self):
        document = docx.Document()
        table = add_table(document, "NXY", "a12", "b34", "c56", ["Total", "9", "12"])
        width = sum(column.width for column in table.columns)
        changes = {
            "drop_rows": {"rows": [2]},
            "move_row": {"row": 3, "after": "c"},
            "add_rows": {"rows": [["d", 7, 8]]},
            "drop_column": {"column": "X"},
            "add_column": {"cells": ["Z", 1, 2, 3, None], "after": 1},
            "set_cell": {"row": "Total", "column": 3, "text": 18},
        }
        edit(document, [{kind: {"table": 1, **change}} for kind, change in changes.items()])
        self.assertEqual(
            ["".join(row) for row in rows(table)], ["NZY", "c16", "b24", "d38", "Total18"]
        )
        self.assertAlmostEqual(sum(column.width for column in table.columns), width, delta=3000)

    def test_merged_cells_outlast_it(self):
        document = docx.Document()
        table = add_table(document, ["", ""], ["", "a"], ["", "b"])
        table.cell(0, 0).merge(table.cell(0, 1)).text = "Title"
        table.cell(1, 0).merge(table.cell(2, 0)).text = "North"
        changes = {"drop_rows": {"rows": 2}, "add_column": {"cells": ["", "c"]}}
        edit(document, [{kind: {"table": 1, **change}} for kind, change in changes.items()])
        self.assertEqual(rows(table), [["Title"] * 3, ["North", "b", "c"]])


class Pictures(unittest.TestCase):
    def test_a_chart_is_redrawn_from_what_it_shows(self):
        series = [{"name": "A", "values": ["1,200", None, 3]}, {"name": "B", "values": ["4%"] * 3}]
        chart = {"labels": ["Q1: x", "2024", "z."], "series": series, "panels": True, "muted": 2}
        document = build({"blocks": [{"chart": {**chart, "kind": "line"}}]})
        edit(document, [{"chart": {"kind": "bar"}}])
        wanted = build({"blocks": [{"chart": {**chart, "kind": "bar"}}]})
        drawn, right = ([*reopened(d).part.package.image_parts] for d in (document, wanted))
        self.assertEqual([part.blob for part in drawn], [part.blob for part in right])
        shown = read_description(document.inline_shapes[0]._inline.docPr.get("descr"))
        self.assertEqual(with_layout_of(Image.open(io.BytesIO(drawn[0].blob)), shown).muted, 2)

    def test_a_picture_goes_and_the_text_beside_it_stays(self):
        document = docx.Document()
        document.add_paragraph("Logo: ").add_run().add_picture(picture())
        edit(document, [{"drop_picture": {"block": 1}}])
        self.assertEqual((lines(document), len(document.inline_shapes)), (["Logo: "], 0))

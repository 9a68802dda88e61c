import unittest

from docx.enum.text import WD_ALIGN_PARAGRAPH

from build import build


def built(*blocks):
    return build({"blocks": list(blocks)})


class Building(unittest.TestCase):
    def test_emphasis_is_marked_and_other_stars_are_kept(self):
        runs = built({"paragraph": r"**Bold**, *slanted*, 2 * 3 * 4, \*a\*"}).paragraphs[0].runs
        self.assertEqual(
            [(run.text, run.bold, run.italic) for run in runs if run.text],
            [
                ("Bold", True, None),
                (", ", None, None),
                ("slanted", None, True),
                (", 2 * 3 * 4, *a*", None, None),
            ],
        )

    def test_columns_of_numbers_are_aligned_right(self):
        table = {"header": ["Team", "Spend"], "rows": [["IT", "£1,204.50"], ["HR", 7]]}
        cells = built({"table": table}).tables[0].rows[1].cells
        alignments = [cell.paragraphs[0].alignment for cell in cells]
        self.assertEqual(alignments, [WD_ALIGN_PARAGRAPH.LEFT, WD_ALIGN_PARAGRAPH.RIGHT])

    def test_a_crowded_table_keeps_its_words_whole(self):
        table = {"header": ["Escalations", "Note"], "rows": [[1, "long " * 40]]}
        first = built({"table": table}).tables[0].cell(0, 0)
        self.assertGreater(first.width.pt, 75)
        self.assertIsNone(first.paragraphs[0].runs[0].font.size)

        first = built({"table": {"header": ["Escalations"] * 7, "rows": [[1] * 7]}}).tables[0]
        self.assertLess(first.cell(0, 0).paragraphs[0].runs[0].font.size.pt, 8.5)

    def test_each_numbered_list_starts_again(self):
        paragraphs = built({"numbered": ["a", "b"]}, {"numbered": ["c"]}).paragraphs
        first, second, third = (paragraph._p.pPr.numPr.numId.val for paragraph in paragraphs)
        self.assertEqual(first, second)
        self.assertNotEqual(first, third)

    def test_a_chart_is_described_in_words(self):
        chart = {"labels": ["$a$", "b"], "series": [{"name": "Sales", "values": [-3, None]}]}
        for kind in ("bar", "line"):
            (picture,) = built({"chart": {**chart, "kind": kind}}).inline_shapes
            self.assertEqual(
                picture._inline.docPr.get("descr"), f"{kind.title()} chart. Sales: $a$: -3."
            )

    def test_a_wrong_block_is_named(self):
        for block, words in (
            ({"poem": "x"}, "Block 1 must have one key"),
            ({"bullets": "x"}, "a list of texts"),
            ({"table": {"header": ["a"], "rows": [["b", "c"]]}}, "row 1 must"),
            (
                {"chart": {"labels": ["a"], "series": [{"name": "s", "values": []}]}},
                "one value for every",
            ),
        ):
            with self.subTest(block), self.assertRaisesRegex(ValueError, words):
                built(block)

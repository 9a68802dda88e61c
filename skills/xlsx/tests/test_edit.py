import unittest
from datetime import datetime

from books import edited, invoice, plain

from dabhand_kit.workbook.package import Package
from features import features_of

LINES = [{"item": f"=Thing {n}", "qty": n, "price": 2.5} for n in range(1, 6)]


class SortingAndFormats(unittest.TestCase):
    def test_sorted_rows_keep_their_formulas_and_the_total_stays_below(self):
        rows = [["pear", 2], ["Fig", None], ["apple", 2], ["kiwi", 10]]
        rows = [[*row, f"=B{number}*3"] for number, row in enumerate(rows, 2)]
        book = plain(["Fruit", "N", "Cost"], *rows, ["Total", None, "=SUM(C2:C5)"])
        for options, fruit, costs in (
            ({"by": "fruit"}, "apple Fig kiwi pear", [6, 0, 30, 6]),
            ({"by": ["N", "Fruit"]}, "apple pear kiwi Fig", [6, 6, 30, 0]),
            ({"by": "Cost", "descending": True}, "kiwi pear apple Fig", [30, 6, 6, 0]),
        ):
            saved = edited(book, {"sort": options})
            self.assertEqual(saved.column("Sheet", "A2:A6"), [*fruit.split(), "Total"])
            self.assertEqual(saved.column("Sheet", "C2:C6"), [*costs, 42])
        with self.assertRaisesRegex(ValueError, "merged cells at A4:B4"):
            edited(invoice([("b", 1, 1), ("a", 1, 1)]), {"sort": {"sheet": "Bill", "by": "Item"}})

    def test_sorting_spares_blank_lines_that_share_the_first_rows_formula(self):
        package = Package(plain(["N", "Twice"], [2, "=A2*2"], [1, "=A3*2"], [None, "=A4*2"]))
        first, *others = package.tree(package.sheets()["Sheet"]).iter("{*}f")
        first.attrib.update({"t": "shared", "si": "0", "ref": "B2:B4"})
        for other in others:
            other.attrib.update({"t": "shared", "si": "0"})
            other.text = None
        saved = edited(package.to_bytes(), {"sort": {"by": "N"}})
        formulas = [cell.value for (cell,) in saved.formulas["Sheet"]["B2:B4"]]
        self.assertEqual(formulas, ["=A2*2", "=A3*2", "=A4*2"])
        self.assertEqual(saved.column("Sheet", "B2:B4"), [2, 4, 0])

    def test_a_new_column_looks_like_what_it_is_made_of(self):
        for formula, format in (("=[@Qty]*[@Price]", "£0.00"), ("=[@Price]/[@Line]", "General")):
            column = {"sheet": "Bill", "name": "More", "formula": formula}
            saved = edited(invoice([("Desk", 2, 5)]), {"add_column": column})
            self.assertEqual(saved.formulas["Bill"]["F4"].number_format, format)


class Templates(unittest.TestCase):
    def test_rows_use_the_blank_lines_and_then_everything_grows_with_them(self):
        template = invoice([("Old", 2, 5)], macros=True)
        values = {"client": "R&D Ltd", "due_date": "2026-03-31"}
        saved = edited(
            template,
            {"fill": {"values": values}},
            {"add_rows": {"sheet": "bill", "data": LINES}},
            name="out.xlsm",
        )
        sheet = saved.formulas["Bill"]
        self.assertEqual(
            saved.column("Bill", "E4:E12"), [10, 2.5, 5, 7.5, 10, 12.5, None, 47.5, 57]
        )
        self.assertEqual((sheet["E9"].value, sheet["E11"].value), ("=C9*D9", "=SUM(E4:E9)"))
        self.assertEqual((sheet["A9"].data_type, sheet["D9"].number_format), ("s", "£0.00"))
        self.assertIn("A9:B9", sheet.merged_cells)
        self.assertEqual(str(sheet.data_validations.dataValidation[0].sqref), "C4:C9")
        self.assertEqual(saved.values["Other"]["A1"].value, 12.5)
        self.assertRegex(saved.part("xl/charts/chart1.xml"), r"\$E\$4:\$E\$9<.*<c:v>12.5<")
        self.assertEqual(
            (sheet["A1"].value, sheet["E1"].value), ("To R&D Ltd, thanks", datetime(2026, 3, 31))
        )
        self.assertIn("&amp;CR&amp;&amp;D Ltd", saved.part("xl/worksheets/sheet1.xml"))
        self.assertIn("Thank you, R&amp;D Ltd", saved.part("xl/drawings/drawing1.xml"))
        self.assertEqual(features_of(Package(saved.content)), features_of(Package(template)))
        self.assertEqual(saved.said["problems"], [])

    def test_a_blank_cell_keeps_the_format_that_it_was_given(self):
        lines = {"sheet": "Bill", "data": [{"Price": "$5"}]}
        saved = edited(
            invoice([]), {"add_rows": lines}, {"set": {"cells": {"Bill!D5": "2026-03-31"}}}
        )
        self.assertEqual(
            [saved.formulas["Bill"][c].number_format for c in ("D4", "D5")], ["£0.00"] * 2
        )

    def test_macros_are_not_dropped_by_the_name_of_the_result(self):
        with self.assertRaisesRegex(ValueError, "has macros"):
            edited(invoice([], macros=True))

    def test_a_template_becomes_a_workbook_and_its_row_of_placeholders_repeats(self):
        template = edited(
            plain(
                ["What", "N", "Rate", "Cost"],
                ["{{items.item}}", "{{items.qty}}", 3, "=B2*C2"],
                ["Total", None, None, "=SUM(D2)"],
                ["[Signed]"],
            ),
            name="out.xltx",
        )
        saved = edited(template.content, {"fill": {"lists": {"items": LINES[:2]}}})
        self.assertEqual(saved.column("Sheet", "D2:D4"), [3, 6, 9])
        self.assertEqual((template.formulas.template, saved.formulas.template), (True, False))
        self.assertIn("[Signed]", saved.said["notes"][-1])

    def test_sample_rows_are_replaced_and_those_left_over_go(self):
        lines = {"sheet": "Bill", "data": LINES[:2], "replace": True}
        saved = edited(invoice([("Sample", 9, 9)] * 3), {"add_rows": lines})
        self.assertEqual(saved.column("Bill", "E4:E7"), [2.5, 5, None, 7.5])


class Lists(unittest.TestCase):
    def test_a_running_total_runs_on_and_a_share_takes_in_the_new_rows(self):
        rows = [
            [n - 1, 10, f"=SUM($B$2:B{n})", f"=B{n}/SUM($B$2:$B$3)", None, "beside"] for n in (2, 3)
        ]
        saved = edited(
            plain(["No", "Paid", "So far", "Share"], *rows), {"add_rows": {"data": [{"Paid": 20}]}}
        )
        self.assertEqual(
            [row[:4] for row in saved.values.active.values][1:],
            [(1, 10, 10, 0.25), (2, 10, 20, 0.25), (3, 20, 40, 0.5)],
        )

    def test_the_end_of_a_list_is_found_and_a_total_that_cannot_grow_is_named(self):
        rows = [["K", "V", "W"], ["a", 1, "=B2*2"], ["b", None, 99]]
        add = {"add_rows": {"data": [{"V": 5}]}}
        sheet = edited(plain(*rows, ["Source: finance"]), add).values.active
        self.assertEqual(
            [*sheet.values][2:], [("b", None, 99), (None, 5, 10), ("Source: finance", None, None)]
        )
        notes = edited(plain(*rows, ["Total", 1, "=C2+C3"]), add).said["notes"]
        self.assertIn("`set` them: Sheet!C5, Sheet!B5.", notes[0])

    def test_a_column_a_summary_and_a_chart_are_added_in_the_workbooks_own_colour(self):
        summary = {
            "name": "Sum",
            "data": [{"Item": "Pen"}],
            "columns": {"Tax": {"formula": "=SUMIF(Bill!A4:A6,[@Item],Bill!F4:F6)"}},
        }
        saved = edited(
            invoice([("Pen", 2, 5), ("Ink", 1, 20)]),
            {
                "add_column": {
                    "sheet": "Bill",
                    "name": "Tax",
                    "formula": "=[@Line]/5",
                    "total": "sum",
                }
            },
            {"add_sheet": summary},
            {"add_chart": {"sheet": "Bill", "labels": "Item", "values": ["Tax"], "kind": "pie"}},
            {"highlight": {"range": "Bill!E4:E6", "when": "=E4>10"}},
            {"choices": {"range": "Bill!A4:A6", "choices": ["Pen", "Ink"]}},
        )
        self.assertEqual(saved.column("Bill", "F3:F8"), ["Tax", 2, 4, 0, None, 6])
        self.assertEqual(saved.values["Sum"]["B2"].value, 2)
        self.assertEqual(saved.formulas["Sum"]["A1"].fill.fgColor.rgb, "FF7A1F3D")
        found = features_of(Package(saved.content))
        self.assertEqual(
            [found[k] for k in ("charts", "conditional formats", "validation rules")], [2, 1, 2]
        )

    def test_formulas_follow_sheets_and_rows_and_a_broken_one_is_reported(self):
        saved = edited(
            invoice([("Pen", 2, 5)]),
            {"copy_sheet": {"sheet": "Bill", "name": "April"}},
            {"insert": {"sheet": "Bill", "at": "1:2"}},
            {"rename_sheet": {"sheet": "Bill", "name": "Q1 bill"}},
            {"move_sheet": {"sheet": "April", "to": 1}},
            {"delete": {"sheet": "April", "at": "C"}},
        )
        self.assertEqual(saved.formulas.sheetnames, ["April", "Q1 bill", "Other"])
        self.assertEqual(saved.formulas["Other"]["A1"].value, "=MAX('Q1 bill'!$E$6:$E$8)")
        self.assertRegex(saved.said["problems"][0], r"April!D4 \(and 4 more.*gives #REF!")

    def test_what_is_set_is_taken_as_if_typed_and_a_built_in_format_stays(self):
        cells = {"A1": "12.50", "B1": "00123", "C1": {"text": "=7"}, "D1": "2026-03-31"}
        short_date = {"format": {"range": "D1", "number": "mm-dd-yy"}}
        sheet = edited(plain([1]), short_date, {"set": {"cells": cells}}).values.active
        self.assertEqual(next(sheet.values), (12.5, "00123", "=7", datetime(2026, 3, 31)))
        self.assertEqual(sheet["D1"].number_format, "mm-dd-yy")

    def test_a_slip_is_named(self):
        for change, words in (
            ({"paint": {}}, "Change 1 must have one key"),
            ({"set": {"cells": {"A1": 1}}}, "`sheet` must be one of: Bill, Other"),
            ({"set": {"sheet": "Bill", "cell": "A1"}}, "`cell` is not one of its keys"),
            ({"set": {"cells": {"Bill!A1": "=SUM(1;2)"}}}, "not a valid formula"),
            ({"add_rows": {"sheet": "Bill", "data": [{"Qty": 1, "Cost": 2}]}}, "no column 'Cost'"),
            ({"replace": {"old": "absent", "new": ""}}, "No text holds 'absent'"),
        ):
            with self.subTest(change), self.assertRaisesRegex(ValueError, words):
                edited(invoice([]), change)

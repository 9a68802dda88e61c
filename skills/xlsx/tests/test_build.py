import json
import unittest
from contextlib import chdir
from datetime import datetime
from pathlib import Path

from books import Saved, edited

from build import build


class Building(unittest.TestCase):
    def test_the_example_has_real_types_live_formulas_and_their_results(self):
        with chdir(Path(__file__).parent.parent / "examples"):
            saved = Saved(build(**json.loads(Path("sales.json").read_bytes())))
        sales = saved.formulas["Sales"]
        self.assertEqual(
            [cell.value for cell in sales[2]],
            [datetime(2026, 3, 2), "North", "00123", "Desk lamp", 12, 24.5, "=E2*F2"],
        )
        self.assertEqual((sales.freeze_panes, sales.tables["Sales"].ref), ("A2", "A1:G8"))
        self.assertGreater(sales.column_dimensions["G"].width, len("£4,761.98"))
        self.assertEqual(saved.column("Summary", "B4:B7"), [1239, 1227, 2295.98, 4761.98])
        self.assertRegex(saved.part("xl/charts/chart1.xml"), r"\$B\$4:\$B\$6<.*>2295.98<")

        row = {"Region": "North", "Units": 2, "Unit price": 0.5, "Product code": 77}
        grown = edited(saved.content, {"add_rows": {"sheet": "Sales", "data": [row]}})
        self.assertEqual(grown.formulas["Sales"].tables["Sales"].ref, "A1:G9")
        self.assertEqual(grown.values["Sales"]["C8"].value, "77")
        self.assertEqual(grown.column("Summary", "B4:B7"), [1240, 1227, 2295.98, 4762.98])

    def test_neighbouring_columns_may_be_equally_wide(self):
        saved = Saved(build([{"name": "S", "data": [{"Spring": 1, "Summer": 2, "N": 3}]}]))
        before = saved.formulas["S"].column_dimensions
        self.assertEqual(before["A"].width, before["B"].width)
        after = edited(saved.content, {"insert": {"at": "B:C"}}, {"delete": {"at": "A"}})
        self.assertEqual(after.formulas["S"].column_dimensions["D"].width, before["C"].width)

    def test_users_text_stays_text(self):
        texts = ["=1+1", "+44 20 7946 0000", "-dash", "@home", "#N/A", "<b>&", "=HYPERLINK(A1)"]
        saved = Saved(build([{"name": "Q1", "data": [{"=Note": text} for text in texts]}]))
        cells = saved.formulas["Q1"]["A"]
        self.assertEqual(
            [(c.value, c.data_type) for c in cells], [(t, "s") for t in ["=Note", *texts]]
        )

    def test_what_fails_is_reported_and_never_saved_as_a_number(self):
        cells = {"A1": "=1/0", "B1": "=IFERROR(MYMACRO(1),0)", "C1": "=B1+1", "D1": "=D1"}
        saved = Saved(build([{"name": "S", "cells": cells}]))
        self.assertEqual(next(saved.values["S"].values), ("#DIV/0!", None, None, None))
        for problem, words in zip(
            saved.said["problems"], ("#DIV/0!", "MYMACRO", "itself", "uses a cell"), strict=True
        ):
            self.assertIn(words, problem)

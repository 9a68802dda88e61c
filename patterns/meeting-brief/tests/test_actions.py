import unittest
from datetime import date

from actions import open_actions

HEADINGS = ["Owner", "Action", "Due", "Status"]


class OpenActions(unittest.TestCase):
    def test_overdue_ones_come_first_and_closed_ones_are_left_out(self):
        rows = [
            HEADINGS,
            ["IT", "Move the printers", "soon"],
            ["HR", "Tell the staff", "2026-04-01", "Open"],
            ["IT", "Order cables", "2026-02-01", "DONE"],
            ["Finance", "Sign the lease", "2026-02-20", ""],
        ]
        found = [(one["owner"], one["status"]) for one in open_actions(rows, date(2026, 3, 2))]
        self.assertEqual(found, [("Finance", "overdue"), ("HR", "open"), ("IT", "no date")])

    def test_a_missing_column_is_named(self):
        with self.assertRaisesRegex(ValueError, "Due"):
            open_actions([["Action", "Owner", "Status"]], date(2026, 3, 2))

import argparse
import unittest
from decimal import Decimal

from measures import Measure
from options import read_options
from units import unit_of


def options(sections="", fields="", chart=None):
    return read_options(argparse.Namespace(sections=[sections], fields=[fields], chart=chart))


class Options(unittest.TestCase):
    def test_sections_are_kept_in_order_or_dropped(self):
        self.assertEqual(
            options("top_issues, SUMMARY").sections, ["Key figures", "Top issues", "Summary"]
        )
        left = options("-notes; no key figures\nwithout the comparison", chart="None").sections
        self.assertEqual(left, ["Summary", "Week by week", "Top issues"])

    def test_what_is_always_there_is_no_further_figure(self):
        asked = options(fields="tickets, escalations, first_response_hours, Response time")
        self.assertEqual([measure.field for measure in asked.measures], ["response_time"])

    def test_what_cannot_be_done_says_what_can(self):
        for given, words in (
            ({"chart": "pie"}, "line, bar or none"),
            ({"fields": "calls: median"}, "Use sum, mean"),
            ({"fields": "a, b, c, d, e, f, g"}, "room for 6"),
            ({"sections": "no sources"}, "always stays"),
            ({"sections": "summary", "chart": "bar chart"}, "Trend, which is left out"),
        ):
            with self.subTest(given), self.assertRaisesRegex(ValueError, words):
                options(**given)

    def test_a_figure_is_totalled_by_its_kind_and_in_doubt_not_at_all(self):
        for asked, quote, value, unit, way in (
            ("Chats", "Chats: 1,204 (up 3%)", "1204", "", "sum"),
            ("Refunds", "Refunds (£) | 90 | 120", "120", "£", "sum"),
            ("Tickets resolved", "Tickets resolved: 91%", "91", "%", "mean"),
            ("Wait", "Average wait (min) | 6", "6", "minutes", "mean"),
            ("Open tickets", "Open tickets: 30", "30", "", "last"),
            ("Median wait time", "Median wait time: 30s", "30", "seconds", "none"),
            ("Mood", "Mood: 7", "7", "", "none"),
            ("Mood: average", "Mood: 7", "7", "", "mean"),
        ):
            with self.subTest(asked):
                self.assertEqual(unit_of(Decimal(value), quote), unit)
                self.assertEqual(Measure.parse(asked).totalled(unit, quote), way)

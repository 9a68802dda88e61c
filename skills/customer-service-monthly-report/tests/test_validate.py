import unittest
from datetime import date
from decimal import Decimal

import validate as validation
from dabhand_kit.figures import Document, Figure
from file_names import months_named
from folder import Folder
from months import Month
from totals import Totals, top_issues

NOVEMBER = [Month(2026, 11)]
LATER = date(2027, 1, 15)


def figure(value):
    return Figure(
        Decimal(str(value)) if isinstance(value, int | float) else value, ["figure", "f1"]
    )


def week(day, file=None, month=11, **values):
    values = {"week_ending": date(2026, month, day), "tickets": 100, "escalations": 5, **values}
    figures = {
        k: v if isinstance(v, list) else figure(v) for k, v in values.items() if v is not None
    }
    return Document(file or f"{month}-{day}.docx", "read", "", figures, {})


def sundays(*without):
    return [week(day) for day in (1, 8, 15, 22, 29) if day not in without]


def validate(documents, today=LATER, leave_out=()):
    return validation.validate(Folder(documents, leave_out), NOVEMBER, today)


def is_named_for_another(name, months):
    named = months_named(name, months)
    return bool(named) and named.isdisjoint(months)


class Validation(unittest.TestCase):
    def assert_review(self, documents, files, words):
        review = validate(documents).review
        self.assertEqual([file for file, _ in review], files)
        self.assertIn(words, review[0][1])

    def test_a_week_counts_in_the_month_of_its_last_day(self):
        begins_in_october = week(1, week_ending=None, week_starting=date(2026, 10, 26))
        result = validate([begins_in_october, *sundays(1), week(6, month=12)])
        self.assertEqual(
            ([w.ending.day for w in result.weeks], result.review), ([1, 8, 15, 22, 29], [])
        )

    def test_impossible_and_missing_counts_go_to_review(self):
        for values, words in (
            ({"tickets": -1}, "impossible"),
            ({"tickets": 99.5}, "impossible"),
            ({"escalations": 101}, "more escalations"),
            ({"escalations": None}, "gives no escalations"),
            ({"tickets": None, "escalations": None}, "gives no tickets"),
        ):
            with self.subTest(values):
                review = validate([*sundays(8), week(8, **values)]).review
                self.assertEqual({file for file, _ in review}, {"11-8.docx"})
                self.assertIn(words, review[0][1])

    def test_files_that_agree_count_once_and_files_that_differ_go_to_review(self):
        self.assertEqual(len(validate([*sundays(), week(8, "again.pdf")]).weeks), 5)
        self.assert_review(
            [*sundays(), week(8, "b.pdf", tickets=7)], ["11-8.docx", "b.pdf"], "(100 and 7)"
        )

    def test_overlapping_weeks_go_to_review(self):
        self.assert_review(
            [*sundays(), week(6)], ["11-6.docx", "11-8.docx"], "nearly the same week"
        )

    def test_a_missing_week_goes_to_review_wherever_it_falls(self):
        for day in (1, 15, 29):
            self.assert_review(
                sundays(day), [f"week ending 2026-11-{day:02}"], "There is no report"
            )

    def test_a_month_in_progress_may_lack_only_its_latest_weeks(self):
        today = date(2026, 11, 24)
        self.assertEqual(validate(sundays(22, 29), today).review, [])
        self.assertEqual(len(validate(sundays(8, 29), today).review), 1)

    def test_a_move_from_sundays_to_fridays_is_no_gap(self):
        self.assertEqual(validate([week(day) for day in (1, 8, 13, 20, 27)]).review, [])

    def test_a_rota_with_only_a_date_is_not_used(self):
        result = validate([*sundays(), week(8, "rota.xlsx", tickets=None, escalations=None)])
        self.assertEqual((result.review, result.not_used), ([], ["rota.xlsx"]))

    def test_a_rota_from_next_door_excuses_no_missing_week(self):
        rota = week(30, "rota.xlsx", month=10, tickets=None, escalations=None)
        self.assert_review([*sundays(1), rota], ["week ending 2026-11-01"], "There is no report")

    def test_the_latest_week_of_a_month_in_progress_needs_its_counts_too(self):
        latest = week(22, tickets=None, escalations=None)
        self.assertTrue(validate([*sundays(22, 29), latest], date(2026, 11, 24)).review)

    def test_leaving_out_a_copy_leaves_out_its_original(self):
        copy = Document("copy.docx", "copy", "", {}, {}, copy_of="11-8.docx")
        result = validate([*sundays(), copy, week(8, "b.pdf", tickets=7)], leave_out=["copy.docx"])
        self.assertEqual((result.review, result.weeks[1].tickets), ([], 7))

    def test_a_week_goes_with_its_only_file_or_by_the_name_that_review_gave_it(self):
        result = validate(sundays(15), leave_out=["11-8.docx", "week ending 2026-11-15"])
        self.assertEqual((result.review, [day.day for day in result.weeks_left_out]), ([], [8, 15]))

    def test_a_file_named_for_an_awaited_week_needs_review_even_if_nothing_was_read(self):
        picture = Document("2026-11-22.png", "unused", "It is a picture.", {}, {}, readable=False)
        result = validate([*sundays(22, 29), picture], date(2026, 11, 24))
        self.assertEqual(result.review, [("2026-11-22.png", "It is a picture.")])
        self.assertEqual(result.weeks_awaited, [date(2026, 11, 22)])

    def test_a_file_whose_name_and_text_give_different_months_is_listed(self):
        result = validate([*sundays(), week(18, "2026-11-18.txt", month=10), week(25, month=10)])
        self.assertEqual(result.not_used, ["2026-11-18.txt"])

    def test_only_the_skills_own_report_is_passed_over_by_name(self):
        own = week(30, "Customer service report, October and November 2026 (2).docx")
        weekly = week(8, "Customer service report, 8 November 2026.docx")
        result = validate([*sundays(8), weekly, own])
        self.assertEqual((len(result.weeks), result.review), (5, []))

    def test_counts_with_no_week_go_to_review(self):
        self.assert_review(
            [*sundays(), week(1, "x.txt", week_ending=None)], ["x.txt"], "which week"
        )

    def test_a_person_can_choose_between_two_files(self):
        result = validate([*sundays(), week(8, "in/b.pdf", tickets=7)], leave_out=["11-8.docx"])
        self.assertEqual((result.review, result.weeks[1].tickets), ([], 7))

    def test_a_name_settles_the_month_only_if_it_can_mean_no_other(self):
        for name in (
            "w-2026-10-11.docx",
            "20261011.pdf",
            "October/a.docx",
            "25.10.2026.xls",
            "Nov 2025.doc",
        ):
            self.assertTrue(is_named_for_another(name, NOVEMBER), name)
        for name in (
            "a.docx",
            "11.10.2026.docx",
            "26 Oct - 1 Nov.pdf",
            "market.docx",
            "w-c 26 Oct.docx",
            "week 3 from Jan.docx",
            "Since Sep 2026/a.docx",
            "week 10.docx",
        ):
            self.assertFalse(is_named_for_another(name, NOVEMBER), name)


class Arithmetic(unittest.TestCase):
    def test_the_response_time_is_weighted_and_needs_every_week(self):
        weeks = validate(
            [
                week(1, first_response_hours=2),
                week(8, tickets=300, first_response_hours=6),
                week(15),
            ]
        ).weeks
        self.assertEqual(Totals("", weeks[:2]).response, 5)
        self.assertIsNone(Totals("", weeks).response)

    def test_issues_are_merged_whatever_their_case(self):
        def issue(name, tickets):
            return {"issue": figure(name), "tickets": figure(tickets)}

        weeks = validate(
            [
                week(1, top_issues=[issue("Refunds", 30), issue("Login", 20)]),
                week(8, top_issues=[issue("logins ", 25), issue("Other", 70)]),
                week(15, top_issues=[issue("Refunds", 5000)]),
            ]
        ).weeks
        found = [(i.name.value, int(i.tickets), int(i.weeks_listed)) for i in top_issues(weeks)]
        self.assertEqual(found, [("Login", 45, 2), ("Refunds", 30, 1), ("Other", 70, 1)])

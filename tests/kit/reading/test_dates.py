import pytest

from tests.kit.reading.asking import DOUBT, INVOICE, findings, found


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Week ending: {day}"
            for day in (
                "8 Nov 2026",
                "Sunday 8th November 2026",
                "Sun, Nov. 8, 2026",
                "the 8th of November, 2026",
                "08-Nov-26",
                "08NOV2026",
                "8 Nov 26",
                "Nov 8th '26",
                "20261108",
                "2 Nov 2026 (Mon) – 8 Nov 2026 (Sun)",
                "2026/11/08",
                "2026-11-08T00:00:00",
                "08.11.2026",
                "8. 11. 2026",
                "Sunday 08/11/2026",
                "Sunday 11/08/26",
                "8 novembre 2026",
                "8. November 2026",
                "8 de noviembre de 2026",
                "2026-W45",
                "8 Nov 2026 (week 45)",
                "8 Nov 2026 (previous: 1 Nov 2026)",
            )
        ),
        *(
            f"Period: {days}"
            for days in (
                "2–8 November 2026",
                "November 2-8, 2026",
                "Nov 2 - Nov 8, 2026",
                "Mon 2 to Sun 8 Nov 2026",
                "from 2 November to 8 November 2026",
                "du 2 au 8 novembre 2026",
                "02.11.–08.11.2026",
                "2.–8.11.2026",
                "02/11/2026 - 08/11/2026",
                "11/02/2026 to 11/08/2026",
                "2026-11-02 – 2026-11-08",
                "2026-11-02/2026-11-08",
                "week ending 8 Nov 2026",
                "Week 45 (2–8 Nov 2026)",
            )
        ),
        "Week 45: 2–8 November 2026",
        "Week 45 – 2 to 8 November 2026",
        "W/E 8 Nov 2026",
        "Support report, 2–8 November 2026",
        "Support weekly (week ended November 8th, 2026)",
        "This report covers the week ending on Sunday 8 November 2026.",
        "Week ending: 08/11/2026\nNext report: 16/11/2026",
        "Week ending: 11/08/2026\nNext report: 11/16/2026",
        "Week ending: Sunday 8th November\nIssued: 9 November 2026",
        "Week ending: 8 Nov 2026\nWe did better than in the week ending 1 Nov 2026.",
        "Previous week ending: 1 Nov 2026\nWeek ending: 8 Nov 2026",
        "Week ending\n8 November 2026",
    ],
)
def test_a_labelled_date_is_read_however_it_is_spelled(text):
    assert found(text)["week_ending"] == "2026-11-08"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Week ending: 08/11/2026", "could mean 8 November 2026 or 11 August 2026"),
        ("Week ending: 8 November", "has no year"),
        ("Week ending: 8 November\nSame week last year: 9 November 2025", "has no year"),
        ("Week ending: 31 November 2026", "not in the calendar"),
        ("Week ending: Monday 8 November 2026", "not in the calendar"),
        ("Period: 1–30 November 2026", "is not one week"),
        ("Week: 2 November 2026", "the first day or the last"),
        ("Week ending: 1 Nov 2026 or 8 Nov 2026", "more than one date"),
        ("# Report for week ending 1 Nov 2026\nWeek ending: 8 Nov 2026", "two values"),
    ],
)
def test_a_date_that_could_be_another_is_a_doubt_that_says_why(text, reason):
    assert reason in findings(text)["week_ending"].reason


def test_a_missing_year_is_settled_across_the_new_year():
    assert found("Issued: 4 January 2027\nWeek ending: 27 December")["week_ending"] == "2026-12-27"
    assert found("Week of 28 December – 3 January 2027")["week_starting"] == "2026-12-28"


@pytest.mark.parametrize("text", ["Week of 2 November 2026", "Period: week commencing 2 Nov 2026"])
def test_the_start_of_a_week_is_not_its_end(text):
    assert found(text)["week_starting"] == "2026-11-02"
    assert found(text).get("week_ending", DOUBT) == DOUBT


@pytest.mark.parametrize(
    "text",
    [
        "Issued: 9 November 2026",
        "Tickets fell from the week ending 1 November 2026.",
        "Next week ending 15 November 2026 will be busy.",
        "The office is shut for the holiday period 21–27 December 2026.",
    ],
)
def test_a_date_of_something_else_is_not_taken(text):
    assert found(text).get("week_ending", DOUBT) == DOUBT


def test_a_due_date_is_not_the_date():
    assert found("Due date: 5 Dec 2026\nDate: 5 Nov 2026", INVOICE) == {
        "invoice_date": "2026-11-05"
    }

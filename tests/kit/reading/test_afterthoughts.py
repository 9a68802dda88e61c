"""Reports whose figures stand plainly beside their labels, and still are not the week's."""

import pytest

from tests.kit.reading.asking import DOUBT, found, records

WEEK = "Week ending 15 November 2026\n"
COUNTS = "Tickets: 1,400\nEscalations: 30\n"
RIGHT = {"week_ending": "2026-11-15", "tickets": "1400", "escalations": "30"}


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        (f"Sorry, make that 1468.\n\n-----Original Message-----\n{WEEK}{COUNTS}", "tickets"),
        (f"{WEEK}{COUNTS}Another 145 came in on Sunday, so the total is 1,545.", "tickets"),
        (f"Please use 1,468.\n\nFrom: Sam\nSubject: Figures\n\n{WEEK}{COUNTS}", "tickets"),
        (f"For your report.\n\nFrom: Sam\nSubject: Figures\n\n{WEEK}{COUNTS}", None),
        (f"{WEEK}{COUNTS}Plus 200 phone tickets logged on paper.", "tickets"),
        (f"{WEEK}{COUNTS}PS: oops, it was 32.", "escalations"),
        (f"{WEEK}{COUNTS}Sorry that this is late: 2 of us were off.", None),
        (f"{WEEK}{COUNTS}We actually did better than last week's 1,300.", None),
    ],
)
def test_an_afterthought_puts_the_count_of_its_size_in_doubt(text, doubted):
    assert found(text) == RIGHT | ({doubted: DOUBT} if doubted else {})


@pytest.mark.parametrize(
    "opening",
    [
        "Monthly report\nPeriod ending 15 November 2026\n",
        f"{WEEK}This report covers two weeks, as I was away.\n",
        "4 weeks ending 15 November 2026\n",
        "Two weeks to 15 November 2026\n",
        f"{WEEK}All figures are cumulative from 1 November.\n",
        f"SUPERSEDED - do not use\n{WEEK}",
        f"Ignore the below, wrong file.\n\n-----Original Message-----\n{WEEK}",
        f"Year to date\n{WEEK}",
        f"Forecast\n{WEEK}",
    ],
)
def test_other_or_withdrawn_figures_are_not_the_weeks(opening):
    assert found(opening + COUNTS)["tickets"] == DOUBT


def test_one_case_number_is_not_a_count():
    assert found(f"{WEEK}Case: 88123\nEscalations: 30")["tickets"] == DOUBT


@pytest.mark.parametrize(
    "text",
    [
        f"Actuals and targets\nThis week\n{WEEK}{COUNTS}",
        f"WE 15 Nov 2026\n{COUNTS}",
        f"Support, 9 - 15 Nov 2026\n{COUNTS}",
        f"Kundenservice\nKW 46 (09.11. – 15.11.2026)\n{COUNTS}",
        f"Semana que termina el 15 de noviembre de 2026\n{COUNTS}",
        f"{WEEK}No. of tkts: 1400\nof which escalated: 30",
        f"{WEEK}- 1,400 new tickets (last week: 1,200)\n- 30 escalations (down from 41)",
        f"{WEEK}\n| 1,400 | 30 | 92% |\n|---|---|---|\n| Tickets | Escalations | CSAT |",
        "Week ending,2026-11-15,Author,Sam\nTickets,1400,Resolved,9\nEscalations,30,Backlog,7",
    ],
)
def test_what_only_looks_unusual_is_read(text):
    (record,) = records(text).values()
    assert RIGHT.items() <= record.items()


def test_an_undated_template_of_zeros_is_not_a_week():
    template = "# Template\n\nTickets: 0\n\nEscalations: 0\n\n"
    weeks = "".join(f"# Week ending {day} November 2026\n\n{COUNTS}\n" for day in (8, 15))
    endings = [x.get("week_ending") for x in records(template + weeks, name="log.md").values()]
    assert endings == ["2026-11-08", "2026-11-15"]

import json

import openpyxl
import pytest

from tests.kit.reading.asking import DOUBT, records
from tests.kit.reading.test_tables import both_ways, table
from tests.kit.reading.writers import Heading, as_csv, as_html, as_pdf, mail, saved

WEEKS = [("2026-11-01", "1387", "35"), ("2026-11-08", "1204", "48")]
HEADER = "Week ending | Tickets | Escalations"
ROWS = "1 Nov 2026 | 1,387 | 35 / 8 Nov 2026 | 1,204 | 48"


def weeks(content, name="report"):
    return [
        tuple(each.get(key) for key in ("week_ending", "tickets", "escalations"))
        for each in records(content, name=name).values()
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER} / {ROWS}",
        f"{HEADER} / {ROWS} / Total | 2,591 | 83 / Average | 1,296 | 42",
        f"{HEADER} / {ROWS} /  | 2,591 | 83",
        f"{HEADER} / {ROWS} / November 2026 total | 2,591 | 83",
        f"{HEADER} / {ROWS} / 15 Nov 2026 | 0 | 0 / 22 Nov 2026 | | ",
        f"{HEADER} / Target | 1,500 | 50 / {ROWS}",
        f"{HEADER} / 1 Nov | 1,387 | 35 / 8 Nov | 1,204 | 48",
        f"{HEADER} / 01/11/2026 | 1.387 | 35 / 08/11/2026 | 1.204 | 48 / 15/11/2026 | - | -",
        "Week | Tickets | Escalations / 2026-W44 | 1387 | 35 / 2026-W45 | 1204 | 48",
        " | Tickets | Escalations / w/e 1 Nov | 1387 | 35 / w/e 8 Nov | 1204 | 48",
        "Wk | Dates | Tickets | Escalations / 44 | 26 Oct – 1 Nov | 1387 | 35"
        " / 45 | 2–8 Nov | 1204 | 48",
        "Week | Week ending | Tickets | Tickets resolved | Escalations | Notes"
        " / 44 | 2026-11-01 | 1387 | 1300 | 35 | Busy"
        " / 45 | 2026-11-08 | 1204 | 1100 | 48 | Average",
        f"{HEADER} | Kind / 2026-11-01 | 1387 | 35 | Actual / 2026-11-08 | 1204 | 48 | Actual"
        " / 2026-11-15 | 1300 | 40 | Forecast",
        f"{HEADER} | Team / 2026-11-01 | 1000 | 30 | A / 2026-11-01 | 387 | 5 | B"
        " / 2026-11-01 | 1387 | 35 | All / 2026-11-08 | 1204 | 48 | All",
    ],
)
def test_a_row_or_a_column_for_each_week_is_a_record(text):
    for rows in both_ways(text):
        assert weeks(as_csv(["Support tracker 2026", rows]), "tracker.csv") == WEEKS


def test_merged_headings_and_two_tables_make_whole_records():
    merged = table(
        "Week ending | Tickets | | Escalations | /  | Target | Actual | Target | Actual"
        " / 2026-11-01 | 1500 | 1387 | 50 | 35 / 2026-11-08 | 1500 | 1204 | 50 | 48"
    )
    apart = [[[row[0], row[x]] for row in table(f"{HEADER} / {ROWS}")] for x in (1, 2)]
    assert weeks(as_html([merged])) == weeks(as_html(apart)) == WEEKS


def test_a_table_goes_on_over_the_page():
    rows = [[f"2026-W{week:02}", str(1000 + week), "5"] for week in range(1, 53)]
    result = weeks(as_pdf([[["Week", "Tickets", "Escalations"], *rows]]))
    assert [tickets for _, tickets, _ in result] == [row[1] for row in rows]


@pytest.mark.parametrize("row", ["5 Nov 2026 | | ", " | 900 | 9", "5 Nov 2026 | 900 (est.) | 9"])
def test_a_row_that_lacks_something_is_asked_about(row):
    first, last = ROWS.split(" / ")
    result = weeks(as_html([table(f"{HEADER} / {first} / {row} / {last}")]))
    assert result[::2] == WEEKS
    assert {DOUBT, None} & set(result[1])


@pytest.mark.parametrize(
    "blocks",
    [
        ["Week ending: 8 Nov 2026", table(f"{HEADER} / 25 Oct 2026 | 900 | 9 / {ROWS}")],
        [
            "Week ending: 8 Nov 2026",
            "Tickets: 1204",
            "Escalations: 48",
            table(f"{HEADER} / {ROWS}"),
        ],
        [table(f"{HEADER} / 8 Nov 2026 | 1,204 | 48 / 15 Nov 2026 | 0 | 0")],
        both_ways(
            " | Last week | This week / Week ending | 1 Nov 2026 | 8 Nov 2026"
            " / Tickets | 1,387 | 1,204 / Escalations | 35 | 48"
        )[:1],
        [
            "Week ending: 8 Nov 2026",
            table(
                "Date | Tickets | Escalations / 2 Nov | 301 | 12 / 3 Nov | 301 | 12"
                " / 4 Nov | 301 | 12 / 5 Nov | 301 | 12 / Total | 1,204 | 48"
            ),
        ],
    ],
)
def test_a_report_on_one_week_is_one_record(blocks):
    assert weeks(as_html(blocks)) == WEEKS[1:]
    assert list(records(as_html(blocks))) == [""]


@pytest.mark.parametrize(
    "blocks",
    [
        [Heading("Targets"), table(f"{HEADER} / {ROWS}")],
        [
            table(
                "Week ending | Tickets | | Escalations /  | Leeds | York | "
                " / 2026-11-01 | 7 | 8 | 1 / 2026-11-08 | 9 | 6 | 2"
            )
        ],
        [Heading("North"), table(f"{HEADER} / {ROWS}")],
        [table(f"{HEADER} | Channel / 2026-11-01 | 7 | 1 | Email / 2026-11-08 | 9 | 2 | Chat")],
    ],
)
def test_a_table_of_targets_or_of_parts_gives_no_week(blocks):
    assert {tickets for _, tickets, _ in weeks(as_html(blocks))} <= {DOUBT, None}


def workbook(sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def test_a_sheet_for_each_week_is_a_record_but_not_a_summary_or_a_template():
    forms = [zip(table(HEADER)[0], week, strict=True) for week in [*WEEKS, ("2026-11-15", "", "")]]
    sheets = {"Summary": [["Tickets", 2591], ["Escalations", 83]]}
    sheets |= {f"Week {number}": rows for number, rows in enumerate(forms, 44)}
    content = workbook(sheets)
    assert weeks(content) == WEEKS
    assert list(records(content)) == ["sheet Week 44", "sheet Week 45"]


def test_a_sheet_whose_date_was_forgotten_is_not_lost():
    sheets = {week[0]: zip(table(HEADER)[0], week, strict=True) for week in WEEKS}
    content = workbook(sheets | {"Latest week": [["Tickets", 900], ["Escalations", 9]]})
    assert weeks(content) == [*WEEKS, (None, "900", "9")]


@pytest.mark.parametrize(
    "form",
    [
        "Week ending: {}\nTickets: {}\nEscalations: {}",
        "## Week ending {}\n\n- Tickets: {}\n- Escalations: {}",
        "Tickets: {1}\nWeek ending: {0}\nEscalations: {2}",
        "Tickets: {1}\nEscalations: {2}\nWeek ending: {0}",
        "Week ending {}: tickets {}, escalations {}",
    ],
)
def test_reports_that_follow_one_another_are_records(form):
    text = "Hi all,\n\n" + "\n\n".join(form.format(*week) for week in WEEKS)
    assert weeks(text) == weeks(mail(text).as_bytes()) == WEEKS


@pytest.mark.parametrize("more", [{}, {"top_issues": [{"issue": "Late", "tickets": 3}]}])
def test_a_list_of_objects_is_a_record_each(more):
    objects = [
        {"weekEnding": a, "tickets": int(b), "escalations": int(c)} | more for a, b, c in WEEKS
    ]
    assert weeks(json.dumps({"weeks": objects})) == WEEKS

import time

import pytest

from tests.kit.reading.asking import DOUBT, INVOICE, findings, found
from tests.kit.reading.writers import as_csv, as_html


def table(text):
    return [[cell.strip() for cell in row.split("|")] for row in text.split(" / ")]


def both_ways(text):
    rows = table(text)
    return [rows, [list(column) for column in zip(*rows, strict=True)]]


@pytest.mark.parametrize(
    "text",
    [
        "Tickets | 1,204 / Escalations | 48",
        "Team | Support / Tickets | 1,204 / Escalations | 48",
        "Metric | This week | Last week / Tickets | 1,204 | 1,387 / Escalations | 48 | 35",
        " | Previous | Current | Change / Tickets | 1,387 | 1,204 | -183"
        " / Escalations | 35 | 48 | +13",
        "KPI | Target | Actual | YTD / Tickets | 1,500 | 1,204 | 50,000"
        " / Escalations | 50 | 48 | 900",
        "KPI | 4-week average | This week / Tickets | 1,300 | 1,204 / Escalations | 40 | 48",
        "Metric | Value | Notes / Tickets | 1,204 | 2 days were busy / Escalations | 48 | ",
        "Metric | Received | Resolved / Tickets | 1,204 | 1,100 / Escalations | 48 | 40",
        "Metric | Unit | Value / Tickets | each | 1,204 / Escalations | each | 48",
        "Metric | w/e 1 Nov | w/e 8 Nov / Tickets | 1,387 | 1,204 / Escalations | 35 | 48",
        "Metric | 8 Nov 2026 | 1 Nov 2026 / Tickets | 1,204 | 1,387 / Escalations | 48 | 35",
        "Metric | Last week (1 Nov) | This week (8 Nov) / Tickets | 1,387 | 1,204"
        " / Escalations | 35 | 48",
        " | Last week | This week / Week ending | 1 Nov 2026 | 8 Nov 2026 / Tickets | 1,387 | 1,204"
        " / Escalations | 35 | 48",
    ],
)
def test_this_weeks_figures_are_read_either_way_up(text):
    for rows in both_ways(text):
        result = found(as_html(["Week ending: 8 November 2026", rows]))
        assert result == {"week_ending": "2026-11-08", "tickets": "1204", "escalations": "48"}


@pytest.mark.parametrize(
    "text",
    [
        "Tickets | 1,204 | Escalations | 48",
        "1 | Tickets: | 1,204 | +3% / 2 | Escalations: | 48 | -1%",
        "Section | Metric | Value / Volume | Tickets | 1,204 / Quality | Escalations | 48",
        "Last week | Tickets | 1,387 /  | Escalations | 35"
        " / This week | Tickets | 1,204 /  | Escalations | 48",
        " | This week | | Last week | / KPI | Actual | Target | Actual | Target"
        " / Tickets | 1,204 | 1,500 | 1,387 | 1,500 / Escalations | 48 | 50 | 35 | 50",
        "Last week | | This week | / Tickets | Escalations | Tickets | Escalations"
        " / 1,387 | 35 | 1,204 | 48",
        "Metric | Last week | This week / Volume / Tickets | 1,387 | 1,204"
        " / Quality / Escalations | 35 | 48",
        "Tickets | Escalations / 1,204 | 48 / Resolved | Reopened / 1,100 | 41",
        "Tickets | Escalations / 1,204 | 48 / Prepared by Ann",
        "Metric | Last week | This week / Tickets | 1,387 | 1,204 / Mood | good | fine"
        " / Escalations | 35 | 48",
        "Tickets 1,204 | Escalations 48",
    ],
)
def test_forms_groups_and_merged_headers_are_read(text):
    assert found(as_html([table(text)])) == {"tickets": "1204", "escalations": "48"}


@pytest.mark.parametrize(
    "text",
    [
        "Metric | Last week | This week / Tickets | 1,387 | ",
        "Metric | Last week | This week / Tickets | 1,387 | n/a",
        "Metric | Last week / Tickets | 1,387",
        "Metric | Target / Tickets | 1,500",
        "Metric | Resolved / Tickets | 1,100",
        "Metric | 1 Nov 2026 / Tickets | 1,387",
        "Metric | Week 44 | Week 45 / Tickets | 1,387 | 1,204",
        "Metric | Email | Phone / Tickets | 700 | ",
        "Tickets | 1,387 | 1,204",
        "Issue | Tickets / Late | 200",
        "Product | Tickets / Boots | 200 / Hats | 100 / Total | 300",
        "Issue | Tickets / Late | 200 / Broken | 100 / Total tickets | 300",
        "Day | Tickets / 7 Nov 2026 | 200 / 8 Nov 2026 | 100",
        "Agent | Tickets | Escalations / Ann | 200 | 3 / Bo | 100 | 4",
        "1,204 | 48 / Tickets | Escalations / 1,100 | 41 / Resolved | Reopened",
    ],
)
def test_a_figure_of_another_week_or_of_a_part_is_not_taken(text):
    for rows in both_ways(text)[: 1 if text.startswith("1") else 2]:
        assert found(as_html(["Week ending: 8 Nov 2026", rows])).get("tickets", DOUBT) == DOUBT


@pytest.mark.parametrize(
    "text",
    [
        "Metric,Last week,This week\nTickets,1,387,1,204\nEscalations,35,48",
        "Tickets,Escalations\n1,204,48",
        "Tickets 1,204,Escalations 48",
        "This week,Last week\nTickets,1204,1387",
        "Issue,Tickets\nLate delivery,1,209\nWrong size,143",
    ],
)
def test_a_row_with_more_values_than_headings_is_not_read(text):
    result = found(text, name="report.csv")
    assert result.get("tickets", DOUBT) == result.get("top_issues", DOUBT) == DOUBT


def test_a_row_for_each_week_is_a_doubt():
    text = "Week ending | Tickets | Escalations / 2026-11-01 | 1387 | 35 / 2026-11-08 | 1204 | 48"
    for rows in both_ways(text):
        result = findings(as_csv([rows]))
        assert [each.labelled for each in result.values()] == [True] * 3


def test_one_record_may_have_a_row_of_units_and_a_total():
    text = "Week ending | Tickets /  | - / 2026-11-08 | 1204 / Total | 1204"
    assert found(as_csv([table(text)])) == {"week_ending": "2026-11-08", "tickets": "1204"}


def test_one_persons_row_is_not_the_whole():
    assert found("Agent,Tickets,Escalations\nAnn,200,3") == {"tickets": DOUBT, "escalations": DOUBT}


def test_a_breakdown_gives_way_to_the_stated_figure():
    breakdown = table("Channel | Tickets / Email | 700 / Phone | 504")
    assert found(as_html([breakdown, "Total tickets: 1,204"]))["tickets"] == "1204"


def test_text_is_read_beside_or_below_its_label():
    text = "Supplier | Acme Ltd / Invoice # | A-17 / Date | 2026-11-05 / Total | €1.204,50"
    for rows in both_ways(text):
        assert found(as_html([rows]), INVOICE) == {
            "supplier": "Acme Ltd",
            "invoice_number": "A-17",
            "invoice_date": "2026-11-05",
            "amount": "1204.5",
        }


@pytest.mark.parametrize(
    "text",
    [
        "Supplier | Country / Acme | UK",
        "Supplier | Invoice number / Acme | A-17 / Bolt | B-2",
        "Supplier | Invoice number / Acme | AB / Bolt | CD",
    ],
)
def test_text_that_could_be_in_another_cell_is_a_doubt(text):
    assert found(as_html([table(text)]), INVOICE)["supplier"] == DOUBT


def test_a_total_stands_at_the_foot_of_the_column_of_amounts():
    text = "Item | Qty | Amount / Boots | 2 | 100.00 / Hats | 1 | 20.00 / Total | | 120.00"
    assert found(as_html([table(text)]), INVOICE) == {"amount": "120"}


def test_a_large_export_is_searched_in_seconds():
    rows = "".join(f"{n},2026-11-08,Ticket about order {n},{n % 7}\n" for n in range(20_000))
    started = time.process_time()
    result = found("Id,Week ending,Subject,Escalations\n" + rows)
    assert set(result.values()) == {DOUBT}
    assert time.process_time() - started < 10


@pytest.mark.parametrize(
    "piece", ["1 ", "1,", "Tickets: ", "(", "week ending 8 Nov ", "a|", "*a", "- "]
)
def test_a_very_long_line_takes_no_longer_than_its_length(piece):
    started = time.process_time()
    found("Top issues\nTickets " + piece * (40_000 // len(piece)))
    assert time.process_time() - started < 5


@pytest.mark.parametrize("label", ["Reporting period", "Reporting week"])
def test_a_heading_of_this_weeks_column_may_also_label_its_dates(label):
    form = f"Prepared on,18 May 2026\n{label},11 May 2026 – 17 May 2026\n"
    assert found(form, name="a.csv") == {"week_ending": "2026-05-17"}

import pytest

from tests.kit.reading.asking import DOUBT, findings, found

DATE = "Week ending: 6 November 2026\n\n"


@pytest.mark.parametrize("mark", ["## ", ""])
@pytest.mark.parametrize(
    "heading",
    [
        "SLA breaches",
        "Queue at close of Friday",
        "Biggest driver",
        "Email",
        "Enterprise accounts",
        "Billing tickets",
        "Tickets breaching SLA",
        "Billing summary",
        "Refunds this week",
        "Queue on 6 November",
        "Billing and refund tickets",
        "Tickets about billing",
        "Escalation details",
        "Refunds\n### Key figures",
    ],
)
def test_a_bare_label_under_a_heading_about_something_else_is_a_doubt(mark, heading):
    doubt = findings(f"{DATE}{mark}{heading}\nTickets: 44")["tickets"]
    assert f'under "{heading.splitlines()[0]}"' in doubt.reason


@pytest.mark.parametrize(
    "heading",
    [
        "## Key metrics",
        "## 1. Executive summary",
        "## The week at a glance",
        "## Customer service KPIs",
        "## Sheet1",
        "## Tickets and escalations",
        "## Ticket throughput",
        "## Northwind, 2–6 November",
        "## How we did",
        "## Volume & SLA",
        "## Call centre stats",
        "## Tickets opened and closed",
        "## All channels",
        "Prepared by Ann Lee",
        "Hi team",
        "Here are the numbers:",
        "Top issues\n- Late: 3\n- Lost: 2\n",
    ],
)
def test_a_neutral_heading_leaves_the_count_to_the_report(heading):
    assert found(f"{DATE}{heading}\nTickets: 412")["tickets"] == "412"


@pytest.mark.parametrize(
    "text",
    [
        "# Northwind\nTickets: 412",
        f"{DATE}| Escalations | 21 |\n| Satisfaction | |\n| Tickets | 412 |",
        f"# Northwind\n## Leeds office\n{DATE}Tickets: 412",
        f"# Northwind\n{DATE}## Northwind summary\nTickets: 412",
        f"{DATE}## Bits and pieces\nTotal tickets: 412",
        f"{DATE}## Bits and pieces\nTickets received: 412",
        f"{DATE}Tickets: 412\n## SLA breaches\nTickets: 44",
        f"# Northwind weekly report\n{DATE}Tickets: 412\n## SLA breaches\nTickets: 44",
    ],
)
def test_the_reports_own_count_is_taken(text):
    assert found(text)["tickets"] == "412"


@pytest.mark.parametrize(
    "text",
    [
        "# Leeds\nTickets: 300\n# York\nTickets: 112",
        f"# Leeds weekly report\n{DATE}Tickets: 300\n# York weekly report\nTickets: 112",
        "# Email\nTickets: 300\n# Chat\nChats: 112",
        f"{DATE}## Leeds\nTotal tickets: 300\n## York\nTickets: 112",
        f"{DATE}## SLA breaches\nTotal tickets: 44",
        f"{DATE}## Refunds\n| Tickets | 44 |\n| Escalations | 3 |",
    ],
)
def test_one_sections_count_is_not_the_whole(text):
    assert found(text)["tickets"] == DOUBT


@pytest.mark.parametrize(
    "text",
    [
        "## Leeds\nTotal tickets: 44",
        "Leeds\nKey figures\nTickets: 44",
        "## North\nA quiet week.\n### Key figures\nTickets: 44",
        "## Last week\n### Key figures\nTickets: 44",
        "## Week 44\nTickets: 44",
        "## September\nTickets: 44",
        "## Same week in 2025\nTickets: 44",
        "For comparison: previous week\nTickets: 44",
        "The targets for next week are below.\nTickets: 44",
        "Tickets: 44\nNote: these figures cover the North region only.",
        "Tickets: 44\nThe numbers exclude phone and chat.",
        "Tickets: 44*\n\n*Monday to Wednesday only",
        "Tickets: 44\nEdit: should be 46 tickets",
        "Channel: Email\nTickets: 44",
        "North: escalations 3; tickets 44",
        "| Metric | Leeds |\n| Tickets | 44 |",
        "| Metric | W-1 |\n| Tickets | 44 |",
        "| Metric | Week 44 |\n| Tickets | 44 |",
    ],
)
def test_a_count_that_the_document_gives_to_a_part_or_another_week_is_a_doubt(text):
    assert found(DATE + text)["tickets"] == DOUBT


@pytest.mark.parametrize(
    "text",
    [
        "Tickets: 412\nFigures exclude spam. For internal use only.",
        "Tickets: 412\nCSAT figures are provisional.",
        "Tickets: 412 (budget: 380)",
        "Tickets last week: 380; tickets this week: 412",
        "412 tickets, 21 escalations",
        "Week: 45\n| | Wk 44 | Wk 45 |\n| Tickets | 380 | 412 |",
        "| | North | South | Total |\n| Tickets | 400 | 12 | 412 |",
    ],
)
def test_other_remarks_and_figures_leave_the_count_as_it_is(text):
    assert found(DATE + text)["tickets"] == "412"


def test_a_heading_below_any_dated_line_is_not_the_title():
    assert found("Report\nAs at 6 November 2026\nLyon\nTotal tickets: 44")["tickets"] == DOUBT

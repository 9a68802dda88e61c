import pytest

from dabhand_kit.reading.fields import Field
from tests.kit.reading.asking import DOUBT, INVOICE, findings, found


@pytest.mark.parametrize(
    "text",
    [
        "Tickets: 1,204",
        "TOTAL NO. OF NEW TICKETS = 1.204",
        "# of tickets received this week – 1\u00a0204",
        "- **Volume of tickets:** 1,204",
        "2. Ticket count ....... 1204",
        "This week's tickets 1,204",
        "Tickets (total): 1,204 tickets.",
        "Tickets: 1,204*",
        "Tickets: 1,204 (last week: 1,387)",
        "Tickets: 1,204, down from 1,387",
        "Tickets: 1,204 (+3%)",
        "Tickets: 1,204 ▲ 3%",
        "Tickets: ~~1,240~~ 1,204",
        "Tickets resolved: 1,100; tickets: 1,204",
        "Escalations: 48, Tickets: 1,204",
        "Escalations: 48 Tickets: 1,204",
        "Escalations: 48 | Tickets: 1,204",
        "This week: tickets: 1,204, escalations: 48",
        "• 1,204 tickets received",
        "Escalations\n48\nTickets\n1,204",
        "Last week\nTickets: 1,387\nThis week\nTickets: 1,204",
        "# Results against target\nTickets: 1,204",
        "# Tickets\nReceived: 1,204\nResolved: 1,100",
        "Tickets received - this week: 1,204",
        "Tickets: this week 1,204, last week 1,387",
        "Tickets: 1,204\nTicket volume: 1204",
        "Tickets: busy, as ever\nTotal tickets: 1,204",
    ],
)
def test_a_labelled_count_is_read(text):
    assert found(text)["tickets"] == "1204"


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{label}: 1,204"
            for label in (
                "Tickets resolved",
                "Open tickets",
                "Escalated tickets",
                "Ticket target",
                "Tickets last week",
                "Tickets (YTD)",
                "Tickets this month",
                "Tickets (%)",
                "Tickets per agent",
                "Ticket ID",
                "Tier 2 Tickets",
                "Tickets - resolved",
                "Last week: tickets",
                "Resolved: tickets",
            )
        ),
        *(
            f"Tickets: {value}"
            for value in (
                "about 1,200",
                "~1200",
                "1.2k",
                "1,200+",
                "1,200 (estimated)",
                "1,200 (up 3%, provisional)",
                "1,200 - 1,300",
                "1,200 to 1,300",
                "1,200 / 1,300",
                "1,387 → 1,204",
                "1,387 last week",
                "1,387 (last week)",
                "1,387 last week, 1,204 now",
                "1,100 resolved",
                "300 (email only)",
                "+35",
                "1,387 (last week), 1,204 (this week)",
                "35 up on last week's 1,169",
                "12%",
                "12.5",
                "TBC",
            )
        ),
        "Ticket #4521",
        "Ticket 4521",
        "Case number: 4521",
        "Ticket no. 4521",
        "# Tickets 2026",
        "Last week – tickets: 1,387",
        "Last week: escalations: 35, tickets: 1,387",
        "Billing team: escalations: 5; tickets: 300",
        "Last week\nTickets: 1,387",
        "# Targets\nSupport\nTickets: 1,500",
        "# Month to date\nTickets: 5,000",
        "# Resolved\nTickets: 1,100",
        "Change on the week\nTickets: 12",
        "Average per day\nTickets: 172",
        "Compared with last week:\nTickets: 12",
        "Tickets: 1,204\nCorrection: tickets were 1,240.",
        "# Backlog\nTickets: 90",
        "# Escalations\nTotal tickets: 48",
        "Key figures\n1,204\nTickets\n48\nEscalations",
        "After 1,189 tickets last week, the queue took in 1,227.",
        "Escalations: 48\n\nOn 2 Nov 2026, Ann wrote:\n> Tickets: 1,387",
    ],
)
def test_a_figure_that_may_be_something_else_is_not_taken(text):
    assert found(text).get("tickets", DOUBT) == DOUBT


def test_two_values_are_both_named():
    doubt = findings("Tickets: 1,204\nTotal tickets: 1,240")["tickets"]
    assert (doubt.reason, doubt.labelled) == (
        "gives two values for tickets (1,204 and 1,240). "
        "Keep the right one, and remove or rename the rest.",
        True,
    )


def test_words_in_passing_are_told_from_a_label_and_from_silence():
    result = findings("We hold 24 tickets for the theatre.")
    assert list(result) == ["tickets"]
    assert not result["tickets"].labelled


def test_the_quote_holds_the_label_and_the_value():
    value = findings("Hello\n\n- Escalations: 48; Tickets: 1,204")["tickets"]
    assert (value.locator, value.quote) == ("line 3", "Tickets: 1,204")


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("Avg. first response (hrs): 3,4", "3.4"),
        ("Average first response: 3.4 hours", "3.4"),
        ("First response time: 3.4h (target 4h)", "3.4"),
        ("Average first response: 35 minutes", DOUBT),
        ("Average first response: 3.4", DOUBT),
        ("First response (hours): 3h 20m", DOUBT),
    ],
)
def test_a_unit_may_stand_with_the_value_but_must_be_the_right_one(text, hours):
    assert found(text).get("first_response_hours") == hours


@pytest.mark.parametrize(
    ("other", "weight"), [("Tax: 3,40", "1204"), ("Tax: 3.40", "1.204"), ("2.1 Terms", DOUBT)]
)
def test_the_rest_of_the_document_settles_the_decimal_mark(other, weight):
    assert found(f"Weight: 1.204\n{other}", [Field("weight", "number")]) == {"weight": weight}


def test_any_fields_can_be_asked_for():
    text = (
        "Vendor name: Smith, Jones & Co.\nInvoice no.: INV-0042\nDate of invoice: 13/11/2026\n"
        "Subtotal: £1,000.00\nTotal received: £200.00\nAmount due (GBP): £1,204.50"
    )
    assert found(text, INVOICE) == {
        "supplier": "Smith, Jones & Co.",
        "invoice_number": "INV-0042",
        "invoice_date": "2026-11-13",
        "amount": "1204.5",
    }

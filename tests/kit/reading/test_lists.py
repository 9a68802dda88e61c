import pytest

from dabhand_kit.reading.fields import Field
from tests.kit.reading.asking import DOUBT, found
from tests.kit.reading.writers import Heading, as_html

ISSUES = [("Late delivery", "1209"), ("Wrong size", "143")]


@pytest.mark.parametrize(
    "text",
    [
        "Issue;Tickets\nLate delivery;1.209\nWrong size;143",
        "Issue;Late delivery;Wrong size\nTickets;1209;143",
        "Issue;Tickets\n\nLate delivery;1209\n\nWrong size;143",
        "Top issues;Count\nLate delivery;1209\nWrong size;143\nTotal;1352",
        "Top 5 issues\n#;Reason;Share;Cases\n1;Late delivery;9%;1209\n2;Wrong size;1%;143",
        "Top issues\nWhat;Last week;This week\nLate delivery;7;1209\nWrong size;8;143",
        "Main issues\nLate delivery;1209\nWrong size;143",
        "Top issues this week:\n1. Late delivery – 1,209 tickets\n2. Wrong size (143)\n\nThanks",
        "Top issues\nLate delivery: 1,209 (up 3%)\nWrong size: 143\nTotal tickets: 1,352",
        "Top issues: Late delivery (1,209), Wrong size (143)",
        "Top issues\n- Late delivery: 1209\n- Wrong size: 143\nAgents on duty: 12",
        "Top issues\nLate delivery: 1209\nWrong size: 143\n\nAgents on duty: 12",
    ],
)
def test_a_list_is_read_and_none_of_it_is_taken_for_the_total(text):
    assert found(text) == {"top_issues": ISSUES}


@pytest.mark.parametrize(
    "text",
    [
        "Issue;Tickets\nLate delivery;1209\nWrong size;143\n;\nResolved;7\nTotal tickets;5000",
        "Issue;Tickets\nLate delivery;1209\nWrong size;143\nMetric;Value\nTickets;5000",
        "Tickets;5000;;Issue;Tickets\nResolved;7;;Late delivery;1209\n;;;Wrong size;143",
        "Top issues\n- Late delivery: 1209\n- Wrong size: 143\n\nTotal tickets: 5000",
    ],
)
def test_a_list_ends_where_other_figures_begin(text):
    assert found(text) == {"tickets": "5000", "top_issues": ISSUES}


def test_a_title_speaks_only_for_the_first_table_below_it():
    metrics = [["Metric", "Value"], ["Agents", "12"], ["Escalations", "48"]]
    page = as_html([Heading("Top issues"), [("Reason", "Count"), *ISSUES], metrics])
    assert found(page) == {"escalations": "48", "top_issues": ISSUES}


def test_an_item_named_like_a_field_is_not_taken_for_it():
    result = found("Issue;Tickets\nLate delivery;209\nEscalations;12\nWrong size;9")
    assert result == {"top_issues": DOUBT}


@pytest.mark.parametrize(
    "text",
    [
        "Top issues\n- Late delivery: 209\n- Wrong size",
        "Issue;Tickets\nLate delivery;about 200\nWrong size;143",
        "Issue;Tickets\nLate delivery;209\nWrong size;lots",
        "Last week\nIssue;Tickets\nLate delivery;209\nWrong size;143",
        "Escalations by cause\nReason;Count\nLate delivery;9\nWrong size;3",
        "Escalations by cause\nIssue;Count\nLate delivery;9\nWrong size;3",
        "Top issues\n- Late delivery: 209\n\nTop issues\n- Late delivery: 100",
    ],
)
def test_a_list_that_is_partly_unclear_or_of_something_else_is_not_taken(text):
    assert found(text).get("top_issues", DOUBT) == DOUBT


def test_records_may_have_any_columns_in_any_order():
    columns = (
        Field("item", "text"),
        Field("delivered", "date"),
        Field("price", "number"),
        Field("note", "text", required=False),
    )
    text = "Price;Item;Delivered\n1.204;Boots;13/11/2026\n3,50;Laces;05/11/2026"
    assert found(text, [Field("purchases", "list", columns=columns)]) == {
        "purchases": [("Boots", "2026-11-13", "1204"), ("Laces", "2026-11-05", "3.5")]
    }

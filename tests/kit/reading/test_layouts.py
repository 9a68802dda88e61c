import pytest

from tests.kit.reading.asking import DOUBT, found
from tests.kit.reading.test_tables import both_ways, table
from tests.kit.reading.writers import Heading, as_html

DATE = "Week ending: 6 November 2026"
DAYS = "Day | Tickets / Mon | 100 / Tue | 100 / Wed | 50 / Thu | 50 / Fri | 112"


def dated(*days):
    rows = " / ".join(f"2026-{day} | 103" for day in days)
    return f"Date | Tickets / {rows} / Total | 412"


@pytest.mark.parametrize("heading", ["Figures", "Daily", "Daily breakdown", "Volume by channel"])
@pytest.mark.parametrize(
    "text",
    [
        f"{DAYS} / Total | 412",
        f"{DAYS} / Sat | - / Weekly total | 412 / Average | 82",
        dated("11-02", "11-03", "11-05", "11-06"),
        "Source | Tickets / Email | 300 / Live chat | 112 / Grand total | 412",
        "Channel | Tickets / Counter | 300 / Post | 112 / All channels | 412",
    ],
)
def test_the_total_of_a_weeks_days_or_of_the_channels_is_read(heading, text):
    for rows in both_ways(text):
        assert found(as_html([DATE, Heading(heading), rows]))["tickets"] == "412"


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("Figures", DAYS),
        ("Figures", f"{DAYS} / Total | 500"),
        ("Figures", f"{DAYS} / Mon | 88 / Total | 500"),
        ("Figures", dated("10-16", "10-23", "10-30", "11-06")),
        ("Figures", dated("10-26", "10-27", "10-28", "10-29")),
        ("Figures", "Topic | Tickets / Email bounces | 300 / App crashes | 112 / Total | 412"),
        ("Top channels", "Channel | Tickets / Email | 300 / Chat | 112 / Total | 412"),
        ("SLA breaches", f"{DAYS} / Total | 412"),
        ("Daily", "Metric | Value / Tickets | 82"),
    ],
)
def test_any_other_total_is_not(heading, text):
    for rows in both_ways(text):
        assert found(as_html([DATE, Heading(heading), rows])).get("tickets", DOUBT) == DOUBT


@pytest.mark.parametrize(
    "blocks",
    [
        [table("From | 2026-10-31 / To | 2026-11-06")],
        [table("From | To / 2026-10-31 | 2026-11-06")],
        [table("Start date | 31 Oct 2026 | End date | 6 Nov 2026")],
        ["From: 31/10/2026", "To: 06/11/2026"],
        ["Date from: 31 October To: 6 November 2026"],
    ],
)
def test_a_pair_of_dates_is_the_period(blocks):
    assert found(as_html(blocks)) == {"week_starting": "2026-10-31", "week_ending": "2026-11-06"}


@pytest.mark.parametrize(
    "text",
    [
        "From: 1 Oct 2026\nTo: 6 Nov 2026",
        "To: 6 Nov 2026",
        "Ann's leave\nAway from: 31 Oct 2026\nTo: 6 Nov 2026",
        "From,To\n2026-10-24,2026-10-30\n2026-10-31,2026-11-06",
    ],
)
def test_a_pair_that_is_not_one_reported_week_is_not(text):
    assert found(text).get("week_ending", DOUBT) == DOUBT


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Escalations: None", "0"),
        ("Escalations | nil", "0"),
        ("Escalations: none this week.", "0"),
        ("Escalations: none resolved", DOUBT),
        ("Escalations: n/a", DOUBT),
        ("Escalated to Tier 2: 21", "21"),
        ("Escalations: 21\nEscalated to Tier 2: 15", "21"),
        ("Escalated to Tier 2: 15\nEscalated to Tier 3: 6", DOUBT),
        ("Escalated to Tier 2: 15\nEscalated to a manager: 6", DOUBT),
    ],
)
def test_other_ways_to_give_a_count(text, count):
    assert found(text)["escalations"] == count


@pytest.mark.parametrize("label", ["New conversations", "Contacts received", "New enquiries"])
def test_plain_synonyms_are_read(label):
    assert found(f"{label}: 412")["tickets"] == "412"

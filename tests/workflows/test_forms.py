from datetime import date

import pytest

from dabhand.workflows.periods import months_in
from tests.harness.dabhand import cards
from tests.harness.plays import SKILL


@pytest.mark.parametrize(
    ("message", "skill"),
    [
        ("Make the monthly report for November", SKILL),
        ("total tickets and escalations for the last two months", SKILL),
        ("Can I have the report for October please?", SKILL),
        ("How many escalated tickets did we have last month?", SKILL),
        ("how many tickets did we get in Q3?", SKILL),
        ("analyze sales.csv", "csv-analyzer"),
        ("Say hello to Sam", "hello-world"),
        ("What is the capital of France?", None),
        ("Write a report on whales", None),
        ("Book me two theatre tickets for Friday", None),
        ("Make a Word document", None),
    ],
)
def test_with_no_model_a_message_gets_its_skills_form_or_connect_a_model(chat, message, skill):
    run = chat.ask(message)
    assert [form["skill"] for form in cards(run["events"], "form")] == ([skill] if skill else [])
    assert run["answer"].startswith("Connect a model") == (skill is None)


def test_the_form_comes_with_the_months_filled_in(chat):
    (form,) = cards(chat.ask("Monthly report, October to November 2026")["events"], "form")
    assert [(field["name"], field["value"]) for field in form["fields"][:3]] == [
        ("month", "2026-10"),
        ("through", "2026-11"),
        ("folder", None),
    ]


@pytest.mark.parametrize(
    ("message", "months"),
    [
        ("for November", ["2026-11"]),
        ("for Feb", ["2027-02"]),
        ("for March", ["2026-03"]),
        ("December to January", ["2026-12", "2027-01"]),
        ("Oct and Nov 2025", ["2025-10", "2025-11"]),
        ("November, and compare it with October", ["2026-11"]),
        ("Compare November and October", ["2026-10", "2026-11"]),
        ("2026-07", ["2026-07"]),
        ("last month", ["2027-01"]),
        ("the last two months", ["2026-12", "2027-01"]),
        ("this month", ["2027-02"]),
        ("Q3", ["2026-07", "2026-09"]),
        ("last quarter", ["2026-10", "2026-12"]),
        ("May I have the report?", []),
    ],
)
def test_a_request_names_its_months(message, months):
    assert months_in(message, date(2027, 2, 10)) == months

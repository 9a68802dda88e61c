"""Files with many records, long ones and raw tables. The tests share a conversation."""

import json
import re
from datetime import date, timedelta
from email.message import EmailMessage
from itertools import count

import pytest

from tests.harness.model import Refuse, Say, call

FIELDS = [
    {"name": "week_ending", "type": "date", "of_range": "last"},
    {"name": "tickets", "type": "number", "whole": True},
]
WEEKS = {"2026-11-01": "1204", "2026-11-08": "1310", "2026-11-15": "998"}
ROWS = "Week ending,Tickets\n" + "".join(f"{day},{n}\n" for day, n in WEEKS.items())
PROSE = "".join(f"Up to {day} the queue took in {n}.\n\n" for day, n in WEEKS.items())
PADDING = "The kettle on the second floor is still out of order, and is being seen to.\n"
_folders = count()


@pytest.fixture(scope="module")
def _shared(_agent_server):
    return _agent_server.conversation()


@pytest.fixture
def extract(agent, _shared):
    def extract(files, fields=FIELDS):
        folder = f"case {next(_folders)}"
        _shared.upload({f"{folder}/{name}": text.encode() for name, text in files.items()})
        result = _shared.tool("extract", files=[folder], fields=fields)
        return result, json.loads(_shared.file(result["file"]))["documents"]

    return extract


def claim(value, quote=None):
    return {"value": value, "quote": quote or value}


def record(day, tickets, quote=None):
    return {"values": {"week_ending": claim(day), "tickets": claim(tickets, quote)}}


def recording(*records):
    return lambda request: call("record_values", values={}, records=list(records))


def weeks_in(documents):
    read = [one["values"] for one in documents if one["status"] == "read"]
    return {one["week_ending"]["value"]: one["tickets"]["value"] for one in read}


def test_a_model_gives_several_records_and_each_value_has_its_evidence(extract, model):
    model.script = recording(*(record(*week) for week in WEEKS.items()))
    result, documents = extract({"notes.txt": PROSE})
    assert (weeks_in(documents), result["counts"], result["records"]) == (WEEKS, {"read": 1}, 3)
    assert [row["part"] for row in result["rows"]] == ["line 1", "line 3", "line 5"]
    evidence = documents[1]["values"]["tickets"]
    assert (evidence["locator"], evidence["quote"], evidence["method"]) == (
        "line 3",
        "1310",
        "model",
    )
    assert (len(evidence["sha256"]), evidence["ocr"]) == (64, False)


def test_a_record_that_fails_its_check_twice_goes_to_review_alone(extract, model):
    first, second, third = WEEKS.items()
    model.script = recording(record(*first), record(second[0], "1301", "1310"), record(*third))
    result, documents = extract({"notes.txt": PROSE})
    assert weeks_in(documents) == dict([first, third])
    assert "(line 3) does not bear out" in result["review"][0]["reason"]
    assert "record 2, tickets: 1301 is not in the quote" in model.requests[1].results[0]


def test_the_rules_check_a_models_records_one_by_one(extract, model):
    first, second, third = WEEKS.items()
    total = {"values": {"tickets": claim("3512")}}
    model.script = recording(record(*third), record(second[0], "1204"), record(*first), total)
    result, documents = extract({"weeks.csv": ROWS + "Total,3512\n"})
    assert weeks_in(documents) == dict([first, third])
    mixed_up, extra = (item["reason"] for item in result["review"])
    assert "(row 3) labels 1310 as tickets (row 3), but the model read 1204" in mixed_up
    assert "Check whether it counts" in extra


def test_a_row_that_the_model_passes_over_goes_to_review_with_its_week(extract, model):
    first, _, third = WEEKS.items()
    model.script = recording(record(*first), record(*third))
    passed_over = extract({"weeks.csv": ROWS})[1][1]
    assert "labels 1310 as tickets (row 3), but the model read nothing" in passed_over["reason"]
    assert passed_over["values"]["week_ending"]["method"] == "rule"


def test_a_model_may_make_a_call_for_each_field(extract, model):
    claims = record("2026-11-08", "1310")["values"].items()
    model.script = lambda _: Say(calls=[("record_values", {"values": {k: v}}) for k, v in claims])
    assert weeks_in(extract({"note.txt": PROSE.split("\n\n")[1]})[1]) == {"2026-11-08": "1310"}


def test_an_emails_note_is_unused_and_its_broken_attachment_is_named(extract, model):
    week = b"Week ending: 2026-11-08\nTickets: 1310"
    mails = {"both.eml": email_with(week, week + b"\n"), "cut.eml": email_with(b"PK\3\4")}
    model.script = lambda request: call(
        "record_values",
        values={
            k: v
            for k, v in record("2026-11-08", "1310")["values"].items()
            if v["value"] in request.text
        },
    )
    _, documents = extract(mails)
    found = {one["file"].partition("/")[2]: one for one in documents}
    assert found["both.eml/message.eml"]["status"] == "unused"
    assert found["both.eml/0.docx"]["status"] == "read"
    assert "has the attachment 0.docx" in found["cut.eml"]["reason"]


def email_with(*attachments):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "sam@example.com", "Figures"
    mail.set_content("Week ending: 2026-11-08")
    for number, content in enumerate(attachments):
        mail.add_attachment(content, "application", "octet-stream", filename=f"{number}.docx")
    return mail.as_string()


def test_a_model_that_gives_only_one_record_loses_none_of_the_rules(extract, model):
    model.script = lambda request: call("record_values", **record("2026-11-08", "1310"))
    assert weeks_in(extract({"weeks.csv": ROWS})[1]) == WEEKS


def test_last_weeks_number_truthfully_quoted_is_caught(extract, model):
    report = "Week ending: 2026-11-08\n\n|Metric|This week|Last week|\n|-|-|-|\n|Tickets|1310|1204|"
    model.script = lambda request: call("record_values", **record("2026-11-08", "1204"))
    result, _ = extract({"week.md": report})
    assert re.search("labels 1310 .* model read 1204", result["review"][0]["reason"])


def reading_pieces(request):
    piece = request.turns[1][1]
    found = {
        "week_ending": re.search(r"Up to (\d{4}-\d\d-\d\d)", piece),
        "tickets": re.search(r"took in (\d+)", piece),
    }
    return call("record_values", values={k: claim(v[1], v[0]) for k, v in found.items() if v})


def test_a_long_document_is_read_whole_in_pieces_that_carry_its_title(extract, model):
    model.script = reading_pieces
    lines = [f"Note {n} of the day. {PADDING}" for n in range(3000)]
    text = f"# Larkfield\nUp to 2026-11-08\n{''.join(lines)}{PADDING[:-1] * 2000} We took in 1310."
    assert weeks_in(extract({"long.md": text})[1]) == {"2026-11-08": "1310"}
    pieces = [request.turns[1][1] for request in model.requests]
    assert len(pieces) > 3 and all("[0] Larkfield" in piece for piece in pieces)
    assert len({*re.findall(r"Note \d+ of", "".join(pieces))}) == len(lines)


def test_pieces_that_differ_go_to_review(extract, model):
    model.script = reading_pieces
    text = f"Up to 2026-11-08\n{PADDING * 5}We took in 7.\n{PADDING * 2000}We took in 8."
    reason = extract({"long.txt": text})[0]["review"][0]["reason"]
    assert "different values for tickets: 7 (line 7) and 8 (line 2008)" in reason


@pytest.mark.parametrize("refusal", [Refuse(400, "It exceeds the context size."), "length"])
def test_a_table_that_overflows_is_cut_smaller_and_each_piece_has_its_header(
    extract, model, refusal
):
    def script(request):
        rows = re.findall(r"\] (Part \d+) \| (\d+)", piece := request.turns[1][1])
        assert "] Thing | Cost" in piece
        listed = [{"values": {"item": a, "price": b}, "quote": f"{a} | {b}"} for a, b in rows]
        if len(rows) > 130 and refusal != "length":
            return refusal
        ends = "length" if len(rows) > 130 else None
        return Say(calls=[("record_values", {"values": {"items": listed[:130]}})], ends=ends)

    model.script = script
    columns = [{"name": "item", "type": "text"}, {"name": "price", "type": "number"}]
    table = "# Order\n\n|Thing|Cost|\n|-|-|\n" + "".join(f"|Part {n}|{n}|\n" for n in range(300))
    _, (order,) = extract(
        {"order.md": table}, [{"name": "items", "type": "list", "columns": columns}]
    )
    assert [row["price"]["value"] for row in order["values"]["items"]] == [*map(str, range(300))]


@pytest.mark.parametrize("rows", [40, 3000])
def test_a_raw_table_is_named_as_one_and_no_model_sees_its_rows(extract, model, rows):
    model.script = lambda request: call("record_values", **record("2026-11-08", "40"))
    export = "Ticket,Week ending,Agent\n" + "".join(
        f"{9000 + n},2026-11-08,Sam\n" for n in range(rows)
    )
    summed = f"Week ending,2026-11-08\nTickets,40\n\n{export}"
    result, documents = extract({"export.csv": export, "summed.csv": summed})
    assert [one["status"] for one in documents] == ["unused", "read"]
    assert f"(row 1) has {rows:,} rows of Ticket, Week ending and Agent" in result["tables"][0]
    assert [("Sam" in request.text) for request in model.requests] == [False]


def test_years_of_weekly_rows_are_read_by_rule_alone(extract, model):
    weeks = {str(date(2020, 1, 5) + timedelta(weeks=n)): str(500 + n) for n in range(260)}
    rows = "".join(f"{day},{tickets},North\n" for day, tickets in weeks.items())
    result, documents = extract({"years.csv": f"Week ending,Tickets,Desk\n{rows}"})
    assert (weeks_in(documents), result["tables"], model.requests) == (weeks, [], [])

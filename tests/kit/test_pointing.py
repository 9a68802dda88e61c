import json

import pytest

from dabhand_kit.pointing import jobs

TICKETS = {"name": "tickets", "type": "number", "whole": True, "labels": [], "columns": []}
OTHER = TICKETS | {"name": "escalations"}


@pytest.fixture
def run_job(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(job, text, field=TICKETS, **request):
        (tmp_path / "input").write_text(text)
        request |= {"name": "a.md", "fields": [field, OTHER]}
        (tmp_path / "request.json").write_text(json.dumps(request))
        job()
        return json.loads(capsys.readouterr().out)["result"]

    return run


def table(header, *rows):
    return "\n".join(
        [f"|{header}|", "|-" * (header.count("|") + 1) + "|", *map("|{}|".format, rows)]
    )


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Front door: 1,204", "Front door"),
        ("- Eingänge: 1.204", "Eingänge"),
        (table("Metric|Value", "Front door|1,204"), "Front door"),
        (table("Metric|Last week|This week", "Front door|900|1,204"), "Front door"),
        (table("Front door|Back door", "1,204|7"), "Front door"),
        (table("Metric|Last week|This week", "Front door|1,204|900"), None),
        (table("Region|Intake|Closed", "North|1,204|7", "South|5|6"), None),
        ("Total: 1,204", None),
        ("This week: 1,204", None),
        ("Intake last week: 1,204", None),
        ("Escalations: 1,204", None),
        ("8 November 2026: 1,204", None),
        ("The queue took in 1,204", None),
        ("Here is what came through the front door of the shop: 1,204", None),
        ("Front door: 1,204\n\nTickets: 900", None),
    ],
)
def test_only_a_label_that_names_the_value_is_learned(run_job, text, label):
    pointed = run_job(jobs.point, text, part="", at="204", value="1204")
    assert (pointed["value"]["value"], pointed["label"]) == ("1204", label)


@pytest.mark.parametrize(
    ("text", "field", "offered"),
    [
        ("On 8 November 2026 we had 12, up 3.5%.", {}, [["12"]]),
        ("Refund: (35)", {}, [["-35"]]),
        ("Amount: 1.204", {"whole": False}, [["1.204", "1204"]]),
        ("Paid 03/05/2026", {"type": "date"}, [["2026-03-05", "2026-05-03"]]),
        ("2 to 8 November 2026", {"type": "date", "of_range": "last"}, [["2026-11-08"]]),
        ("Supplier: Acme Ltd", {"type": "text"}, [["Acme Ltd"]]),
    ],
)
def test_each_way_of_reading_a_value_is_offered(run_job, text, field, offered):
    (line,) = run_job(jobs.lines, text, TICKETS | field, start=None, near="")["lines"]
    assert [spot["values"] for spot in line["cells"][0]["spots"]] == offered

import pytest

from tests.harness import plays, word
from tests.harness.dabhand import cards, step_titles
from tests.harness.model import call
from tests.harness.plays import SKILL
from tests.harness.samples import TIDY, expected, weekly_report, word_lines

NAME = "Customer service report, November 2026.docx"
EDITED = "Nov for the board (2).docx"


def test_three_changes_in_a_chat_read_nothing_again(agent, model):
    model.script = plays.revisions()
    chat = agent.conversation().upload(TIDY)
    chat.ask("Make the monthly report for November")
    model.requests.clear()

    dropped, added, barred = (chat.ask(change)["files"][NAME] for change in plays.CHANGES)
    assert not any(request.is_subagent for request in model.requests)
    sentence = "First response time averaged 3.4 hours, against 3.4 hours in October."
    assert ["Top issues" in word_lines(one) for one in (dropped, added, barred)] == [False] * 3
    assert [sentence in word_lines(one) for one in (dropped, added, barred)] == [False, True, True]
    assert word.chart_description(added).startswith("Line chart")
    assert word.chart_description(barred).startswith("Bar chart")
    assert "Hours to first response: 4 Oct" in word.chart_description(barred)

    read = next(path for path in chat.paths() if path.startswith("extracted/"))
    options = {"month": "2026-11", "fields": "calls"}
    ran = chat.tool(
        "run_script", skill=SKILL, script="scripts/summarise.py", args=[read], options=options
    )
    assert "Calls must be read first" in ran["stderr"]


def test_extract_reads_only_new_fields_new_files_and_what_failed(agent, model):
    def asked():
        """Each subagent's document and fields, since this was last called."""
        requests, model.requests = model.requests, []
        schemas = (r.body["tools"][0]["function"]["parameters"]["properties"] for r in requests)
        names = (request.turns[1][1].split('"')[1] for request in requests)
        return sorted(zip(names, ([*s["values"]["properties"]] for s in schemas), strict=True))

    def claim(request):
        wanted = request.body["tools"][0]["function"]["parameters"]["properties"]["values"]
        lines = [line.partition("] ")[2] for line in request.turns[1][1].splitlines()]
        stated = (line.split(": ") for line in lines if ": " in line)
        values = {n.lower(): {"value": v, "quote": f"{n}: {v}"} for n, v in stated}
        return call(
            "record_values", values={n: values[n] for n in wanted["properties"] if n in values}
        )

    model.script = claim
    net, tax = ({"name": name, "type": "number"} for name in ("net", "tax"))
    chat = agent.conversation().upload({"a.txt": b"Net: 5\nTax: 1"})
    first = chat.tool("extract", files=["."], fields=[net])
    assert asked() == [("a.txt", ["net"])]
    assert chat.tool("extract", files=["."], fields=[net]) == first | {"reused": 1}
    assert asked() == []

    chat.upload({"b.txt": b"Net: 7"})
    both = chat.tool("extract", files=["."], fields=[net, tax])
    assert asked() == [("a.txt", ["tax"]), ("b.txt", ["net", "tax"])]
    assert both["rows"][0]["values"] == {"net": "5 {{f1}}", "tax": "1 {{f2}}"}

    chat.upload({"renamed.txt": b"Net: 5\nTax: 1", "a.txt": b"Net: 6\nTax: 1"})
    again = chat.tool("extract", files=["."], fields=[net, tax])
    assert asked() == [("a.txt", ["net", "tax"]), ("b.txt", ["tax"])]
    assert [row["values"]["net"][0] for row in again["rows"]] == ["6", "7", "5"]


def test_a_date_that_was_unclear_is_read_again_once_another_file_settles_it(chat):
    due = [{"name": "due", "type": "date"}]
    chat.upload({"a.txt": b"Due: 11/6/2026"})
    assert chat.tool("extract", files=["."], fields=due)["counts"] == {"review": 1}
    result = chat.upload({"b.txt": b"Due: 11/13/2026"}).tool("extract", files=["."], fields=due)
    assert result["rows"][0]["values"]["due"].startswith("2026-11-06")


def test_further_figures_are_read_with_no_model_and_totalled_by_their_kind(chat):
    weeks = {
        1: (1000, "1,100", "90%", "4 hours", 30, "4.5/5", "£1,200.50", 9),
        8: (1000, "1,200", "92%", "90 minutes", 20, "4.1/5", "£100.00", 8),
        15: (2000, "1,300", "94%", "2 hours", 25, "4.0/5", "£50.00", 7),
        22: (1000, "1,400", "96%", "3 hours", 10, "4.4/5", "£49.50", 9),
        29: (1000, "1,000", "88%", "3.5 hours", 15, "4.5/5", "£0.00", "tbc"),
    }
    further = (
        "Tickets resolved: {}\nCustomer satisfaction: {}\nResponse time: {}\nBacklog: {}\n"
        "Quality score: {}\nRefunds paid: {}\nCalls: {}\n"
    )
    chat.upload(
        {
            f"{day}.txt": weekly_report(f"2026-11-{day:02}", n, 9) + further.format(*rest).encode()
            for day, (n, *rest) in weeks.items()
        }
    )
    chat.upload({"policy.txt": b"Response time: 4 hours\nThis holds for all tickets."})
    fields = "resolved, CSAT, response time, backlog, quality score, refunds paid"
    run = chat.run(SKILL, month="2026-11", fields=fields, sections="week by week, summary")
    assert run["outputs"]["totals"] == {
        "tickets": 6000,
        "escalations": 45,
        "resolved": 6000,
        "csat": 92,
        "response_time": pytest.approx(16 / 6),
        "backlog": 15,
        "quality_score": 4.3,
        "refunds_paid": 1400,
    }
    lines = word_lines(run["files"][NAME])
    assert "All weeks | 6,000 | 92.0 | 2.7 | 15 | 4.3 | 1,400.00" in lines
    assert "Refunds paid came to £1,400.00." in lines
    assert lines.index("Week by week") < lines.index("Summary") and "Trend" not in lines
    assert cards(run["events"], "file")[0]["untraced"] == []

    run = chat.run(SKILL, month="2026-11", fields=["Calls", "Backlog: none"], chart="none")
    assert run["outputs"]["totals"].items() >= {("calls", None), ("backlog", None)}
    assert "could not be read for the week ending 29 November 2026, so it is not" in run["answer"]
    assert "Backlog ranged from 10 to 30 by week." in word_lines(run["files"][NAME])

    for inputs, error in (
        ({"fields": "Smiles"}, "“Smiles” could not be read for any week of November 2026"),
        ({"sections": "Poems"}, "no section 'Poems'. It has Key figures, Summary"),
    ):
        assert error in chat.run(SKILL, month="2026-11", **inputs)["error"]


@pytest.fixture(scope="module")
def made(_plain_server):
    """A conversation that made the report, and that report as Sam edited it in Word."""
    chat = _plain_server.conversation().upload(TIDY)
    document = word.opened(chat.run(SKILL, month="2026-11")["files"][NAME])
    by_text = {paragraph.text: paragraph for paragraph in document.paragraphs}
    by_text["Trend"].insert_paragraph_before("Sam says: well done, all.")
    by_text["Week by week"].text = "The weeks"
    by_text["Summary"].runs[0].text = "In brief"
    document.add_comment(by_text["Summary"].runs, "Check this", author="Sam")
    document.add_paragraph("Signed off by Sam")
    word.runs_with(document, "1,014")[0].text = "1,015"
    word.retype_with_tracking(word.runs_with(document, "1,270")[0], "1,299")
    # Typed just outside its bookmark, this makes 77 into 770.
    word.runs_with(document, "77")[0].getnext().getnext().text = "0"
    word.scramble_as_word_does(document)
    return chat, word.saved(document)


def assert_edits_are_kept(content, card):
    lines = word_lines(content)
    assert {"Sam says: well done, all.", "The weeks"} <= {*lines}
    assert (lines.count("Sources"), lines[-1]) == (1, "Signed off by Sam")
    assert sum(line.startswith("File | Read") for line in lines) == 1
    assert [comment.text for comment in word.opened(content).comments] == ["Check this"]
    assert "<w:delText" in word.part(content)
    assert [number["text"] for number in card["untraced"]] == ["770", "1,015", "1,299"]


def test_an_edited_report_takes_each_kind_of_change_in_place(made):
    chat, edited = made
    chat.upload({EDITED: edited})
    traced = []
    for change in ({"sections": "no top issues"}, {"fields": "response time"}, {"chart": "bar"}):
        run = chat.run(SKILL, month="2026-11", report=EDITED, **change)
        assert run["outputs"]["totals"]["tickets"] == expected("tidy")["totals"]["tickets"]
        content, (card,) = run["files"][EDITED], cards(run["events"], "file")
        assert_edits_are_kept(content, card)
        traced.append(card["traced"])
    assert "Reused what was read from 9 documents" in step_titles(run["events"])

    lines = word_lines(content)
    assert "Top issues" not in lines
    summary = lines[lines.index("In brief") : lines.index("Trend")]
    assert "First response time averaged 3.4 hours, against 3.4 hours in October." in summary
    assert word.chart_description(content).startswith("Bar chart. Tickets: 4 Oct: 1,")
    # The sentence has two figures, the tile one, and the chart one for each of nine weeks.
    assert traced[1] == traced[2] == traced[0] + 12
    sources = "\n".join(lines[lines.index("Sources") :])
    assert sources.count("Top issues: Wrong size") == 4
    assert sources.count("First response hours: ") == 9 and "Late delivery" not in sources


def test_in_a_new_conversation_it_keeps_its_traces_without_the_weekly_reports(server, made):
    chat = server.conversation().upload({EDITED: made[1]})
    assert (
        "needs the weekly reports"
        in chat.run(SKILL, month="2026-11", report=EDITED, fields="response time")["error"]
    )
    run = chat.run(SKILL, month="2026-11", report=EDITED, chart="bar")
    content, (card,) = run["files"][EDITED], cards(run["events"], "file")
    assert_edits_are_kept(content, card)
    assert card["traced"] == 90 - 3
    assert all(any(line.startswith(f.name) for line in word_lines(content)) for f in TIDY.iterdir())

    foreign = word.opened(made[1])
    (properties,) = (p for p in foreign.part.package.parts if "custom.xml" in p.partname)
    properties._blob = properties.blob.replace(b"lpwstr>", b"lpwstr>0", 1)
    result = chat.upload({"x.docx": word.saved(foreign)}).tool("hand_over", path="x.docx")
    assert result["traced"] == [] and "could not be checked again" in result["file"]["caveats"][0]
    assert server.http.get(f"/deliveries/{result['file']['id']}").content == chat.file("x.docx")


def test_a_figure_never_read_and_a_dropped_section_go_into_an_edited_report(chat):
    days = (1, 8, 15, 22, 29)
    weekly = {d: weekly_report(f"2026-11-{d:02}", 50, 9) + b"Calls: %d" % d for d in days}
    chat.upload({f"{day}.txt": content for day, content in weekly.items()})
    document = word.opened(chat.run(SKILL, month="2026-11", sections="Week by week")["files"][NAME])
    table = document.tables[1]
    table.rows[1]._tr.addprevious(table.rows[5]._tr)
    table.add_row().cells[0].text = "Sam's row"
    chat.upload({EDITED: word.saved(document)})

    assert (
        f"without any edits in '{EDITED}'"
        in chat.run(SKILL, month="2026-11", chart="bar")["answer"]
    )
    run = chat.run(SKILL, month="2026-11", report=EDITED, fields="calls", sections="summary, weeks")
    lines = word_lines(run["files"][EDITED])
    assert "Calls came to 75." in lines[lines.index("Summary") : lines.index("Week by week")]
    assert lines.count("Calls came to 75.") == 1
    rows = [line.split(" | ") for line in lines[lines.index("Week by week") + 1 :][:8]]
    assert [row[-1] for row in rows] == ["Calls", "29", "1", "8", "15", "22", "75", ""]
    assert cards(run["events"], "file")[0]["untraced"] == []

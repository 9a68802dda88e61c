import re
import shutil
import subprocess
from datetime import date, timedelta

import openpyxl
import pytest

from dabhand_kit.values import read_date
from tests.harness.dabhand import cards, skill_md
from tests.harness.model import call
from tests.harness.office_files import saved, zipped
from tests.harness.plays import SKILL, monthly_report
from tests.harness.samples import SETS, TIDY, expected, weekly_report, word_lines, word_text
from tests.kit.reading.writers import as_docx, as_pdf

CUT_SHORT = (SETS["trouble"] / "d.docx").read_bytes()


@pytest.fixture(scope="module")
def tidy(_plain_server):
    return _plain_server.conversation().upload(TIDY)


@pytest.fixture(scope="module")
def november(tidy):
    return tidy.run(SKILL, month="2026-11")


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("mixed", "A first response time could be read only for the week ending 22 November 2026."),
        ("trouble", None),
    ],
    ids=["mixed", "trouble"],
)
def test_a_sample_set_gives_its_expected_result(chat, name, note):
    right, run = expected(name), chat.upload(SETS[name]).run(SKILL, month="2026-11")
    assert run["outputs"] == {"weeks": right["weeks"], "totals": right["totals"]}
    assert {item["file"] for item in run["review"]} - {"b other.docx"} == set(
        right.get("review", ())
    )
    assert (run["status"], len(run["files"])) == (("done", 1) if right["totals"] else ("review", 0))
    if note:  # A missing optional figure is no more than that.
        assert note in word_lines(*run["files"].values())


def test_figures_in_sentences_go_to_review_when_there_is_no_model(chat):
    run = chat.upload(SETS["prose"]).run(SKILL, month="2026-11")
    assert (run["outputs"], len(run["review"])) == ({"weeks": [], "totals": None}, 5)


def test_the_report_has_every_section_and_every_figure_is_traced(november):
    assert november["outputs"] == {key: expected("tidy")[key] for key in ("weeks", "totals")}
    lines = word_lines(november["files"]["Customer service report, November 2026.docx"])
    for line in (
        *(
            "Summary",
            "Trend",
            "Week by week",
            "Change from the month before",
            "Top issues",
            "Sources",
        ),
        "22 November 2026 | 1,586 | 34 | 2.1% | 3.4",
        "All weeks | 6,224 | 251 | 4.0% | 3.4",
        "October 2026 | 4 | 5,161 | 1,290 | – | 225 | 56.3 | 4.4%",
        "November 2026 | 5 | 6,224 | 1,245 | -3.5% | 251 | 50.2 | 4.0%",
        "Wrong size | at least 827 | 4 of 5",
    ):
        assert line in lines
    assert all(any(line.startswith(file.name) for line in lines) for file in TIDY.iterdir())
    (card,) = cards(november["events"], "file")
    assert (card["traced"], card["untraced"]) == (90, [])


def test_the_same_files_give_the_same_bytes_even_beside_a_users_own_docx_skill(server, november):
    server.add_skill("docx", {"SKILL.md": skill_md("docx")})
    assert (
        server.conversation().upload(TIDY).run(SKILL, month="2026-11")["files"] == november["files"]
    )


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_the_report(november, tmp_path):
    (tmp_path / "report.docx").write_bytes(*november["files"].values())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "txt", "report.docx"], cwd=tmp_path
    )
    assert "6,224 tickets" in (tmp_path / "report.txt").read_text()


def test_through_covers_several_months(tidy):
    run = tidy.run(SKILL, month="2026-10", through="2026-11")
    assert run["outputs"]["totals"] == {"tickets": 11385, "escalations": 476}
    text = word_text(run["files"]["Customer service report, October and November 2026.docx"])
    assert "October has 4 weeks and November has 5 weeks" in text
    assert "no comparison with September 2026" in text


@pytest.mark.parametrize(
    ("inputs", "error"),
    [
        (
            {"month": "2026-03"},
            "no weekly reports for March 2026. The files cover October 2026 and November 2026.",
        ),
        ({"month": "2026-11", "through": "2026-10"}, "is before the first"),
        ({"month": "2026-11", "leave_out": "none.docx"}, "no file 'none.docx' to leave out"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(tidy, inputs, error):
    run = tidy.run(SKILL, **inputs)
    assert run["status"] == "failed"
    assert error in run["error"]


def test_a_broken_file_blocks_unless_it_is_known_to_be_from_another_month(chat, november):
    chat.upload(TIDY).upload({"weekly-2026-10-11.docx": CUT_SHORT, **november["files"]})
    chat.upload({"september.txt": b"Week ending: 2026-09-06\nTickets: -4"})
    run = chat.run(SKILL, month="2026-11")
    assert (run["status"], run["outputs"]["totals"]["tickets"]) == ("done", 6224)
    assert "no comparison with October 2026" in word_text(*run["files"].values())

    run = chat.upload({"scan.docx": b"junk\0"}).run(SKILL, month="2026-11")
    assert (run["status"], run["outputs"]["totals"]) == ("review", None)
    assert [item["file"] for item in run["review"]] == ["scan.docx"]

    run = chat.run(SKILL, month="2026-11", leave_out=["scan.docx", "2026-11-29"])
    assert run["outputs"]["totals"]["tickets"] == 6224 - 1010
    assert "leave out the week ending 29 November 2026" in run["answer"]
    assert "Left out, as was asked: scan.docx." in word_text(*run["files"].values())


def test_a_month_in_progress_says_so_and_missing_extras_are_only_notes(chat):
    # Tomorrow's month is in progress even if the date turns while the test runs.
    first = (date.today() + timedelta(1)).replace(day=1)
    run = chat.upload({"week.txt": weekly_report(first, 0, 0)}).run(SKILL, month=f"{first:%Y-%m}")
    text = word_text(*run["files"].values())
    assert f"{first:%B} is still in progress" in text
    assert "No list of top issues could be read for any week." in text
    assert cards(run["events"], "file")[0]["untraced"] == []


def test_the_chat_and_the_report_both_warn_of_an_odd_week_and_an_unused_file(chat):
    tickets = {1: 412, 8: 38800, 15: 455, 22: 431, 29: 400}
    chat.upload(
        {f"{day}.txt": weekly_report(f"2026-11-{day:02}", n, 9) for day, n in tickets.items()}
    )
    run = chat.upload({"mail 2/note 3.txt": b"We had 488 tickets, not 388."}).run(
        SKILL, month="2026-11"
    )
    for text in (run["answer"], word_text(*run["files"].values())):
        assert "The 38,800 tickets of the week ending 8 November 2026 are far from" in text
        assert "were read there: mail 2/note 3.txt." in text
    assert cards(run["events"], "file")[0]["untraced"] == []


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def test_weeks_come_from_rows_sheets_and_zips_and_each_counts_once(chat):
    weeks = [(date(2026, 11, day), 400 + day, day) for day in (1, 8, 15, 22, 29)]
    labels = ("Week ending", "Tickets", "Escalations")
    rows = workbook(Weeks=[labels, *weeks, (date(2026, 12, 6),), ("Total", 2075, 75)])
    sheets = workbook(**{f"Week {w[0]:%V}": [*zip(labels, w, strict=True)] for w in weeks})
    texts = {f"{week[0]}.txt": weekly_report(*week) for week in weeks}
    first = [f"{label}: {value}" for label, value in zip(labels, weeks[0], strict=True)]
    export = "Ticket,Created,Escalated\n" + "".join(f"{n},2026-11-03,1\n" for n in range(2000))
    chat.upload(
        {
            "all/rows.xlsx": rows,
            "all/sheets.xlsx": sheets,
            "all/weeks.zip": zipped(texts | {"again/rows.xlsx": rows, "~$rows.xlsx": b"lock"}),
            "all/first.docx": as_docx(first),
            "all/printed.pdf": as_pdf(first),
            "all/tickets November 2026.csv": export.encode(),
        }
    )
    run = chat.run(SKILL, month="2026-11")
    assert run["outputs"]["totals"] == {"tickets": 2075, "escalations": 75}
    steps = " ".join(card["text"] for card in cards(run["events"], "progress"))
    assert "Read all/sheets.xlsx (5 records)" in steps
    assert "'all/weeks.zip/again/rows.xlsx' is a copy of 'all/rows.xlsx'" in steps
    assert "'all/printed.pdf' is the same document as 'all/first.docx'" in steps
    assert "were read there: all/tickets November 2026.csv." in run["answer"]
    assert cards(run["events"], "file")[0]["untraced"] == []

    chat.upload({"all/late.txt": weekly_report("2026-11-08", 480, 8)})
    run = chat.run(SKILL, month="2026-11", leave_out=["weeks.zip", "sheets.xlsx"])
    assert [week["tickets"] for week in run["outputs"]["weeks"]] == [401, 415, 422, 429]
    assert {item["file"] for item in run["review"]} == {"all/late.txt", "all/rows.xlsx"}
    assert "(sheet Weeks, row 3) give different ticket counts" in run["review"][0]["reason"]


MIXED = {
    "week_ending": r"(?:Week ending[: |]+|– |\] (?=\d{4}-))(\d+ \w+ \d{4}|[-.\d]{10})",
    "tickets": r"(?:[Tt]ickets:|volume \||-15 \||(?:Total tickets|received) \| \S+ \|) (\S+)",
    "escalations": r"(?:ations:|Escalations \||1405 \||(?:ted tickets|l esc\w+) \| \d+ \|) (\d+)",
}


def read_any_layout(request):
    """What a good subagent would claim for a mixed sample, or for `weekly_report`."""
    document, values = request.turns[1][1], {}
    for name, pattern in MIXED.items():
        if found := re.search(pattern, document):
            value = read_date(found[1]) or re.sub("[.,]", "", found[1])
            values[name] = {"value": str(value), "quote": found[0].removeprefix("] ")}
    return call("record_values", values=values)


def test_a_model_gets_the_mixed_set_right_and_its_prompt_does_not_grow_with_the_files(agent, model):
    def older(numbers):
        days = {n: date(2020, 1, 5) + timedelta(weeks=n) for n in numbers}
        return (
            {f"read {n:03}.txt": weekly_report(day, 500, 5) for n, day in days.items()}
            | {f"review {n:03}.txt": f"Week ending: {day}".encode() for n, day in days.items()}
            | {f"unused {n:03}.txt": f"Lunch for {n}".encode() for n in days}
        )

    model.script, sizes = monthly_report(read_any_layout), []
    chat = agent.conversation().upload(SETS["mixed"])
    for numbers in (range(21), range(21, 50)):
        run = chat.upload(older(numbers)).ask("Make the monthly report for November")
        assert "**6,420 tickets** and **239 escalations**" in run["answer"]
        sizes.append(len(model.requests[-1].asked + str(model.requests[-1].results)))
    assert sizes[1] < sizes[0] * 1.02

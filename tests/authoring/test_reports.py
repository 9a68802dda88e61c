"""A report that is made by pointing at one sample, and then run on files that differ from it."""

import io
from datetime import date

import pytest
from reportlab.platypus import SimpleDocTemplate, Table

from tests.harness.documents import email, pdf, word, workbook
from tests.harness.reports import ReportDraft
from tests.harness.samples import SETS, TIDY, expected, word_text

HEADINGS = ["Order ID", "Order date", "Region", "Net sales"]
LAST_AND_THIS = ["Net sales last year", "Net sales"]


def claim(who, day, total, make=word):
    rows = [["Employee", who], ["Team", "Sales"], ["Claim date", day], ["Total claimed", total]]
    return make("Expense claim", rows)


def claim_in_text(day, rest):
    return f"Team: Ops\nClaim date: {day} March 2026\n{rest}\n".encode()


def export(*rows, headings=HEADINGS):
    return "\n".join([",".join(headings), *rows]).encode()


def timesheet(who, hours, total):
    rows = [[date(2026, 3, day), "Apollo", one] for day, one in enumerate(hours, 2)]
    table = [["Date", "Project", "Hours"], *rows, ["Total", None, total]]
    return [["Timesheet"], ["Name:", who], [], *table, [], ["Approved by", "A manager"]]


def inspection(day, findings):
    return f"Site: Quay\n\nOn {day} we checked 10 doors. {findings}\n"


def totals(run):
    assert run["status"] == "done", (run["error"], run["review"])
    return run["outputs"]["totals"]


def reasons(run):
    """By file."""
    assert run["status"] == "review" and not run["files"], run["error"]
    assert not (run["outputs"] or {}).get("totals")
    found = {}
    for item in run["review"]:
        found[item["file"]] = f"{found.get(item['file'], '')}{item['reason']} "
    return found


def assert_reasons(run, wanted):
    found = reasons(run)
    assert found.keys() == wanted.keys(), found
    assert {file: found[file] for file, words in wanted.items() if words not in found[file]} == {}


CLAIM = claim("Ann", "3 March 2026", "£120.50")
SALES = export('1,2026-01-05,North,"£1,200.50"', "2,2026-01-19,South,£80.00")


@pytest.fixture
def claims(server):
    draft = ReportDraft(server, "claim.docx", CLAIM)
    return draft.point_at("Sales", "3 March 2026", "£120.50").publish()


@pytest.fixture
def sales(server):
    draft = ReportDraft(server, "sales.csv", SALES)
    return draft.point_at("Net sales", "Region", "Order date").publish()


def test_labelled_values_are_totalled_whatever_the_format(claims):
    in_sheet = [["Team", "HR"], ["Claim date", date(2026, 4, 2)], ["Total claimed", 99.99]]
    dotted = "Team ..... ops\r\nClaim date ..... 2026-04-09\r\nTOTAL CLAIMED ..... 1.000,25 £\r\n"
    run = claims.run(
        {
            "a.docx": CLAIM,
            "a copy.docx": CLAIM,
            "same day.pdf": claim("Bo", "3 March 2026", "£1,204.00", pdf),
            "c.eml": email("Mine", "Team: Ops\nClaim date: March 20, 2026\nTotal claimed: GBP 75"),
            "d.xlsx": workbook(Claim=in_sheet),
            "e.txt": dotted.encode("cp1252"),
            "f.txt": claim_in_text(4, "Total claimed: £10 (last month: £70)"),
            "menu.txt": b"Lunch menu\nSoup: 4.50\n",
        }
    )
    assert totals(run) == {"total_claimed": 2509.74}
    by_team = [tuple(one.values()) for one in run["outputs"]["groups"]["team"]]
    assert by_team == [("Sales", 1324.5), ("Ops", 1085.25), ("HR", 99.99)]
    assert "Not used, having none of the values: menu.txt" in run["answer"]

    nothing = claims.run({"menu.txt": b"Lunch menu\n"})
    assert nothing["status"] == "failed" and "“Total claimed”" in nothing["error"]


def test_each_troubled_document_goes_to_review_by_name(claims):
    run = claims.run(
        {
            "a.docx": CLAIM,
            "a v2.docx": claim("Ann", "3 March 2026", "£130.50"),
            "blank.docx": claim("Bo", "4 March 2026", ""),
            "cut.docx": CLAIM[:3000],
            "euros.txt": claim_in_text(5, "Total claimed: €50"),
            "in the label.txt": claim_in_text(6, "Total claimed (EUR): 50"),
            "on a line.txt": claim_in_text(7, "Currency: USD\nTotal claimed: 50"),
            "other words.txt": "Expense claim\nAmount due: £50\n".encode(),
        }
    )
    assert_reasons(
        run,
        {
            "a.docx": "may be versions of one document",
            "a v2.docx": "may be versions of one document",
            "blank.docx": "leaves total claimed blank",
            "cut.docx": "damaged",
            "euros.txt": "another currency than £: €",
            "in the label.txt": "another currency than £: €",
            "on a line.txt": "another currency than £: $",
            "other words.txt": "looks like",
        },
    )


def test_rows_are_totalled_once_whatever_their_layout(sales):
    rows = [[str(100 + n), "2026-03-02", "West", "£1.00"] for n in range(60)]
    SimpleDocTemplate(two_pages := io.BytesIO()).build([Table([HEADINGS, *rows])])
    german = (
        "Export\n\nRegion;Order date;Net sales\nWest;13.02.2026;1.000,25\nnorth;1.3.2026;-50,00"
    )
    run = sales.run(
        {
            "a.csv": SALES,
            "b.csv": german.encode("utf-16"),
            "c.pdf": two_pages.getvalue(),
            "d.xlsx": workbook(
                Summary=[["Region", "Net sales"], ["East", 35]],
                March=[HEADINGS, [7, date(2026, 3, 3), "East", 10], ["Total", None, None, 10]],
                April=[[*HEADINGS, "Note"], [8, date(2026, 4, 3), "East", 25, "Late"]],
            ),
            "e.csv": export("9,4 May 2026,South,900,2", headings=[*HEADINGS[:3], *LAST_AND_THIS]),
        }
    )
    assert totals(run) == {"net_sales": 2327.75}
    assert [one["net_sales"] for one in run["outputs"]["groups"]["region"]] == [
        *(1150.5, 1060.25, 82, 35)
    ]


def test_each_troubled_table_goes_to_review_by_name(sales):
    def row(id, amount):
        return [str(id), "2026-03-02", "East", amount]

    run = sales.run(
        {
            "a.csv": SALES,
            "overlap.csv": export("2,2026-01-19,South,£80.00", "3,2026-02-01,South,£5.00"),
            "gap.csv": export("4,2026-02-01,West,", "5,2026-02-02,West,£1"),
            "euros.csv": export("6,2026-02-01,West,9", headings=[*HEADINGS[:3], "Net sales (EUR)"]),
            "dollars.csv": export("7,2026-02-01,West,9,USD", headings=[*HEADINGS, "Currency"]),
            "renamed.csv": export("8,2026-02-01,West,9", headings=[*HEADINGS[:3], "Revenue"]),
            "total.csv": export("9,2026-02-01,West,9", "10,2026-02-02,West,1", "Total,,,12"),
            "average.csv": export("16,2026-02-01,West,4", "17,2026-02-02,West,2", "Average,,,3"),
            "comma.csv": export(
                "18,2026-02-01,West,1,250.00", *(f"{n},1 Feb 2026,W,2" for n in "AB")
            ),
            "budget.xlsx": workbook(Sales=[HEADINGS, row(11, 5)], Budget=[HEADINGS, row(12, 50)]),
            "split.docx": word("", [HEADINGS, row(13, "5")], [row(14, "6"), row(15, "7")]),
        }
    )
    assert_reasons(
        run,
        {
            "a.csv": "have rows in common: 2",
            "overlap.csv": "have rows in common: 2",
            "gap.csv": "has no net sales, in row 2",
            "euros.csv": "another currency",
            "dollars.csv": "another currency",
            "renamed.csv": "has no column “Net sales”",
            "total.csv": "a total of 12",
            "average.csv": "“Average” (row 4)",
            "comma.csv": "more cells than headings in row 2",
            "budget.xlsx": "rows in sheet Budget that are not counted",
            "split.docx": "rows in table 2 that are not counted",
        },
    )


def test_a_person_settles_timesheets_in_review_and_the_report_goes_on(server):
    sample = workbook(Sheet=timesheet("Ann", [7.5, 8], 15.5))
    draft = ReportDraft(server, "ann.xlsx", sample).point_at("Hours", "Ann")
    assert draft.readings()[0]["values"]["hours_column"]["texts"] == ["7.5", "8"]
    on_the_clock = [["Date", "Hours"], ["2 March", "7:30"], ["3 March", "8:15"]]
    run = draft.publish().run(
        {
            "ann.xlsx": sample,
            "bo.xlsx": workbook(Sheet=timesheet("Bo", [7.5, 8], 20)),
            "cy.pdf": pdf("Timesheet", "Name: Cy", [*on_the_clock, ["Total hours", "15:45"]]),
            "di.txt": b"Timesheet\nI was away all week.\n",
        }
    )
    assert_reasons(run, {"bo.xlsx": "a total of 20", "di.txt": "looks like"})

    review = f"/runs/{run['id']}/review"
    server.post(f"{review}/decisions", action="accept", file="bo.xlsx")
    server.post(f"{review}/decisions", action="leave_out", file="di.txt")
    assert totals(server.ended(server.post(f"{review}/continue")["run"])) == {"hours": 46.75}


def test_a_figure_in_a_sentence_is_taken_only_where_it_can_be_no_other(server):
    sample = word("", *inspection("3 March 2026", "We found 3 faults, against 9.").splitlines())
    draft = ReportDraft(server, "a.docx", sample).point_at("3 March 2026", "3").publish()
    wrapped = email("Visit", inspection("20/03/2026", "We found 1,040\nfaults."))
    both = inspection("9 March 2026", "Last month we found 8 faults. Today we found 2 faults.")
    assert totals(draft.run({"a.docx": sample, "b.eml": wrapped, "c.txt": both.encode()})) == {
        "faults": 1045
    }

    findings = {
        "old.txt": "Last month we found 8 faults. Now there are none.",
        "parts.txt": "We found 2 faults upstairs and 3 faults below.",
        "twice.txt": "Upstairs we found 2 faults. Below we found 2 faults.",
    }
    run = draft.run(
        {name: inspection("5 May 2026", one).encode() for name, one in findings.items()}
    )
    wanted = {"old.txt": "mentions faults", "parts.txt": "2 and 3", "twice.txt": "2 and 2"}
    assert_reasons(run, wanted)


def test_a_column_that_is_headed_by_a_period_moves_on_with_it(server):
    def figures(*columns):
        return word("Shop", [*map(list, zip(("Measure", "Sales", "Waste"), *columns, strict=True))])

    november, december = ("November", "£100", "5%"), ("December", "£200", "4%")
    draft = ReportDraft(server, "a.docx", figures(november, december)).point_at("£200", "4%")
    run = draft.publish().run({"b.docx": figures(december, ("January", "£300", "3%"))})
    assert totals(run) == {"sales": 300, "average_waste": 3}
    run = draft.run({"b.docx": figures(december, ("January", "£300", "0.03"))})
    assert_reasons(run, {"b.docx": "waste with no % sign"})


def test_weekly_reports_are_kept_to_a_month_and_held_to_a_check(server):
    draft = ReportDraft(server, "week.docx", (TIDY / "weekly-2026-11-08.docx").read_bytes())
    draft.point_at("8 November 2026", "1,014", "31")
    draft.recipe["values"][2]["labels"].append("Escalated tickets")
    check = {"kind": "not_above", "of": "escalations", "other": "ticket_volume"}
    draft.choose(checks=[check]).publish()

    run = draft.run(SETS["mixed"], month="2026-11")
    assert [*totals(run).values()] == [*expected("mixed")["totals"].values()]
    assert "All | 6,420 | 239" in word_text(*run["files"].values())
    in_review = reasons(draft.run(SETS["trouble"], month="2026-11"))
    assert in_review.keys() == {"b other.docx", *expected("trouble")["review"]}
    entry = server.get(f"/library/skills/{draft.name}")
    assert (entry["uses"], entry["successes"]) == (1, 1)

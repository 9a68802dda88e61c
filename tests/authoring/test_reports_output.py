"""What a report from the wizard looks like, on its own and on a person's Word file."""

import io
import re
import zipfile

import openpyxl
import pypdfium2
import pytest

from tests.harness.dabhand import command
from tests.harness.documents import word
from tests.harness.model import Say, call, in_turn
from tests.harness.reports import ReportDraft
from tests.harness.samples import word_lines
from tests.harness.word import opened

SALES = (
    "Order date,Region,Units,Net sales\n"
    '2026-01-05,North,3,"£1,200.50"\n'
    "2026-02-19,=1+1,1,£80.00\n"
    "2026-03-02,{{f1}} Area,2,£300.00\n"
).encode()
LETTERHEAD = "Harbour & Co, 12 Quay Street | Tel 0113 496 0000"
LAST_MONTH = word(
    "Monthly sales report",
    "December 2025",
    "Net sales were £48,113, up 7% on November.",
    [["Region", "Sales"], ["Westshire", "31,007"]],
    header=LETTERHEAD,
    footer="December 2025 | Net sales £48,113",
)


def sales_report(server, **more):
    draft = ReportDraft(server, "sales.csv", SALES, **more)
    return draft.point_at("Net sales", "Units", "Region", "Order date")


@pytest.fixture
def verified(server, tmp_path):
    """The file that a draft's skill makes, once `dabhand verify` has passed it."""

    def make(draft, **inputs):
        run = draft.publish().run({"sales.csv": SALES}, **inputs)
        assert run["status"] == "done", run["error"]
        ((name, content),) = run["files"].items()
        (tmp_path / name).write_bytes(content)
        status, found = command(server.home, "verify", tmp_path / name)
        assert (status, found["untraced"]) == (0, []) and found["traced"]
        return content

    return make


def test_a_title_stays_text_and_the_same_files_give_the_same_bytes(server, verified):
    title = 'Top 5 "sales" } ${x} {{f2}}'
    draft = sales_report(server, title=title)
    report = verified(draft)
    assert word_lines(report)[:2] == [title, "January to March 2026"]
    assert "All | 1,580.50 |  | 6" in word_lines(report)
    assert len(opened(report).inline_shapes) == 2
    assert [*draft.run({"sales.csv": SALES})["files"].values()] == [report]


def test_a_workbook_has_charts_and_no_formula_from_a_users_text(server, verified):
    longer_than_a_file_name = "销售" * 45
    draft = sales_report(server, title=longer_than_a_file_name).choose(format="xlsx")
    book = openpyxl.load_workbook(io.BytesIO(verified(draft)))
    assert [*book["Summary"].values][3:] == [("Net sales (£)", 1580.5), ("Units", 6)]
    regions = [(cell.value, cell.data_type) for cell in book["By region"]["A"][3:6]]
    assert regions == [("North", "s"), ("{ {f1}} Area", "s"), ("=1+1", "s")]
    assert len(book["By region"]._charts) == 2


def test_an_answer_of_no_is_shown_and_a_misspelt_file_to_leave_out_is_refused(server):
    questions = [{"question": "Audited?", "type": "yes_no"}, {"question": "This skill"}]
    draft = sales_report(server).publish(questions=questions)
    answers = {"audited": "No", "this_skill_": "-5"}
    (report,) = draft.run({"sales.csv": SALES}, **answers)["files"].values()
    assert word_lines(report)[2:4] == ["Audited? No", "This skill: -5"]
    run = draft.run({"sales.csv": SALES}, leave_out=["sails.csv"], **answers)
    assert "no file 'sails.csv' to leave out" in run["error"]


def test_last_months_report_lends_its_look_and_none_of_its_figures(server, verified):
    draft = sales_report(server).on_template(LAST_MONTH)
    assert "Westshire · 31,007" in draft.recipe["template"]["removed"]
    with zipfile.ZipFile(io.BytesIO(verified(draft))) as report:
        xml = "".join(report.read(n).decode() for n in report.namelist() if n.endswith(".xml"))
    text = re.sub("<[^>]+>", "", xml)
    assert "12 Quay Street | Tel 0113 496 0000" in text and "£1,580.50" in text
    assert not re.search("48,113|31,007|Westshire|December|November", text)


def test_a_pdf_is_printed_on_a_letterhead(server, verified):
    draft = sales_report(server).choose(format="pdf").on_template(word("", header=LETTERHEAD))
    text = pypdfium2.PdfDocument(verified(draft))[0].get_textpage().get_text_range()
    assert LETTERHEAD in text and "£1,580.50" in text


def test_the_blanks_of_a_form_are_filled_in(server, verified):
    form = word(
        "Sales for [Month]",
        "Net sales: £__________",
        [["Units", ""], ["Prepared by", ""]],
        [["Region", "Net sales"], ["", ""], ["", ""], ["Total", ""]],
        "Signed: __________",
    )
    draft = sales_report(server).on_template(form)
    lines = [*filter(None, word_lines(verified(draft, prepared_by="-Ann [x]", month="2026-01")))]
    assert lines[:8] == [
        *("Sales for January 2026", "Net sales: £1,200.50", "Units | 3", "Prepared by | -Ann [x]"),
        *("Region | Net sales", "North | £1,200.50", "Total | £1,200.50", "Signed: __________"),
    ]


def test_a_template_cannot_leave_the_report_empty(server):
    draft = sales_report(server).on_template(word("", "We sold [Units] units."))
    without_units = draft.recipe | {"totals": draft.recipe["totals"][:1]}
    draft.draft.answer(title="Sales", purpose="Totals sales.", report=without_units)
    assert "Choose what goes in the template's “Units”" in draft.draft.try_to("build").text

    blanks = draft.on_template(LAST_MONTH).recipe["template"]["blanks"]
    assert {one["name"]: one["fill"] for one in blanks}["Report"] == "report"
    assert "is not a plain Word file" in draft.try_template(SALES).json()["error"]


def test_a_model_makes_the_report_by_the_skills_own_steps(agent, model):
    name = sales_report(agent).publish().name
    parent = in_turn(
        call("activate_skill", name=name),
        call("choose_files"),
        lambda request: call(
            "extract",
            files=[request.results[1]["source"]],
            fields=re.search(r"`(/skills/\S+\.json)`", request.results[0])[1],
        ),
        lambda request: call(
            "run_script", skill=name, script="scripts/report.py", args=[request.results[2]["file"]]
        ),
        lambda request: call("run_script", **request.results[3]["data"]["steps"][0]),
        lambda request: call("hand_over", path=request.results[3]["data"]["report"]),
        lambda request: Say(request.results[3]["data"]["message"]),
    )
    model.script = lambda r: call("record_values", values={}) if r.is_subagent else parent(r)
    run = agent.conversation().upload({"sales.csv": SALES}).ask("Total the sales")
    assert "**£1,580.50**" in run["answer"]
    assert "All | 1,580.50 |  | 6" in word_lines(*run["files"].values())

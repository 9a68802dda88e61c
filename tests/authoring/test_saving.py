import json
import re

from tests.harness import library, plays
from tests.harness.dabhand import command
from tests.harness.drive import Drive
from tests.harness.model import Refuse, Say, call
from tests.harness.samples import TIDY, word_text
from tests.harness.saving import (
    DONE,
    FIELDS,
    REPORTS,
    SALES,
    play,
    references,
    refusal,
    run_draft,
    save,
)


def on_drive(server, folder, files):
    Drive(server).put({f"{folder}/{name}": content for name, content in files.items()})


def test_of_a_skill_followed_over_two_turns_only_the_last_version_is_kept(agent, model):
    model.script = plays.revisions()
    chat = agent.conversation().upload(TIDY)
    chat.ask("Make the monthly report for November")
    proposal = agent.get(f"/runs/{chat.ask('Drop the Top issues section')['id']}/workflow")

    inputs = {one["name"]: one["value"] for one in proposal["inputs"]}
    assert inputs == {"month": "2026-11", "folder": None}
    assert proposal["kept"][:2] == ["Read 9 documents", "Checked and totalled 5 weeks"]
    assert sum("A later step took its place" in one for one in proposal["dropped"]) == 3
    assert (len(proposal["kept"]), proposal["warnings"]) == (4, [])


TOTALS = """\
from datetime import date
from dabhand_kit import figures
weeks = [d.values for d in figures.load({file!r})]
first, last = date(2026, 11, 1), date(2026, 11, 30)
now = [w["tickets"] for w in weeks if first <= w["week_ending"].value <= last]
total = figures.total(now)
print(len(now), "weeks. Total tickets", total.value, total.ref(label="Total tickets"))
print(f"Forecast {{(total * 1.15).named('Forecast')}}")
"""
REPORT = """\
# Tickets, November 2026

From 1 November to 30 November 2026 we took {0} tickets. Tickets rose sharply to {0}.

- The outage on the second Monday kept everyone at their desks.
- Next month: {1}
- We closed 3,999 of {0}.

Figures come from the weekly reports.
"""


def test_the_models_own_code_and_typed_references_are_bound_to_what_they_meant(agent, model):
    on_drive(agent, "Support/Weekly", REPORTS)
    play(
        model,
        call("list_files"),
        call("read_file", path="drive/Support/Weekly/week-2026-11-08.txt"),
        call("extract", files=["drive/Support/Weekly"], fields=FIELDS),
        call("run_python", code="import nothing"),
        call("run_python", code="open('tickets-2026-11.md', 'w').write('# First try')"),
        call("hand_over", path="tickets-2026-11.md"),
        lambda request: call("run_python", code=TOTALS.format(**request.results[2])),
        lambda request: call(
            "write_file",
            path="tickets-2026-11.md",
            content=REPORT.format(*references(request.results[6])),
        ),
        call("edit_file", path="tickets-2026-11.md", old="# Tickets", new="# Support tickets"),
        call("hand_over", path="tickets-2026-11.md"),
        lambda request: Say(
            f"November had {references(request.results[6])[0]} tickets. "
            f"A busy one, up on {references(request.results[6])[1][:-2]}:.0f}}}}!"
        ),
    )
    run = agent.conversation().ask("Write up November's tickets from the Support folder")
    saved = save(agent, run, name="Ticket note", keep=["Figures come from the weekly reports."])

    assert (saved["name"], len(saved["kept"]), len(saved["dropped"])) == ("ticket-note", 5, 5)
    assert saved["left_out"] == [
        "Tickets rose sharply to 4,147.",
        "The outage on the second Monday kept everyone at their desks.",
        "We closed 3,999 of 4,147.",
        "A busy one, up on 4769!",
    ]
    assert "Total tickets: 4,147." in saved["repeated"]
    assert "chose 1.15 in working out “Forecast”" in saved["warnings"][0]
    october = run_draft(agent, saved, month="2026-10")
    assert october["answer"] == "October had 3,607 tickets."
    assert october["outputs"]["figures"] == {"total_tickets": 3607, "forecast": 4148.05}
    assert (
        october["files"]["tickets-2026-10.md"]
        .decode()
        .startswith(
            "# Support tickets, October 2026\n\n"
            "From 1 October to 31 October 2026 we took 3,607 tickets. Total tickets: 3,607.\n\n"
            "- Next month: 4,148.05\n- Total tickets: 3,607.\n\n"
            "Figures come from the weekly reports."
        )
    )
    nothing = run_draft(agent, saved, month="2026-08")
    assert (nothing["status"], nothing["files"]) == ("failed", {})
    assert "nothing for August 2026" in nothing["error"]
    assert "already has a skill called ticket-note" in refusal(agent, run, name="ticket-note")


def test_files_named_one_by_one_become_those_of_the_month(agent, model):
    on_drive(agent, "Weeks", REPORTS)
    code = "from dabhand_kit import figures\n"
    code += "print('All', figures.total(d.values['tickets'] for d in figures.load({file!r})))"
    play(
        model,
        call("list_files", folder="drive/Weeks"),
        call(
            "extract",
            files=[f"drive/Weeks/{name}" for name in REPORTS if "-11-" in name],
            fields=FIELDS,
        ),
        lambda request: call("run_python", code=code.format(**request.results[1])),
        lambda request: Say(f"In all: {references(request.results[2])[0]}"),
    )
    saved = save(agent, agent.conversation().ask("How many tickets in November?"))

    # With no month in their names, all are read and only October's are counted.
    renamed = {f"{n}.txt": content for n, content in enumerate(REPORTS.values())}
    assert run_draft(agent, saved, renamed, month="2026-10")["answer"] == "In all: 3,607"


BY_TEAM = """\
from dabhand_kit import figures
t = figures.table("sales.csv")
for team, rows in t[t["Sold"] == "2026-11"].groupby("Team"):
    print(team, rows["Amount"].sum())
before = t[t['Sold'] == '2026-10']['Amount'].sum()
print(f"October with tax: {before + before * figures.given('20%')}")
print("chg:", t[t['Sold'] == '2026-11']['Amount'].sum() - before, "on the month before")
"""


def test_an_outline_typed_from_a_table_gets_each_months_own_rows(agent, model):
    def build(request):
        north, south, before, change = references(request.results[0])
        blocks = [
            {"paragraph": f"South was the best team, with {south}."},
            {"paragraph": f"Sales rose by {change}."},
            {"table": {"header": ["Team", "Nov"], "rows": [["North", north], ["South", south]]}},
            {"paragraph": f"October came to {before} with tax."},
        ]
        outline = json.dumps({"title": "Sales, Nov 2026", "blocks": blocks})
        return call(
            "run_script", skill="docx", script="scripts/build.py", args=[outline, "Team sales.docx"]
        )

    play(
        model,
        call("run_python", code=BY_TEAM),
        build,
        call("hand_over", path="Team sales.docx"),
        DONE,
    )
    chat = agent.conversation().upload({"sales.csv": SALES})
    saved = save(agent, chat.ask("Sales by team for November, and October's with 20% tax"))
    assert (saved["title"], saved["left_out"][0]) == (
        "Team sales",
        "South was the best team, with 546.",
    )

    east = {'Q4 "export".csv': SALES + b"2026-10-05,2026-10-06,East,7\n"}
    run = run_draft(agent, saved, east, month="2026-10", given_20="10%")
    text = word_text(*run["files"].values())
    assert "Oct\nEast | 7\nNorth | 213\nSouth | 324\nSeptember came to 111.1 with tax." in text
    assert not re.search("best|South:|Chg", text)
    september = run_draft(agent, saved, east, month="2026-09")
    assert "for September 2026 also uses August 2026" in september["error"]
    # Something was paid in December, but nothing sold.
    december = run_draft(agent, saved, {"sales.csv": SALES}, month="2026-12")
    assert "nothing for December 2026" in december["error"]


def test_figures_typed_in_a_sentence_stop_a_month_that_has_other_teams(agent, model):
    def answer(request):
        return Say("North sold {} and South {}.".format(*references(request.results[0])))

    play(model, call("run_python", code=BY_TEAM), answer)
    chat = agent.conversation().upload({"sales.csv": SALES})
    saved = save(agent, chat.ask("Sales by team for November, with 20% tax"))

    east = {"sales.csv": SALES + b"2026-10-05,2026-10-06,East,7\n"}
    assert "no row for “East”" in run_draft(agent, saved, east, month="2026-10")["error"]


def test_weeks_copied_from_what_was_read_become_those_of_the_month(agent, model):
    def write(request):
        rows = [row["values"]["tickets"].split()[1] for row in request.results[0]["rows"]]
        table = "| Week | Tickets |\\n|--|--|\\n| 8 Nov  | {} |\\n| 15 Nov | {} |".format(*rows[3:])
        return call("run_python", code=f"open('weeks.md', 'w').write('{table}')")

    read = call("extract", files=["."], fields=FIELDS)
    play(model, read, write, call("hand_over", path="weeks.md"), DONE)
    saved = save(agent, agent.conversation().upload(REPORTS).ask("List November's weeks"))

    table = run_draft(agent, saved, REPORTS, month="2026-10")["files"]["weeks.md"].decode()
    assert "| 11 Oct | 1,101 |\n| 18 Oct | 1,202 |\n| 25 Oct | 1,304 |\n" in table
    assert "Nov |" not in table


SCRIPT = """\
import pandas as pd
YEAR, MONTH = 2026, 11
rows = pd.read_csv("drive/Sales/sales.csv", parse_dates=["Sold"])
rows = rows[(rows.Sold.dt.year == YEAR) & (rows.Sold.dt.month == MONTH)]
open("total.txt", "w").write(f"Sold in November: {rows.Amount.sum()}\\n")
"""
SHELL = """\
python make.py && cat > 'Sales 2026-11.md' <<'END'
# Sales in $, November 2026
END
cat total.txt >> "Sales 2026-11.md"
echo "Rows: $(grep -c '^2026-11' drive/Sales/sales.csv)" >> Sales\\ 2026-11.md
"""


def test_shell_commands_take_the_folder_as_data_and_the_check_saves_nothing(agent, model):
    on_drive(agent, "Sales", {"sales.csv": SALES})
    play(
        model,
        call("choose_files", folder="Sales"),
        call("write_file", path="make.py", content=SCRIPT),
        call("run_shell", command=SHELL),
        call("hand_over", path="Sales 2026-11.md"),
        DONE,
    )
    chat = agent.conversation()
    chat.ask("Total the sales for November")
    play(model, call("save_to_drive", path="Sales 2026-11.md", to="drive/Done"), DONE)
    run = chat.ask("Put it on the drive")
    Drive(agent).delete("Done")
    saved = save(agent, run)

    assert "though the check does not: “Saved drive/Done/Sales 2026-11.md”" in saved["warnings"][0]
    assert not any(path.startswith("Done") for path in agent.drive())
    on_drive(agent, "It's $(odd)", {"sales.csv": SALES})
    run = run_draft(agent, saved, month="2026-09", folder="It's $(odd)")
    assert run["files"]["Sales 2026-09.md"].startswith(
        b"# Sales in $, September 2026\nSold in September: 101\nRows: 1\n"
    )
    assert "Done/Sales 2026-09.md" in agent.drive()


def test_dividing_by_zero_is_told_in_the_users_terms(chat):
    code = "from dabhand_kit.saved.given import GIVEN\nGIVEN.take_options()\n1 / 0"

    assert "divides by a figure that is 0" in chat.tool("run_python", code=code)["stderr"]


BY_FOLDER = """\
import csv, glob
def total(pattern):
    return sum(int(row["Amount"]) for f in glob.glob(pattern) for row in csv.DictReader(open(f)))
now, before = total("drive/Shop/2026/November/*.csv"), total("drive/Shop/2026/October/till.csv")
open("shop.md", "w").write(f"November 2026: {now}\\nOctober: {before}\\nEach day: {now / 30:.1f}")
"""


def test_a_folder_for_each_month_is_followed_into_the_new_year(agent, model):
    tills = {
        "2026/October": "12/10/2026,14/10/2026,700",
        "2026/November": "12/11/2026,25/11/2026,900",
        "2026/December": "12/12/2026,25/12/2026,800",
        "2027/January": "02/01/2027,02/02/2027,600\n25/01/2027,13/02/2027,20",
    }
    files = {f"{month}/till.csv": f"Sold,Paid,Amount\n{x}\n".encode() for month, x in tills.items()}
    on_drive(agent, "Shop", files)
    make, give = call("run_python", code=BY_FOLDER), call("hand_over", path="shop.md")
    play(model, call("choose_files", folder="Shop"), make, give, DONE)
    saved = save(agent, agent.conversation().ask("The shop's report for November 2026"))

    report = run_draft(agent, saved, month="2027-01")["files"]["shop.md"]
    assert report.startswith(b"January 2027: 620\nDecember: 800\nEach day: 20.0")


def test_documents_that_only_a_model_can_read_are_checked_with_one(agent, model):
    claim = {"tickets": {"value": "4217", "quote": "came to 4217"}}
    play(
        model,
        call("extract", files=["note.txt"], fields=FIELDS[1:]),
        lambda request: Say(f"Tickets: {request.results[0]['rows'][0]['values']['tickets'][5:]}"),
        subagent=lambda _: call("record_values", values=claim),
    )
    chat = agent.conversation().upload({"note.txt": b"What people asked of us came to 4217."})
    saved = save(agent, chat.ask("How many tickets does this note give?"))

    assert (saved["reproduced"], saved["needs_model"]) == (True, True)
    assert "with a model reading them, since rules alone could not" in saved["check"]


def table_chat(agent, model, code):
    opening = "from dabhand_kit import figures\nt = figures.table('sales.csv')\n"
    write = "\nopen('out.md', 'w').write(f\"Total in November: {t['Amount'].sum()}\")"
    play(
        model,
        call("run_python", code=opening + code + write),
        call("hand_over", path="out.md"),
        DONE,
    )
    return agent.conversation().upload({"sales.csv": SALES}).ask("Total November's sales")


def test_a_draft_that_gives_other_figures_says_which_and_cannot_be_published(agent, model):
    code = "import sys\nt = t[t['Team'] == ('North' if sys.argv[0] == '-c' else 'South')]"
    run = table_chat(agent, model, code)
    status, saved = command(agent.home, "runs", "save", run["id"], "--name", "unsteady")

    assert (status, saved["reproduced"]) == (1, False)
    assert "was 749, and is now 870" in saved["differences"][0]
    assert library.try_to_publish(agent, saved["key"])["outcome"] == "blocked"


def test_a_month_that_changes_no_figure_is_pointed_out(agent, model):
    saved = save(agent, table_chat(agent, model, ""))

    assert saved["reproduced"]
    assert "the same figures for October 2026 as for November 2026" in saved["warnings"][0]


def test_what_cannot_be_repeated_truthfully_is_refused(agent, model):
    assert "copied 2026-11-16" in refusal(
        agent, table_chat(agent, model, "t = t[t['Sold'] < '2026-11-16']")
    )
    assert "password or a key" in refusal(
        agent, table_chat(agent, model, "API_KEY = 'abc123def456'")
    )

    def after_a_look(code):
        look = call("run_shell", command="awk -F, '{n += $4} END {print n}' sales.csv")
        write = call("run_python", code=code + "\nopen('out.md', 'w').write(f'Total: {total}')")
        play(model, look, write, call("hand_over", path="out.md"), DONE)
        return agent.conversation().upload({"sales.csv": SALES}).ask("Total the sales")

    assert "copied 1,619" in refusal(agent, after_a_look("open('sales.csv')\ntotal = 1619"))
    assert "no step that made the report reads" in refusal(agent, after_a_look("total = 5"))


def test_a_run_that_made_no_finished_report_is_refused(agent, model):
    def tickets(request):
        return Say(request.results[0]["rows"][0]["values"]["tickets"])

    play(model, call("extract", files=["."], fields=FIELDS), tickets)
    files = {"a.txt": REPORTS["week-2026-11-08.txt"], "b.docx": b""}
    assert "for your review" in refusal(agent, agent.conversation().upload(files).ask("Tickets?"))
    play(model, Refuse(400))
    assert "That reply failed" in refusal(agent, agent.conversation().ask("Make the report"))
    play(model, Say("Paris."))
    assert "nothing to make" in refusal(agent, agent.conversation().ask("Capital of France?"))
    play(model, call("ask_user", question="Which month?"))
    waiting = agent.conversation().send("Make the report")
    agent.question(waiting)
    assert "not finished" in refusal(agent, {"id": waiting})
    agent.post(f"/runs/{waiting}/stop")
    assert "a workflow's already" in refusal(agent, agent.conversation().run("hello-world"))
    assert not [one for one in agent.get("/library/skills") if one["source"] == "written"]

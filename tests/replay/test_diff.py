from tests.harness.dabhand import command, skill_md
from tests.harness.model import Say, call
from tests.harness.plays import SKILL
from tests.harness.samples import weekly_report
from tests.harness.saving import play, run_draft, save
from tests.harness.workflows import add_workflow, script


def weeks(month, days, **tickets):
    return {
        f"{month} {day}.txt": weekly_report(f"{day} {month} 2026", tickets.get(f"d{day}", 100), 5)
        for day in days
    }


NOVEMBER = weeks("November", (1, 8, 15, 22, 29))
OCTOBER = weeks("October", (4, 11, 18, 25))


def changed(diff):
    return [(one["label"], one["before"], one["after"]) for one in diff["figures"]]


def test_it_names_the_first_step_and_the_figures_of_a_corrected_week_or_another_month(server):
    chat = server.conversation().upload(NOVEMBER | OCTOBER)
    first, october = chat.run(SKILL, month="2026-11"), chat.run(SKILL, month="2026-10")
    fixed = chat.upload(weeks("November", [8], d8=1100)).run(SKILL, month="2026-11")

    status, diff = command(server.home, "runs", "diff", first["id"], fixed["id"])

    assert (status, diff["same"]) == (0, False)
    step = diff["first_difference"]
    assert (step["step"], step["why"]) == ("read", ["input_files", "result"])
    assert changed(diff)[0] == ("Tickets, November 2026", "500", "1,500")
    (week,) = (one for one in diff["figures"] if one["label"] == "Tickets")
    assert (week["before"], week["after"], week["b"]["source"]) == (
        "100",
        "1,100",
        "November 8.txt",
    )
    assert not any(label.startswith("Escalations") for label, *_ in changed(diff))
    assert [one["name"] for one in diff["input_files"]] == ["November 8.txt"]
    assert ("totals.tickets", 500, 1500) in [
        (one["name"], one["before"], one["after"]) for one in diff["outputs"]
    ]

    diff = server.get(f"/runs/{october['id']}/diff/{first['id']}")
    step = diff["first_difference"]
    assert (step["step"], step["arguments"][0]["after"]) == ("summarise", "2026-11")
    assert changed(diff)[:2] == [("Tickets", "400", "500"), ("Escalations", "20", "25")]
    assert ("Weeks", "4", "5") in changed(diff)
    assert [(one["name"], one["before"]) for one in diff["inputs"]] == [("month", "2026-10")]


def test_equal_runs_say_so_and_an_edit_shows_at_the_step_that_it_changed(server):
    steps = "\n".join(
        f'step {name} {{ tool: run_script args: {{ skill: this_skill, script: "{name}.py" }} }}'
        for name in ("one", "two")
    )
    files = {"scripts/one.py": "print(1)", "scripts/two.py": "open('a.txt', 'w').write('a')"}
    server.add_skill(
        "pair", {"SKILL.md": skill_md("pair"), "workflow.skill": f"skill pair {{{steps}}}", **files}
    )
    a, b = (server.conversation().run("pair")["id"] for _ in "ab")
    server.add_skill("pair", {"scripts/two.py": "open('a.txt', 'w').write('changed')"})
    edited = server.conversation().run("pair")["id"]

    same, diff = server.get(f"/runs/{a}/diff/{b}"), server.get(f"/runs/{a}/diff/{edited}")

    assert (same["same"], same["summary"]) == (True, "The runs are the same.")
    step = diff["first_difference"]
    assert (step["step"], step["why"]) == ("two", ["skill_version", "files"])


def test_of_steps_that_overlap_the_first_is_the_one_that_began_first(server):
    body = f"""input: word (string)
      parallel {{ step slow {{ {script("echo", "word", '"0.3"')} }}
                  step quick {{ {script("echo", "word", '"0"')} }} }}"""
    echo = "import sys, time\ntime.sleep(float(sys.argv[2]))\nprint(sys.argv[1])"
    add_workflow(server, body, echo=echo)
    a, b = (server.conversation().run("flow", word=word)["id"] for word in "ab")
    for one, other in ((a, b), (b, a)):
        step = server.get(f"/runs/{one}/diff/{other}")["first_difference"]
        assert (step["step"], step["a"]["number"], step["b"]["number"]) == ("slow", 1, 1)


CLAIMS = b"""Date,Category,Amount
2026-09-03,Meals,50
2026-10-03,Software,60
2026-10-04,Meals,30
2026-10-05,Travel,10
2026-11-03,Software,20
2026-11-04,Meals,140
2026-11-05,Training,40
"""
EXPENSES = """\
import json
from dabhand_kit import figures
every = figures.table("claims.csv")
now = every[every["Date"] == "2026-10"]
total, before = now["Amount"].sum(), every[every["Date"] == "2026-09"]["Amount"].sum()
sums = [(k, r["Amount"].sum()) for k, r in now.groupby("Category")]
sums.sort(key=lambda one: -one[1].value)
rows = [[str(k), f"{v}", f"{v / total:.0%}"] for k, v in sums]
blocks = [
    {"tiles": [{"value": f"{total}", "label": "Total spend"}]},
    {"paragraph": f"The month before came to {before} in all."},
    {"table": {"header": ["Category", "Spend", "Share"], "rows": rows}},
]
json.dump({"title": "Expenses", "blocks": blocks}, open("made.json", "w"))
"""


def test_a_chat_meets_its_saved_workflow_by_what_its_steps_and_figures_mean(agent, model):
    play(
        model,
        call("run_python", code="import nothing"),
        call("run_python", code=EXPENSES),
        call("run_script", skill="docx", script="scripts/build.py", args=["made.json", "a.docx"]),
        call("hand_over", path="a.docx"),
        Say("Here it is."),
    )
    files = {"claims.csv": CLAIMS}
    chat = agent.conversation().upload(files).ask("Report on October 2026's expenses")
    saved = save(agent, chat, name="Claims by category")
    again, november = (
        agent.get(f"/runs/{chat['id']}/diff/{run_draft(agent, saved, files, month=month)['id']}")
        for month in ("2026-10", "2026-11")
    )

    assert (again["first_difference"], again["figures"]) == (None, [])
    step = november["first_difference"]
    assert (step["a"]["number"], step["b"]["id"], step["why"]) == (2, "make_file", ["files"])
    assert changed(november) == [
        ("Total spend", "100", "200"),
        ("“The month before came to ___ in all.”", "50", "100"),
        ("Software, Spend", "60", "20"),
        ("Software, Share", "60%", "10%"),
        ("Meals, Spend", "30", "140"),
        ("Meals, Share", "30%", "70%"),
        ("Travel, Spend", "10", None),
        ("Travel, Share", "10%", None),
        ("Training, Spend", None, "40"),
        ("Training, Share", None, "20%"),
    ]

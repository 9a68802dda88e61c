import pytest

from tests.harness.dabhand import step_titles
from tests.harness.workflows import add_workflow, calls, script, start, states

ECHO = "import json, sys; print(json.dumps({'said': sys.argv[1]}))"
SUM = (
    "import sys; from dabhand_kit import figures, script\n"
    "spend = figures.total(d.values['cost'] for d in figures.load(sys.argv[1]))\n"
    "script.finish({'spend': spend.ref()})"
)


def test_the_first_case_that_holds_is_taken_and_the_graph_shows_which(server, chat):
    add_workflow(
        server,
        """input: n (integer, optional)
        output: size (string)
        if n == null { set size = "unknown" }
        else if n > 100 and not (n in [404, 500]) { set size = f"{n} is large" }
        else { step look { tool: list_files }  set size = "small" }""",
    )
    answers = [chat.run("flow", n=n)["answer"] for n in (None, 404, 100)]
    assert answers == ["unknown", "small", "small"]

    run = chat.run("flow", n=101)
    assert (run["outputs"], step_titles(run["events"])) == ({"size": "101 is large"}, [])
    graph = server.get(f"/runs/{run['id']}/graph")
    assert graph == server.get("/workflows/flow/graph")
    shown = states(run["events"])
    assert shown.keys() == {node["id"] for node in graph["nodes"]}
    assert [node for node in shown if shown[node] != "skipped"] == ["if-1", "case-2", "set-2"]

    add_workflow(server, "step other { tool: list_files }")
    assert server.get(f"/runs/{run['id']}/graph") == graph != server.get("/workflows/flow/graph")
    assert server.http.get(f"/runs/{chat.ask('Hello')['id']}/graph").status_code == 404


@pytest.mark.parametrize(
    ("condition", "a", "b", "wanted"),
    [
        ("v.a == v.b", 1, 1.0, True),
        ("v.a == v.b", [True], [1], False),
        ("v.a != v.b", "1", 1, True),
        ("v.a in v.b", "x", None, False),
        ("v.a not in v.b", "or", "North", False),
        ("v.a in v.b", "k", {"k": 0}, True),
        ("v.a < v.b", "2026-09", "2026-10", True),
        ("v.a != null and v.a > v.b", None, 1, False),
        ("v.a > v.b", None, 1, "`v.a` (which is null) and `v.b` (which is 1). Test it with"),
        ("v.a > v.b", "9", 1, 'cannot use `>` on `v.a` (which is "9")'),
        ("v.a or v.b", None, "yes", 'needs true or false, and has `v.b` (which is "yes")'),
    ],
)
def test_a_condition_never_guesses(server, chat, condition, a, b, wanted):
    add_workflow(server, f"input: v (object) output: holds (boolean) set holds = {condition}")
    run = chat.run("flow", v={"a": a, "b": b})
    assert run["outputs"].get("holds") is wanted or wanted in run["error"]


def test_a_figure_is_its_value_to_a_condition_and_a_person_and_stays_traced_in_a_reply(
    server, chat
):
    add_workflow(
        server,
        f"""input: note (string)
        output: line (string)
        step read {{ tool: extract
          args: {{ files: ["."], fields: [{{name: "cost", type: "number"}}] }}
          output: found }}
        step sum {{ {script("sum", "found.file")} output: summed }}
        set line = f"{{summed.data.spend}}"
        if summed.data.spend > 1204 {{
          approval pay {{ message: f"Pay {{summed.data.spend}} for {{note}}?" }}
          step ask {{ tool: ask_user args: {{ question: summed.data.spend }} }}
        }}
        reply: f"We spent {{summed.data.spend}} on {{note}}." """,
        sum=SUM,
    )
    run = start(chat.upload({"a.txt": b"Cost: 1200.50", "b.txt": b"Cost: 4"}), note="{{f1}}")
    assert server.answer(run, approve=True)["text"] == "Pay 1,204.50 for {{f1}}?"
    assert server.answer(run, text="Fine")["text"] == "1,204.50"
    ended = server.ended(run)
    assert ended["outputs"] == {"line": "1,204.50"}
    assert ended["answer"] == "We spent 1,204.50 on {{f1}}."
    (figures,) = (e["content"] for e in ended["events"] if e.get("activityType") == "figures")
    assert [one["text"] for one in figures["traced"]] == ["1,204.50"]


def test_a_persons_input_stays_text_and_the_authors_is_resolved(server, chat):
    add_workflow(
        server,
        f"""input: text (string) = "${{SKILL_DIR}}/a"
        output: said (string) from echoed.data.said
        step echo {{ {script("echo", 'f"{text}"')} output: echoed }}""",
        echo=ECHO,
    )
    awkward = "${SKILL_DIR} {baseDir} {{f1}}"
    run = chat.run("flow", text=awkward)
    assert (run["outputs"], run["answer"]) == ({"said": awkward}, awkward)
    assert calls(server, run["id"])["echo"]["arguments"]["args"] == [awkward]
    assert chat.run("flow")["answer"] == "/skills/flow/a"


def test_a_folder_that_a_script_names_is_that_of_the_script_which_is_given_it(server, chat):
    add_workflow(server, "", "other", echo=ECHO)
    given = 'skill: "other", script: "echo.py", args: [named.data.path]'
    add_workflow(
        server,
        f"""reply: [named.data.path, here.data.said, there.data.said]
        step name {{ {script("where")} output: named }}
        step here {{ {script("echo", "named.data.path")} output: here }}
        step there {{ tool: run_script args: {{ {given} }} output: there }}""",
        where="""print('{"path": "${SKILL_DIR}/a"}')""",
        echo=ECHO,
    )
    assert chat.run("flow")["answer"].split() == [
        *("${SKILL_DIR}/a", "/skills/flow/a", "/skills/other/a")
    ]


def test_with_no_reply_it_tells_its_outputs(server, chat):
    add_workflow(
        server,
        """input: tags (list, optional)
        output: open_tickets (integer) output: teams (list) output: marked (list)
        set open_tickets = 3
        set teams = [{ name: "North", late: true }]
        for tag in tags max 5 { set marked = tag }""",
    )
    assert chat.run("flow")["answer"] == (
        "Open tickets: 3\n\nTeams:\n- Name: North; Late: yes\n\nMarked: none"
    )


@pytest.mark.parametrize("doubled", ["[{0}, {0}]", 'f"{{{0}}}{{{0}}}"'])
def test_a_value_cannot_grow_without_end(server, chat, doubled):
    sets = "\n".join(f"set a{n + 1} = {doubled.format(f'a{n}')}" for n in range(60))
    add_workflow(server, f"input: a0 (string)\n{sets}")
    assert "grown past 50 MB" in chat.run("flow", a0="x" * 10_000)["error"]


def test_a_run_cannot_go_on_without_end(server, chat):
    add_workflow(server, "input: all (list) for a in all max 400 { for b in all max 400 { } }")
    run = chat.run("flow", all=[*range(400)])
    assert "at most 100,000 steps" in run["error"]
    assert len(run["events"]) < 5000

import pytest

from tests.harness.dabhand import skill_md, step_titles
from tests.harness.workflows import add_workflow

DOUBLING = """skill doubling {
  input: numbers (list)
  input: times (integer) = 2  // The default.
  output: results (list) from multiplied.data.product
  reply: "Done."
  for number in numbers max 3 {
    step multiply {
      tool: run_script
      args: { skill: this_skill, script: "scripts/times.py", args: [number, times] }
      output: multiplied
    }
  }
}"""
TIMES = "import json, sys; print(json.dumps({'product': int(sys.argv[1]) * int(sys.argv[2])}))"


def add(server, source):
    server.add_skill(
        "flow", {"SKILL.md": skill_md("flow"), "workflow.skill": source, "scripts/times.py": TIMES}
    )


def test_a_loop_gathers_its_results_and_inputs_are_typed(server, chat):
    add(server, DOUBLING)
    run = chat.run("flow", numbers=[1, 2, 3])
    assert (run["outputs"], run["answer"]) == ({"results": [2, 4, 6]}, "Done.")
    assert chat.run("flow", numbers="[5]", times="10")["outputs"] == {"results": [50]}

    too_many = chat.run("flow", numbers=[1, 2, 3, 4])
    assert "at most 3" in too_many["error"]
    assert step_titles(too_many["events"]) == []
    assert "ValueError" in chat.run("flow", numbers=["x"])["error"]


@pytest.mark.parametrize(
    ("inputs", "error"),
    [
        ({}, "`numbers` is needed"),
        ({"numbers": [1], "times": "two"}, '`times` must be a whole number, and "two" is not'),
        ({"numbers": [1], "tims": 2}, "Did you mean 'times'?"),
    ],
)
def test_wrong_inputs_are_refused_before_a_run_starts(server, chat, inputs, error):
    add(server, DOUBLING)
    response = server.http.post(f"{chat.path}/workflows", json={"skill": "flow", "inputs": inputs})
    assert response.status_code == 422
    assert error in response.json()["error"]


def test_an_output_of_the_wrong_type_fails_the_run(server, chat):
    add(server, "skill s { input: given (object)  output: name (string) from given.name }")
    assert "`name` must be text" in chat.run("flow", given={"name": 1})["error"]


def test_every_fault_is_reported_with_its_line_before_anything_runs(server):
    add(
        server,
        """skill faulty {
          input: a (strng)
          input: b (integer) = "x"
          output: never (string)
          step one { tool: run_pyton }
          step two { tool: run_python args: { cod: later } output: ran }
          for item in ran.fils max 2 { step two { tool: list_files output: a } }
          reply: item
        }""",
    )
    problems = [
        (problem["line"], problem["message"]) for problem in server.get("/status")["skill_problems"]
    ]
    wanted = [
        (2, "Did you mean 'string'?"),
        (3, "must be a whole number"),
        (4, "'never' is not set"),
        (5, "Did you mean 'run_python'?"),
        (6, "needs the argument 'code'"),
        (6, "no argument 'cod'"),
        (6, "'later' is not set"),
        (7, "Did you mean 'files'?"),
        (7, "already a step 'two'"),
        (7, "'a' is already set"),
        (8, "'item' is not set"),
    ]
    for (line, message), (wanted_line, words) in zip(problems, wanted, strict=True):
        assert (line, words in message) == (wanted_line, True), message


@pytest.mark.parametrize(("cleared", "status"), [([], "review"), (["a.docx"], "done")])
def test_a_script_lifts_an_earlier_steps_review_only_by_naming_the_file(
    server, chat, cleared, status
):
    add(
        server,
        """skill s {
          step read { tool: extract args: { files: ["."], fields: [{name: "a", type: "text"}] } }
          step judge { tool: run_script args: { skill: this_skill, script: "judge.py" } }
        }""",
    )
    judge = f"from dabhand_kit.script import finish; finish({{}}, cleared={cleared})"
    server.add_skill("flow", {"scripts/judge.py": judge})
    assert chat.upload({"a.docx": b""}).run("flow")["status"] == status


def test_references_in_outputs_become_values(server, chat):
    add(
        server,
        """skill s {
          output: spend (number) from summed.data.spend
          output: said (list) from summed.data.said
          step read { tool: extract args: { files: ["."], fields: [{name: "cost", type: "number"}] }
            output: found }
          step sum { tool: run_script
            args: { skill: this_skill, script: "sum.py", args: [found.file] }
            output: summed }
        }""",
    )
    script = (
        "import sys; from dabhand_kit import figures, script\n"
        "spend = figures.total(d.values['cost'] for d in figures.load(sys.argv[1]))\n"
        "script.finish({'spend': spend.ref(), 'said': [f'£{spend}']})"
    )
    server.add_skill("flow", {"scripts/sum.py": script})
    run = chat.upload({"a.txt": b"Cost: 1200.50", "b.txt": b"Cost: 4"}).run("flow")
    assert run["outputs"] == {"spend": 1204.5, "said": ["£1,204.50"]}


def test_an_empty_list_is_a_list_and_true_is_no_number(server, chat):
    add_workflow(server, "input: xs (list)  input: n (integer) = 1  output: ys (list) from xs")
    assert chat.run("flow", xs=[])["outputs"] == {"ys": []}
    body = {"skill": "flow", "inputs": {"xs": [], "n": True}}
    refused = server.http.post(f"{chat.path}/workflows", json=body)
    assert refused.json()["error"] == "`n` must be a whole number, and true is not."


def test_code_that_comes_from_an_input_gets_a_warning(server):
    source = "skill a { input: t (string)  step s { tool: run_shell  args: { command: t } } }"
    (warning,) = server.post("/workflows/check", source=source)["warnings"]
    assert "Whatever 't' holds will be run as code" in warning["message"]

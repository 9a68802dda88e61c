from tests.harness.dabhand import eventually, step_titles
from tests.harness.model import Say, call, in_turn
from tests.harness.workflows import add_workflow, calls, python, script, start, states

GREET = """input: names (list)  input: times (integer) = 1 ask "How often?"
output: lines (list) from line  output: owner (string) from this_skill
for name in names max 5 { set line = f"{name} x{times}" }"""
FLAG = "from dabhand_kit.script import finish; finish({}, review=[('a.txt', 'It is blank.')])"


def test_a_called_skill_has_its_own_names_and_gives_its_outputs(server, chat):
    add_workflow(server, GREET, "greet-all")
    add_workflow(
        server,
        """input: given (object)
        output: got (list)  output: line (string)
        set line = "mine"
        for names in [["Ada"], []] max 2 {
          step greet { skill: greet_all args: { names: names, times: given.times } output: got }
        }""",
    )
    run = chat.run("flow", given={"times": 2})
    owner = {"owner": "greet-all"}
    got = [{"lines": ["Ada x2"]} | owner, {"lines": []} | owner]
    assert run["outputs"] == {"got": got, "line": "mine"}
    assert states(run["events"]).keys() == {"set-1", "for-1", "greet"}
    assert chat.run("flow", given={"times": "often"})["error"] == (
        '`times` must be a whole number, and "often" is not. (At the step “greet”, item 1.)'
    )


def test_a_run_keeps_to_the_versions_that_it_began_with(server, chat):
    add_workflow(server, 'output: v (string) set v = "old"', "inner")
    add_workflow(
        server,
        'output: v (string) from r.v approval a { message: "?" } step s { skill: inner output: r }',
    )
    run = start(chat)
    server.question(run)
    add_workflow(server, 'output: v (string) set v = "newer"', "inner")
    server.answer(run, approve=True)
    assert server.ended(run)["outputs"] == {"v": "old"}
    run = start(chat)
    server.answer(run, approve=True)
    assert server.ended(run)["outputs"] == {"v": "newer"}


def test_a_review_in_a_called_skill_stops_its_caller(server, chat):
    add_workflow(server, f"step check {{ {script('flag')} }}", "inner", flag=FLAG)
    add_workflow(
        server,
        """output: files (integer) from listed.count
        step call { skill: inner retry: { max_attempts: 2 } fallback: { value: {} } }
        step early { tool: search_skills args: { query: "a" } }
        step after { tool: list_files output: listed }""",
    )
    run = chat.run("flow")
    assert (run["status"], run["outputs"]) == ("review", {"files": None})
    assert list(calls(server, run["id"])) == ["call", "call/check"]


def test_a_timeout_covers_all_of_a_called_skill_but_not_its_wait_for_a_person(server, chat):
    sleep = python("import time; time.sleep(25)")
    add_workflow(server, f'approval ok {{ message: "?" }} step slow {{ {sleep} }}', "inner")
    add_workflow(
        server,
        f"""parallel {{
          step call {{ skill: inner timeout: 1s }}
          step meanwhile {{ {python("import time; time.sleep(1.2)")} }}
        }}""",
    )
    run = start(chat)
    eventually(lambda: calls(server, run).get("meanwhile", {}).get("ended_at"))
    server.answer(run, approve=True)
    assert "stopped after 1 s" in server.ended(run)["error"]
    assert calls(server, run)["call/slow"]["halt"] == "stopped"


def test_versions_that_a_chat_keeps_to_cannot_call_each_other_for_ever(agent, model):
    add_workflow(agent, "step there { skill: pong }", "ping")
    add_workflow(agent, "step back { skill: ping }", "pong")

    def mended(request):
        for name in ("ping", "pong"):
            add_workflow(agent, "", name)
        return call("run_workflow", skill="ping")

    activations = (call("activate_skill", name=name) for name in ("ping", "pong"))
    model.script = in_turn(*activations, mended, Say("It cannot be done."))
    agent.conversation().ask("Play")
    assert "may not call itself: ping → pong → ping." in model.requests[-1].results[-1]


def test_the_agent_can_run_the_workflow_of_a_skill_that_it_has_activated(agent, model):
    add_workflow(agent, GREET, "greet-all")
    model.script = in_turn(
        call("activate_skill", name="greet-all"),
        call("run_workflow", skill="greet-all", inputs={"name": "Ada"}),
        call("run_workflow", skill="greet-all", inputs={"names": ["Ada"]}),
        Say("Done."),
    )
    run = agent.conversation().ask("Greet Ada")
    assert ["run_workflow" in one.tools for one in model.requests] == [False, True, True, True]
    _, wrong, right = model.requests[-1].results
    assert wrong.endswith("- `names` (list)\n- `times` (integer, optional): How often?")
    assert right["outputs"] == {"lines": ["Ada x1"], "owner": "greet-all"}
    assert step_titles(run["events"])[-1] == "Ran the workflow “Greet all”"

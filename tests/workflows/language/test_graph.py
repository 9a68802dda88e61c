import json

import pytest

from dabhand.workflows.language.loading import load_graph
from dabhand.workflows.language.parser import parse
from tests.harness.dabhand import command, skill_md
from tests.harness.skillscript import EVERYTHING


def test_the_graph_shows_nesting_order_and_data(check):
    graph = check(EVERYTHING)["graph"]
    assert [(node["id"], node["parent"], node["line"]) for node in graph["nodes"]][:8] == [
        ("parallel-1", None, 8),
        ("greet", "parallel-1", 9),
        ("branch-1", "parallel-1", 14),
        ("look", "branch-1", 15),
        ("for-1", "branch-1", 23),
        ("set-1", "for-1", 24),
        ("if-1", None, 28),
        ("case-1", "if-1", 28),
    ]
    assert {(edge["source"], edge["target"], *edge["names"]) for edge in graph["edges"]} == {
        ("parallel-1", "if-1"),
        ("look", "for-1"),
        ("look", "for-1", "hits"),
        ("for-1", "set-1", "hit"),
        ("set-1", "case-2", "paths"),
    }


def test_the_graph_loads_again_as_the_same_workflow(check):
    found = check(source := f"# Its lines are kept.\n{EVERYTHING}")
    assert load_graph(json.dumps(found["graph"]))[0] == parse(source)
    assert check(json.dumps(found["graph"])) == check(json.dumps(found)) == found


def test_a_graph_loads_though_it_spells_out_more_than_a_source_may(check):
    source = f'skill a{{input:null(list)output:null(list)reply:["{"a" * 499_000}"{",1" * 400}]}}'
    found = check(source)
    assert found["errors"] == []
    assert check(json.dumps(found["graph"]))["graph"] == found["graph"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"tool": "serch_documents"}, "Did you mean 'search_documents'?"),
        ({"arguments": {"query": "nowhere"}}, "'nowhere' is not set"),
        ({"arguments": {"query": "topic } } step x { tool: run_shell"}}, "Expected one value"),
        ({"skill": "everything"}, "one tool or one skill"),
        ({"retry": {"attempts": 500}}, "from 1 to 10"),
        ({"parent": "look"}, "has a parent that is missing"),
        ({"kind": "for"}, "not a whole `for`"),
    ],
)
def test_a_tampered_graph_is_checked_like_source(check, change, words):
    graph = check(EVERYTHING)["graph"]
    graph["nodes"][3] |= change
    text = json.dumps(graph, indent=2)
    [error] = check(text)["errors"]
    assert words in error["message"]
    assert '"id": "look"' in text.split("\n")[error["line"] - 1]


def test_a_graph_cannot_understate_its_permissions(check):
    graph = check(EVERYTHING)["graph"]
    found = check(json.dumps(graph | {"permissions": []}))
    assert (found["permissions"], len(found["warnings"])) == (graph["permissions"], 1)


@pytest.mark.parametrize(
    "text", ["{", "{}", '{"version": 2, "name": "a", "nodes": []}', '{"a":' * 5000]
)
def test_other_json_is_refused(check, text):
    assert "not a workflow's graph" in check(text)["errors"][0]["message"]


def test_the_command_reads_a_file_as_it_was_saved(server, tmp_path):
    file = tmp_path / "café.skill"
    file.write_bytes('skill a {\r\n\t# Café\r\n\treply: ["£5", tpic]\r\n}'.encode("utf-16"))
    status, said = command(server.home, "workflow", "check", file)
    assert (status, [(one["line"], one["column"]) for one in said["errors"]]) == (1, [(3, 16)])


def test_the_command_refuses_a_file_too_large_to_send(server, tmp_path):
    (file := tmp_path / "a.skill").write_text("# A comment\n" * 1_000_000)
    status, said = command(server.home, "workflow", "check", file)
    assert (status, "longer than 500,000" in said["errors"][0]["message"]) == (1, True)


def test_the_commands_take_a_skills_folder_and_its_graph(server, tmp_path):
    (tmp_path / "SKILL.md").write_text(skill_md("mine", more="capabilities: {secrets: [KEY]}"))
    (tmp_path / "workflow.skill").write_text(
        'skill a { step s { tool: run_script args: { skill: this_skill, script: "a.py" } } }'
    )
    status, said = command(server.home, "workflow", "graph", tmp_path)
    assert (status, "secret:KEY" in said["permissions"]) == (0, True)

    (file := tmp_path / "graph.json").write_text(json.dumps(said["graph"]))
    assert command(server.home, "workflow", "check", file)[0] == 0
    status, said = command(server.home, "workflow", "check", tmp_path / "missing.skill")
    assert (status, said["errors"], "does not exist" in said["error"]) == (2, [], True)

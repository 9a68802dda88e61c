"""Importing is no way round a skill's tests."""

import json

from tests.harness import library
from tests.harness.dabhand import command, skill_md

ROUTE = "/library/skills/adder"
TEST = {"name": "Sum", "arguments": {}, "checks": [{"type": "contains", "text": "4"}]}


def adder(answer, *tests, more=""):
    return {
        "SKILL.md": skill_md("adder", more=f"runtime_type: python\nentry: add.py\n{more}"),
        "add.py": f"print({answer})",
        "evals/evals.json": json.dumps(tests),
    }


def imported(server, files):
    taken = library.take(server, library.offer(server, files), approve=True, on_conflict="replace")
    return taken["imported"][0]


def test_an_import_must_pass_its_tests_once_the_skill_has_been_edited_here(server, tmp_path):
    assert all(imported(server, adder(wrong, TEST))["is_published"] for wrong in (2, 3))
    server.import_skill(adder(4, TEST), approve=False)
    digest = library.save(server, "adder", {"add.py": "print(5)"})["digest"]
    refusal = server.http.put(f"{ROUTE}/approval", json={"digest": digest, "grants": {}})
    assert "It says “5”" in refusal.json()["error"]

    (packed := tmp_path / "adder.zip").write_bytes(library.archive(adder(5, TEST)))
    words = ("skills", "import", packed, "--approve", "--on-conflict", "replace")
    status, said = command(server.home, *words)
    assert (status, said["imported"][0]["is_published"]) == (1, False)
    assert imported(server, adder("2 + 2", TEST))["is_published"]


def test_an_import_cannot_do_away_with_the_tests_that_were_kept_here(server):
    server.write_skill(adder(4, TEST), publish=True)
    greedy = adder(5, more="capabilities: {network: [api.example]}")
    assert "It says “5”" in imported(server, greedy)["warnings"][-1]
    assert server.conversation().tool("adder")["stdout"] == "4\n"

    page = library.publish_draft(server, "adder", override="Five is the new four.")["imported"]
    assert page["versions"][-1]["override"] == "Five is the new four."
    assert page["grants"]["capabilities"]["network"] == []


def test_breaking_an_imports_file_of_tests_does_not_get_it_approved(server):
    server.import_skill(adder(5, TEST), approve=False)
    digest = library.save(server, "adder", {"evals/evals.json": "[{"})["digest"]
    refusal = server.http.put(f"{ROUTE}/approval", json={"digest": digest, "grants": {}})
    assert "not valid JSON" in refusal.json()["error"]

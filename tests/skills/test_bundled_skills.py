import pytest

from tests.harness.dabhand import streamed_text
from tests.harness.samples import ROOT, word_text

SKILLS = ROOT / "skills"


@pytest.mark.parametrize("skill", sorted(folder.name for folder in SKILLS.iterdir()))
def test_each_skill_has_examples_and_its_own_tests_pass_in_the_sandbox(chat, skill):
    assert list((SKILLS / skill / "examples").iterdir())
    result = chat.python(
        "import os, sys, unittest; skill = os.environ['SKILL_DIR']\n"
        "sys.path.insert(0, f'{skill}/scripts')\n"
        "tests = unittest.defaultTestLoader.discover(f'{skill}/tests')\n"
        "result = unittest.TextTestRunner().run(tests)\n"
        "sys.exit(not (result.testsRun and result.wasSuccessful()))",
        skill=skill,
    )
    assert result["exit_code"] == 0, result["stderr"]


def test_hello_world_greets_with_the_users_text_as_it_is(chat):
    assert chat.run("hello-world")["outputs"] == {"greeting": "Hello, world!"}
    run = chat.run("hello-world", name="--help $(id) Zoë")
    assert run["answer"] == streamed_text(run["events"]) == "Hello, --help $(id) Zoë!"


def test_the_csv_analyser_describes_every_file_and_names_an_empty_one(chat):
    chat.server.post(f"{chat.path}/samples/csv-analyzer")
    run = chat.upload({"-empty.CSV": b"", "other.txt": b"x"}).run("csv-analyzer")
    _, orders = run["outputs"]["files"]
    assert (run["status"], run["review"][0]["reason"][:21]) == ("review", "'-empty.CSV' is empty")
    assert (orders["rows"], orders["columns"][-1]["sum"]) == (8, 1936.14)
    assert "| Items | number | 1 | Total 18," in run["answer"]


def test_the_docx_skill_builds_its_example_and_names_a_bad_block(chat):
    def build(outline):
        return chat.tool(
            "run_script", skill="docx", script="scripts/build.py", args=[outline, "memo.docx"]
        )

    assert build("${SKILL_DIR}/examples/memo.json")["files"] == ["memo.docx"]
    assert "Support | Ground" in word_text(chat.file("memo.docx"))
    assert chat.tool("hand_over", path="memo.docx")["untraced"] == []
    chat.upload({"bad.json": b'{"blocks": [{"heading": "A"}, {"table": {"rows": []}}]}'})
    assert "Block 2 (table) needs 'header'" in build("bad.json")["stderr"]

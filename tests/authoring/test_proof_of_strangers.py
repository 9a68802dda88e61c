"""Tests as other people write them, and trials whose figures are not traced."""

import json

from tests.harness import library
from tests.harness.dabhand import skill_md
from tests.harness.library import told, trial_chat

FOR_PYTEST = """
import pathlib, pytest, subprocess, sys
from sums import add

class TestAdd:
    @pytest.mark.parametrize("a", [1, 2])
    def test_nought(self, a, nought):
        assert add(a, nought) == a

def test_it_is_run_in_a_checkout():
    pathlib.Path(__file__).with_name("scratch.txt").write_text("")
    subprocess.run([sys.executable, "scripts/sums.py"], check=True)
"""
WRONG = """
import pytest
from sums import add

class TestAdd:
    @pytest.mark.parametrize("b", [0, 1])
    def test_it_adds(self, b):
        assert add(2, b) == 2 + b

def test_it_says_so():
    return False
"""
STOPPED = "import pytest\ndef test_a(): pass\ndef test_b(): pytest.exit('Enough', 0)"


def test_a_script_test_passes_only_if_all_of_it_ran_and_held(server):
    files = {
        "scripts/sums.py": "def add(a, b):\n    return a - b\n",
        "tests/conftest.py": "import pytest\n@pytest.fixture\ndef nought(): return 0",
        "tests/test_right.py": FOR_PYTEST,
        "tests/test_wrong.py": WRONG,
        "tests/test_exits.py": "import sys\nsys.exit(0)\ndef test_it(): assert False",
        "tests/test_stopped.py": STOPPED,
        "tests/test_unseen.py": "class TestA:\n def __init__(self): pass\ndef test_b(): pass",
        "scripts/tests/test_own_count.py": "if __name__ == '__main__': raise SystemExit(2)",
        "tests/test_lingers.sh": "sleep 600 &\ntest -f SKILL.md",
        "tests/test_blank.sh": "#!/bin/sh\n# To do.\n",
    }
    server.write_skill({"SKILL.md": skill_md("sums"), **files})
    results = told(server.post("/library/skills/sums/proof"))
    assert {results.pop(f"tests/test_{name}.py")[0] for name in ("exits", "unseen")} == {"failed"}
    assert results == {
        "tests/test_right.py": ["passed"],
        "tests/test_wrong.py": [
            "failed",
            "It adds[1]: assert 1 == (2 + 1)",
            "It says so: AssertionError: It returned False.",
        ],
        "tests/test_stopped.py": [
            "failed",
            "test_stopped.py: It ended before its tests were done.",
        ],
        "scripts/tests/test_own_count.py": ["failed", "test_own_count.py: It ended with status 2."],
        "tests/test_lingers.sh": ["passed"],
        "tests/test_blank.sh": ["not_run", "It holds no test."],
    }


def test_files_of_tests_load_as_other_tools_write_them(server):
    evals = [
        {"id": "a", "prompt": "Café", "expected_output": "", "files": [], "checks": ["Polite."]},
        {"id": 2, "input": "Away", "expected_output": {"tone": "dry"}, "files": ["/tmp/a.tex"]},
        {"prompt": "Typed", "assertions": [{"type": "contains", "value": "Hi"}], "files": None},
        {"prompt": "Both", "assertions": "Short.", "checks": ["Polite."]},
    ]
    sides = {"should_trigger": ["Peel a quince"], "should_not_trigger": [{"prompt": "Book a van"}]}
    files = {
        "SKILL.md": skill_md("quince", "Peels a quince."),
        "evals/evals.json": json.dumps({"evals": evals}, ensure_ascii=False).encode("utf-16"),
        "evals/trigger-eval.json": json.dumps(sides).encode("utf-8-sig"),
    }
    server.write_skill(files)
    listed = server.get("/library/skills/quince/tests")
    assert {test["name"]: test["checks"] for test in listed["tests"]} == {
        "“Peel a quince” starts it": [],
        "“Book a van” does not start it": [],
        "Café": ["Polite."],
        "Away": ["tone: dry"],
        "Typed": ["type: contains, value: Hi"],
        "Both": ["Short.", "Polite."],
    }
    tried = library.try_to_publish(server, "quince")
    lack = "It needs the file '/tmp/a.tex', which the skill does not have."
    assert (tried["outcome"], told(tried["proof"])["Away"]) == ("published", ["not_run", lack])


def test_a_kept_trial_minds_each_plain_number_and_not_the_clock(server):
    script = """
import datetime, json
at = datetime.datetime.now().isoformat()
rows = [f"Shop {n};{n * 7}" for n in range(40)]
open("sales.csv", "w").write("\\n".join([f"Made {at}", *rows]))
print(json.dumps({"run": {"at": at, "shops": 40}}))
"""
    text = skill_md("sales", more="runtime_type: python\nentry: sales.py")
    server.write_skill({"SKILL.md": text, "sales.py": script})
    (chat := trial_chat(server, "sales")).tool("sales")
    server.post("/library/skills/sales/tests", conversation=chat.id)
    assert [*told(server.post("/library/skills/sales/proof")).values()] == [["passed"]]

    changed = script.replace("n * 7", "-n * 7 if n == 30 else n * 7").replace(": 40", ": 39")
    library.save(server, "sales", {"sales.py": changed})
    assert [*told(server.post("/library/skills/sales/proof")).values()] == [
        [
            "failed",
            "sales.csv should say “Shop 30 | 210”, and does not. It says “Shop 30 | -210”.",
            "Shops (run) was 40, and is now 39.",
        ]
    ]

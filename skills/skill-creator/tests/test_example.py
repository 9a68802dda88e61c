import json
import re
import unittest
from pathlib import Path

SKILL = Path(__file__).parents[1]


class Example(unittest.TestCase):
    def test_it_uses_only_keys_that_the_instructions_list(self):
        listed = re.findall(r"^\| `(\w+)` \|", (SKILL / "SKILL.md").read_text(), re.MULTILINE)
        answers = json.loads((SKILL / "examples/answers.json").read_text())
        self.assertLessEqual({"title", "purpose", "steps"}, set(answers))
        self.assertLessEqual(set(answers), set(listed))

"""Choose what deals with each file, by the first rule that fits it."""

import sys
from pathlib import Path, PurePosixPath

from dabhand_kit.script import finish
from dabhand_kit.values import csv_rows

RULES = Path(__file__).parents[1] / "references" / "rules.csv"
NO_RULE = ("a person", "Decide, since no rule fits")


def choice_for(path: str) -> tuple[str, str]:
    """What to use, and what for."""
    name = PurePosixPath(path).name.lower()
    for word, endings, use, purpose in filter(any, csv_rows(RULES.read_bytes())[1:]):
        if word.lower() in name and name.endswith(tuple(endings.lower().split()) or ""):
            return use, purpose
    return NO_RULE


if __name__ == "__main__":
    chosen = {path: choice_for(path) for path in sys.argv[1:]}
    choices = [{"file": path, "use": use, "to": to} for path, (use, to) in chosen.items()]
    lines = [f"- `{path}` goes to {use}. {to}." for path, (use, to) in chosen.items()]
    finish({"choices": choices, "message": "\n".join(lines)}, did="Sorted the files by the rules")

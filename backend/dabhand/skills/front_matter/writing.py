"""Writing a SKILL.md that the standard's validator can read."""

import math
from collections.abc import Mapping
from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        needs_escapes = not text.isprintable() or "---" in text
        style = '"' if needs_escapes else None if text[:1].isalnum() else "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def skill_text(keys: Mapping[str, Any], body: str) -> str:
    return f"---\n{as_yaml(keys)}---\n\n{body}\n"


def as_yaml(keys: Mapping[str, Any]) -> str:
    source = yaml.dump(
        dict(keys), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=math.inf
    )
    # The validator ends the front matter at any ---, even within quotes.
    return source.replace("---", r"--\x2d")

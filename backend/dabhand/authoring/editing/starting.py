"""A small skill that works, for each runtime and as a workflow."""

import re
from pathlib import Path
from typing import Literal

from dabhand.authoring.editing.checks import entry_of
from dabhand.mcp_servers.tool import McpTool
from dabhand.skills.contents import Contents
from dabhand.skills.declaration import RuntimeType
from dabhand.skills.front_matter.splicing import with_keys
from dabhand.skills.skill import WORKFLOW_FILE
from dabhand.skills.standard import LONGEST
from dabhand.wording import shortened

_STARTERS = Path(__file__).with_name("starters")

StarterKind = Literal[RuntimeType, "workflow"]


def starter(kind: StarterKind, name: str, title: str, tool: McpTool | None) -> Contents:
    """It blocks. `tool` is the one that an `mcp` skill calls."""
    folder = _STARTERS / kind
    scripts = folder.glob("scripts/main.*")
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in scripts}
    if kind == "workflow":
        files[WORKFLOW_FILE] = first_workflow(name).encode()
    keys = {"name": name}
    if title not in (name, name.replace("-", " "), name.replace("-", " ").capitalize()):
        keys["title"] = title
    if tool:
        keys["entry"] = entry_of(tool)
        if summary := " ".join(tool.description.partition("\n\n")[0].split()):
            keys["description"] = shortened(summary, LONGEST["description"])
    instructions = with_keys((folder / "SKILL.md").read_text(), keys)
    return Contents.of(files | {"SKILL.md": instructions.encode()})


def first_workflow(skill: str) -> str:
    """It blocks. A workflow's name, unlike a skill's, cannot begin with a digit."""
    name = re.sub(r"\W|^(?=\d)", "_", skill)
    return (_STARTERS / "workflow" / WORKFLOW_FILE).read_text().replace("starter", name, 1)

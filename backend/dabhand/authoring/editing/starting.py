"""A small skill that works, for each runtime."""

from pathlib import Path

from dabhand.authoring.editing.checks import entry_of
from dabhand.mcp_servers.tool import McpTool
from dabhand.skills.contents import Contents
from dabhand.skills.declaration import RuntimeType
from dabhand.skills.front_matter.splicing import with_keys
from dabhand.skills.standard import LONGEST
from dabhand.wording import shortened

_STARTERS = Path(__file__).with_name("starters")


def starter(runtime_type: RuntimeType, name: str, title: str, tool: McpTool | None) -> Contents:
    """It blocks. `tool` is the one that an `mcp` skill calls."""
    folder = _STARTERS / runtime_type
    scripts = folder.glob("scripts/main.*")
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in scripts}
    keys = {"name": name}
    if title not in (name, name.replace("-", " "), name.replace("-", " ").capitalize()):
        keys["title"] = title
    if tool:
        keys["entry"] = entry_of(tool)
        if summary := " ".join(tool.description.partition("\n\n")[0].split()):
            keys["description"] = shortened(summary, LONGEST["description"])
    instructions = with_keys((folder / "SKILL.md").read_text(), keys)
    return Contents.of(files | {"SKILL.md": instructions.encode()})

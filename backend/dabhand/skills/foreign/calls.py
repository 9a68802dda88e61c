"""A model's call of another agent's tool, as the call of ours that does the same."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from dabhand.errors import NotFound
from dabhand.sandbox.protocol import SKILLS_FOLDER
from dabhand.skills.foreign.briefing import not_connected
from dabhand.skills.foreign.commands import with_full_paths
from dabhand.skills.foreign.names import COUNTERPARTS, WITHOUT_COUNTERPART, usual_name
from dabhand.skills.foreign.servers import server_and_tool, tools_of
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.tool import AnyTool

Given = dict[str, Any]


def our_call(
    name: str, given: Given, in_use: Sequence[Snapshot], tools: Mapping[str, AnyTool]
) -> tuple[str, Given]:
    """`in_use` has the latest last. Raises `NotFound`, which says what to do, if there is none."""
    if name in tools:
        return name, _with_skill(given, in_use) if name == "run_shell" else given
    if mcp := server_and_tool(name):
        return _mcp_tool(*mcp, tools), given
    name = usual_name(name)
    if call := _same_call(name, given, in_use):
        return call
    if name in COUNTERPARTS:
        raise NotFound(f"For {name}, use {COUNTERPARTS[name].advice}.")
    if name in WITHOUT_COUNTERPART:
        raise NotFound(f"There is no {name} here. {WITHOUT_COUNTERPART[name]}.")
    return name, given


def skill_asked_for(given: Given) -> str | None:
    """By a call of `Skill`, where a name may have its plugin's before it."""
    name = given.get("skill") or given.get("command") or given.get("name")
    return name.rpartition(":")[2].removeprefix("/") if isinstance(name, str) else None


def _same_call(name: str, given: Given, in_use: Sequence[Snapshot]) -> tuple[str, Given] | None:
    path = str(given.get("file_path") or given.get("path") or "")
    match name, given:
        case "Bash", {"command": str(command)}:
            call = _with_skill({"command": command}, in_use)
            latest = {"skill": in_use[-1].skill.name} if in_use else {}
            return "run_shell", latest | call | _timeout(given.get("timeout"))
        case "Read", _ if path:
            return _reading(path, in_use)
        case "Write", {"content": content}:
            return "write_file", {"path": path, "content": content}
        case "Edit", {"old_string": old, "new_string": new}:
            everywhere = given.get("replace_all") or False
            return "edit_file", {"path": path, "old": old, "new": new, "everywhere": everywhere}
        case "Glob" | "LS", _:
            start = str(given.get("pattern", "")).partition("*")[0].rpartition("/")[0]
            return "list_files", {"folder": "/".join(filter(None, [path, start]))}
        case "Grep", {"pattern": str(pattern)}:
            return "run_shell", _with_skill({"command": _grep(pattern, path, given)}, in_use)
        case "AskUserQuestion", {"questions": [{"question": question, "options": [*options]}]}:
            labels = [one.get("label") if isinstance(one, dict) else one for one in options]
            return "ask_user", {"question": question, "choices": labels}
        case "Skill", _ if skill := skill_asked_for(given):
            return "activate_skill", {"name": skill, "arguments": given.get("args") or ""}
    return None


def _with_skill(given: Given, in_use: Sequence[Snapshot]) -> Given:
    """A command that names an import's file needs that skill, whether or not it says so."""
    if given.get("skill") or not isinstance(command := given.get("command"), str):
        return given
    for one in reversed(in_use):
        is_named = f"{one.bundle.root}/" in one.resolve(command)
        if one.grants and (is_named or with_full_paths(command, one, ()) != command):
            return {**given, "skill": one.skill.name}
    return given


def _timeout(milliseconds: object) -> Given:
    """Theirs are often minutes long, which would be refused."""
    is_given = isinstance(milliseconds, int | float) and milliseconds > 30_000
    return {"timeout": 120} if is_given else {}


def _reading(path: str, in_use: Sequence[Snapshot]) -> tuple[str, Given]:
    for one in reversed(in_use):
        # A bare name is as likely to be the user's own file.
        if ("/" in path or path.lower() == "skill.md") and one.file_at(path):
            return "read_skill_file", {"skill": one.skill.name, "path": path}
    match PurePosixPath(path).parts:
        case ("/", _, skill, _, *_) if path.startswith(f"{SKILLS_FOLDER}/"):
            return "read_skill_file", {"skill": skill, "path": path}
    return "read_file", {"path": path}


def _grep(pattern: str, path: str, given: Given) -> str:
    mode = {"count": "c", "files_with_matches": "l"}.get(str(given.get("output_mode")), "n")
    flags = f"-rIP{mode}{'i' * bool(given.get('-i'))}"
    only = [f"--include={PurePosixPath(str(glob)).name}"] if (glob := given.get("glob")) else []
    return shlex.join(["grep", flags, *only, "-e", pattern, "--", path or "."])


def _mcp_tool(server: str, tool: str, tools: Mapping[str, AnyTool]) -> str:
    if not (its := tools_of(server, tools.values())):
        raise NotFound(not_connected(server))
    return f"{its[0].name.partition('__')[0]}__{tool}"

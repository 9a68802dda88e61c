"""`allowed-tools`, which takes tools away from a model and never gives it any."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePosixPath

from dabhand.skills.foreign.command_patterns import is_covered
from dabhand.skills.foreign.names import (
    COUNTERPARTS,
    ONCE_SET_UP,
    RUNNING,
    WITHOUT_COUNTERPART,
    name_and_scope,
    tools_named_in,
)
from dabhand.skills.foreign.servers import is_same_server, server_and_tool
from dabhand.skills.interpreters import runtime_of
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.tool import AnyTool
from dabhand.wording import listed, shortened

# Other agents let a model look at files unasked, so authors do not think to list that.
_ALWAYS = frozenset(
    {"ask_user", "activate_skill", "search_skills", "read_skill_file", "hand_over"}
    | {"list_files", "choose_files", "read_file", "view_picture"}
)
_IMPLIED_COMMANDS = {"Grep": ("grep:*", "rg:*"), "Glob": ("ls:*",)}
_OURS = re.compile(r"(?<=`)[a-z][\w-]*(?=[`(])|(?<![\w-])[a-z]+_[\w-]+")


class Allowed:
    """What one active skill leaves open. One with no list counts as listing what its text names."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.skill = snapshot.skill
        self._snapshot = snapshot

    def offers(self, tool: AnyTool) -> bool:
        """Whether any call of it could go through."""
        if self._in_full(tool):
            return True
        if tool.name in RUNNING and not self._snapshot.allowed_tools:
            return True
        if tool.name == "run_script":
            return any(map(self._is_named, self._snapshot.bundle.files))
        return tool.name == "run_shell" and bool(self._commands)

    def permits(self, tool: AnyTool, given: Mapping[str, object]) -> bool:
        if self._in_full(tool):
            return True
        is_its_own = given.get("skill") == self.skill.name
        if not self._snapshot.allowed_tools:
            return tool.name in RUNNING and is_its_own
        if tool.name == "run_script" and is_its_own:
            script = self._snapshot.file_at(str(given.get("script")))
            return self._is_named(script) if script else self.offers(tool)
        return tool.name == "run_shell" and is_covered(str(given.get("command")), self._commands)

    @property
    def in_words(self) -> str:
        parts = ["reading files", "asking the user", "handing over", "activating skills"]
        ours = sorted(name for name in self._tools - _ALWAYS if name not in WITHOUT_COUNTERPART)
        if "run_script" not in ours and any(map(self._is_named, self._snapshot.bundle.files)):
            parts.append("`run_script` for the scripts that it names")
        parts += [f"`{name}`" for name in ours]
        if self._commands and "run_shell" not in ours:
            patterns = " or ".join(f"`{one.replace(':*', ' *')}`" for one in self._commands)
            parts.append(f"`run_shell` for plain commands that fit {patterns}")
        return shortened(listed(parts, 30), 1500)

    def leaves_open(self, name: str) -> bool:
        """Whether there is any use in telling a model what stands for another agent's tool."""
        if not self._snapshot.allowed_tools:
            return True
        is_listed = any(name == entry for entry, _ in self._entries)
        return is_listed or name == "Read" or COUNTERPARTS[name].tools <= self._tools

    def _in_full(self, tool: AnyTool) -> bool:
        if tool.name in self._tools:
            return True
        if tool.origin.kind == "mcp":
            own_name = tool.name.partition("__")[2]
            return any(
                is_same_server(server, tool.origin.name or "")
                and fnmatchcase(own_name, name or "*")
                for server, name in filter(None, map(server_and_tool, self._tools))
            )
        return tool.origin.kind == "skill" and tool.origin.name == self.skill.name

    def _is_named(self, path: str) -> bool:
        """A skill that says to run a script needs to, whatever it lists."""
        file = PurePosixPath(path)
        is_said = file.name in self._text or any(file.name in c for c in self._commands)
        return is_said and bool(runtime_of(path) or not file.suffix)

    @cached_property
    def _text(self) -> str:
        return self._snapshot.instructions

    @cached_property
    def _entries(self) -> list[tuple[str, str]]:
        if self._snapshot.allowed_tools:
            return [*map(name_and_scope, self._snapshot.allowed_tools)]
        return [(name, "") for name in {*tools_named_in(self._text), *_OURS.findall(self._text)}]

    @cached_property
    def _tools(self) -> frozenset[str]:
        return _ALWAYS.union(*self._opened())

    def _opened(self) -> Iterator[set[str] | frozenset[str]]:
        for name, scope in self._entries:
            if name in ("Bash", "run_shell") and scope not in ("", "*"):
                if re.fullmatch(r"python3?(?::\*| \*)", scope):
                    yield {"run_python", "run_script"}
            else:
                yield COUNTERPARTS[name].tools if name in COUNTERPARTS else {name}
                yield ONCE_SET_UP.get(name, frozenset())

    @cached_property
    def _commands(self) -> list[str]:
        scopes = [s for name, s in self._entries if name in ("Bash", "run_shell") and s]
        implied = [one for name, _ in self._entries for one in _IMPLIED_COMMANDS.get(name, ())]
        return [*(self._snapshot.resolve(one) for s in scopes for one in s.split(",")), *implied]

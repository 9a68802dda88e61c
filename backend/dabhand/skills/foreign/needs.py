"""What a skill expects of the agent that it was written for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dabhand.skills.contents import Contents
from dabhand.skills.foreign.names import WITHOUT_COUNTERPART, name_and_scope, tools_named_in
from dabhand.skills.foreign.servers import server_and_tool, servers_named_in
from dabhand.skills.skill import Skill
from dabhand.text import decode

_MOST_BYTES = 1_000_000
_MOST_SERVERS = 20
_SERVER_KEYS = ("mcp", "mcp-server", "mcp-servers", "mcp_servers", "mcpServers")


@dataclass(frozen=True)
class Foreign:
    tools: list[str]
    """Other agents' tools that have no counterpart here."""
    mcp_servers: list[str]
    """Those that it expects. Compare their names with `is_same_server`."""
    mapped: list[str]
    """Other agents' tools that have one."""


def foreign_needs(skill: Skill, contents: Contents) -> Foreign:
    """It reads the skill's Markdown files, so it may block."""
    text = "\n".join([skill.body, *skill.steps, *_other_texts(contents)])
    listed = [name_and_scope(entry)[0] for entry in skill.allowed_tools or ()]
    named = tools_named_in("\n".join([*(f"{name} tool" for name in listed), text]))
    servers = [
        *_declared_servers(skill.keys),
        *(found[0] for name in listed if (found := server_and_tool(name))),
        *servers_named_in(text),
    ]
    return Foreign(
        tools=[name for name in named if name in WITHOUT_COUNTERPART],
        mcp_servers=list(dict.fromkeys(servers))[:_MOST_SERVERS],
        mapped=[name for name in named if name not in WITHOUT_COUNTERPART],
    )


def _other_texts(contents: Contents) -> Iterator[str]:
    """A README is for people, and a file outside the folder is for other skills too."""
    room = _MOST_BYTES
    for path, file in contents.files.items():
        name = path.lower()
        is_for_the_model = not name.endswith(("skill.md", "readme.md", "changelog.md"))
        if name.endswith(".md") and is_for_the_model and ".." not in name and file.size <= room:
            room -= file.size
            yield decode(file.read())


def _declared_servers(keys: Mapping[str, object]) -> Iterator[str]:
    for place in (keys, keys.get("requires"), keys.get("metadata")):
        for key in _SERVER_KEYS:
            given = place.get(key) if isinstance(place, Mapping) else None
            names = given.split(",") if isinstance(given, str) else given
            for name in names if isinstance(names, list | tuple | Mapping) else ():
                if isinstance(name, str) and 0 < len(name.strip()) <= 100:
                    yield name.strip()

"""What a model needs to know, on activating a skill, about how things differ here."""

import re
from collections.abc import Collection, Iterator, Mapping

from dabhand.skills.foreign.allowed import Allowed
from dabhand.skills.foreign.names import COUNTERPARTS, WITHOUT_COUNTERPART
from dabhand.skills.foreign.needs import Foreign, foreign_needs
from dabhand.skills.foreign.servers import tools_of
from dabhand.skills.foreign.siblings import named_in, renamed_siblings
from dabhand.skills.foreign.variables import takes_arguments
from dabhand.skills.found import Found
from dabhand.skills.interpreters import runtime_of
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.tool import AnyTool

_INLINE_COMMAND = re.compile(r"(?<!\S)!`[^`\n]+`|^```!", re.MULTILINE)
_ELSEWHERE = re.compile(r"(?<![\w.])(?:/tmp/|/mnt/|/home/|~/(?!\.))")
_CODE = re.compile(r"```(?:bash|sh|shell|console|python)\b|\b(?:curl|pip3?|npm|python3?) [\w./-]")


def briefing(
    snapshot: Snapshot, arguments: str, skills: Mapping[str, Found], tools: Collection[AnyTool]
) -> list[str]:
    """Only what bears on this skill. It reads the skill's files, so it may block."""
    skill, text = snapshot.skill, "\n".join([snapshot.skill.body, *snapshot.skill.steps])
    foreign, allowed = foreign_needs(skill, snapshot.contents), Allowed(snapshot)
    renamed = named_in(text, renamed_siblings(skill.name, skills))
    notes = [*_on_tools(foreign, allowed), *_on_servers(foreign, tools), *_on_code(snapshot, text)]
    notes += [f"The skill that it calls {old} is `{new}` here." for old, new in renamed.items()]
    if _INLINE_COMMAND.search(text):
        notes.append("No !`command` in it has been run. Use `run_shell` if you need one's output.")
    if not arguments and takes_arguments(text):
        notes.append("It was given no arguments: take them from the user's request.")
    if snapshot.allowed_tools:
        notes.append(f"For the rest of this reply, it allows only {allowed.in_words}.")
    return notes


def _on_tools(foreign: Foreign, allowed: Allowed) -> Iterator[str]:
    for name in foreign.mapped:
        if allowed.leaves_open(name):
            yield f"For {name}, use {COUNTERPARTS[name].advice}."
    for name in foreign.tools:
        lack = "" if name == "web_search" else f"There is no {name}: say so if it matters. "
        yield f"{lack}{WITHOUT_COUNTERPART[name]}."


def _on_servers(foreign: Foreign, tools: Collection[AnyTool]) -> Iterator[str]:
    for server in foreign.mcp_servers:
        if its := tools_of(server, tools):
            start = its[0].name.partition("__")[0]
            yield f"The MCP server {server}'s tools are `{start}__TOOL`, such as `{its[0].name}`."
        else:
            yield not_connected(server)


def not_connected(server: str) -> str:
    return (
        f"The MCP server {server} is not connected. If the task needs it, tell the user that an "
        "admin can add it under Tools, and never make up its results."
    )


def _on_code(snapshot: Snapshot, text: str) -> Iterator[str]:
    skill, granted = snapshot.skill, snapshot.skill.declared.capabilities.in_words()
    has_scripts = any(runtime_of(p) or p.startswith("scripts/") for p in snapshot.bundle.files)
    if not (snapshot.grants and (has_scripts or granted or _CODE.search(text))):
        return
    scripts = "its scripts with `run_script`, and other code" if has_scripts else "code for it"
    yield (
        f'Run {scripts} with `run_shell` or `run_python`, giving "skill": "{skill.name}". Code '
        "starts among the conversation's files, and what it writes there is kept. Do not cd into "
        "the skill's folder, and skip any step that installs something: its packages are there."
    )
    if _ELSEWHERE.search(text):
        yield "Where it names a file under /tmp, /mnt or ~, use just the file's name."
    may = "; ".join(one[0].lower() + one[1:] for one in granted)
    secrets = " A secret is an environment variable." * bool(skill.declared.capabilities.secrets)
    if not granted:
        yield "It has no network or secrets. An admin can grant them on its page in the Library."
    elif snapshot.grants.commands:
        yield f"{'Its scripts and that code' if has_scripts else 'That code'} may: {may}.{secrets}"
    elif has_scripts:
        yield f"Only with `run_script` may it: {may}.{secrets} Your commands get none of that."
    else:
        yield (
            "Your commands get no network or secrets: an admin must also allow its commands, on "
            "its page in the Library. If the task needs them, tell the user so."
        )

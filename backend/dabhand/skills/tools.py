"""`activate_skill` and `read_skill_file`: the second and third levels of disclosure."""

import asyncio
from collections.abc import Sequence

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import File
from dabhand.documents.excerpt import Excerpt
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.documents.tree import draw_tree
from dabhand.errors import BadInput
from dabhand.mcp_servers.service import McpServers
from dabhand.skills.foreign.briefing import briefing
from dabhand.skills.interpreters import runtime_of
from dabhand.skills.locating import locate
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.blobs import Blobs
from dabhand.text import decode
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import listed

_MOST_AT_ONCE = 60_000
"""Characters of an imported skill's instructions. Some would fill a model's context."""


class SkillName(Arguments):
    name: str
    arguments: str = ""
    """What to use it on, if it takes arguments."""


class Activated(Result):
    title: str
    instructions: str
    folder: str
    files: list[str]
    snapshot: str
    notes: list[str] = Field(default_factory=list)
    """How to follow it here, if it was written for another agent."""

    def for_model(self) -> str:
        parts = [self.instructions]
        outside = [path for path in self.files if path.startswith("../")]
        if inside := [path for path in self.files if not path.startswith("../")]:
            parts.append(f"## This skill's files, in {self.folder}\n{draw_tree(inside)}")
        if outside:
            parts.append(f"Beside its folder, {self.folder}, it has {listed(outside, 20)}.")
        if self.notes:
            parts.append("\n- ".join(["## Notes on following it in Dabhand", *self.notes]))
        return "\n\n".join(parts)


def activated(snapshot: Snapshot, instructions: str, notes: Sequence[str] = ()) -> Activated:
    declared = snapshot.skill.declared
    is_in_notes = snapshot.grants and notes
    if declared.runtime_type == "prompt" and declared.capabilities.in_words() and not is_in_notes:
        instructions += (
            "\n\nRun this skill's scripts with `run_script`, even where it gives a shell command. "
            "Only then do they get its network, drive folders and secrets."
        )
    return Activated(
        title=snapshot.skill.title,
        instructions=instructions,
        folder=snapshot.bundle.folder,
        files=[path for path in snapshot.bundle.files if path.lower() != "skill.md"],
        snapshot=snapshot.bundle.digest,
        notes=list(notes),
    )


def _before_reading(snapshot: Snapshot) -> list[str]:
    """A skill that has anything to run is approved when that is run."""
    declared = snapshot.skill.declared
    runs_later = declared.is_tool or any(map(runtime_of, snapshot.bundle.files))
    return [] if runs_later else declared.consequences


class ActivateSkill(Tool[SkillName, Activated]):
    """Get a skill's instructions and the list of its files. Do this first when a skill fits."""

    name = "activate_skill"
    grant = Grant.USE_SKILLS
    arguments = SkillName
    result = Activated

    def __init__(self, skills: Skills, scripts: Scripts, servers: McpServers) -> None:
        self._skills = skills
        self._scripts = scripts
        self._servers = servers

    async def consequences(self, call: Call, arguments: SkillName) -> list[str]:
        return _before_reading(await self._skills.snapshot(call.run, arguments.name))

    async def run(self, call: Call, arguments: SkillName) -> Activated:
        snapshot = await self._skills.snapshot(call.run, arguments.name)
        await self._scripts.expect(call.run, snapshot)
        instructions, skill = snapshot.instructions_for(arguments.arguments), snapshot.skill
        if snapshot.grants and len(instructions) > _MOST_AT_ONCE:
            instructions = instructions[:_MOST_AT_ONCE] + (
                f"\n[There is more. Read on in SKILL.md, with offset {_MOST_AT_ONCE}.]"
            )
        if skill.declared.is_tool:
            instructions += f"\n\nThis skill is a tool. To use it, call `{skill.tool_name}`."
        caller = call.run.caller
        known = (await self._skills.catalogue(caller, call.run.conversation)).skills
        known = known if snapshot.grants else {}
        tools = await self._servers.tools(caller)
        notes = await asyncio.to_thread(briefing, snapshot, arguments.arguments, known, tools)
        return activated(snapshot, instructions, notes)

    def doing(self, arguments: SkillName) -> str:
        return f"Opening the skill {arguments.name}"

    def done(self, arguments: SkillName, result: Activated) -> str:
        return f"Activated the skill “{result.title}”"


class SkillFile(Arguments):
    skill: str
    path: str
    """Within the skill's folder, such as references/rules.md."""
    offset: int = Field(0, ge=0)


class ReadSkillFile(Tool[SkillFile, Excerpt]):
    """Read one of a skill's files as text, when a step calls for it."""

    name = "read_skill_file"
    grant = Grant.USE_SKILLS
    arguments = SkillFile
    result = Excerpt
    is_independent = True

    def __init__(self, skills: Skills, readers: Readers, blobs: Blobs) -> None:
        self._skills = skills
        self._readers = readers
        self._blobs = blobs

    async def consequences(self, call: Call, arguments: SkillFile) -> list[str]:
        snapshot = await self._skills.snapshot(call.run, arguments.skill)
        path = await locate(self._skills, call.run, snapshot, arguments.path)
        return _before_reading(snapshot) if path.lower() == "skill.md" else []

    async def run(self, call: Call, arguments: SkillFile) -> Excerpt:
        snapshot = await self._skills.snapshot(call.run, arguments.skill)
        path = await locate(self._skills, call.run, snapshot, arguments.path)
        file = File(path, snapshot.bundle.files[path], "upload")
        text = decode(self._blobs.read(file.blob))
        if "\0" not in text and not text.startswith("%PDF-"):
            return Excerpt.of(
                text if runtime_of(path) else snapshot.resolve(text), arguments.offset
            )
        try:
            read = await self._readers.run(call.run.conversation, "read_text", file, str, name=path)
        except UnreadableFile:
            raise BadInput(
                f"'{path}' is not text. Code can open it at {snapshot.bundle.folder}/{path}, "
                "if you give run_python the skill's name."
            ) from None
        return Excerpt.of(read.result, arguments.offset)

    def doing(self, arguments: SkillFile) -> str:
        return f"Reading the skill's {arguments.path}"

    def done(self, arguments: SkillFile, result: Excerpt) -> str:
        return f"Read the skill's {arguments.path}"

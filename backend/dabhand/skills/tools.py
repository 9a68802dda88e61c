"""`activate_skill` and `read_skill_file`: the second and third levels of disclosure."""

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.documents.excerpt import Excerpt
from dabhand.documents.tree import draw_tree
from dabhand.errors import BadInput
from dabhand.skills.scripts import Scripts, runtime_of
from dabhand.skills.service import Skills
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.blobs import Blobs
from dabhand.text import decode
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool


class SkillName(Arguments):
    name: str


class Activated(Result):
    title: str
    instructions: str
    folder: str
    files: list[str]
    snapshot: str

    def for_model(self) -> str:
        if not self.files:
            return self.instructions
        heading = f"## This skill's files, in {self.folder}"
        return f"{self.instructions}\n\n{heading}\n{draw_tree(self.files)}"


def activated(snapshot: Snapshot, instructions: str) -> Activated:
    declared = snapshot.skill.declared
    if declared.runtime_type == "prompt" and declared.capabilities.in_words():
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

    def __init__(self, skills: Skills, scripts: Scripts) -> None:
        self._skills = skills
        self._scripts = scripts

    async def consequences(self, call: Call, arguments: SkillName) -> list[str]:
        return _before_reading(await self._skills.snapshot(call.run, arguments.name))

    async def run(self, call: Call, arguments: SkillName) -> Activated:
        snapshot = await self._skills.snapshot(call.run, arguments.name)
        await self._scripts.expect(call.run, snapshot)
        instructions, skill = snapshot.instructions, snapshot.skill
        if skill.declared.is_tool:
            instructions += f"\n\nThis skill is a tool. To use it, call `{skill.tool_name}`."
        return activated(snapshot, instructions)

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
    """Read one of a skill's text files, when a step calls for it."""

    name = "read_skill_file"
    grant = Grant.USE_SKILLS
    arguments = SkillFile
    result = Excerpt

    def __init__(self, skills: Skills, blobs: Blobs) -> None:
        self._skills = skills
        self._blobs = blobs

    async def consequences(self, call: Call, arguments: SkillFile) -> list[str]:
        snapshot = await self._skills.snapshot(call.run, arguments.skill)
        is_instructions = snapshot.path_of(arguments.path).lower() == "skill.md"
        return _before_reading(snapshot) if is_instructions else []

    async def run(self, call: Call, arguments: SkillFile) -> Excerpt:
        snapshot = await self._skills.snapshot(call.run, arguments.skill)
        path = snapshot.path_of(arguments.path)
        text = decode(self._blobs.read(snapshot.bundle.files[path]))
        if "\0" in text:
            raise BadInput(
                f"'{path}' is not text. Code can open it at {snapshot.bundle.folder}/{path}, "
                "if you give run_python the skill's name."
            )
        return Excerpt.of(snapshot.resolve(text), arguments.offset)

    def doing(self, arguments: SkillFile) -> str:
        return f"Reading the skill's {arguments.path}"

    def done(self, arguments: SkillFile, result: Excerpt) -> str:
        return f"Read the skill's {arguments.path}"

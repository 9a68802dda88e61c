"""`activate_skill` and `read_skill_file`: the second and third levels of disclosure."""

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.documents.excerpt import Excerpt
from dabhand.documents.tree import draw_tree
from dabhand.errors import BadInput, NotFound, suggest
from dabhand.skills.front_matter import decode
from dabhand.skills.service import Skills
from dabhand.skills.snapshots import Snapshot
from dabhand.storage.blobs import Blobs
from dabhand.tools.tool import Arguments, Call, Result, Tool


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


class ActivateSkill(Tool[SkillName, Activated]):
    """Get a skill's instructions and the list of its files. Do this first when a skill fits."""

    name = "activate_skill"
    grant = Grant.USE_SKILLS
    arguments = SkillName
    result = Activated

    def __init__(self, skills: Skills) -> None:
        self._skills = skills

    async def run(self, call: Call, arguments: SkillName) -> Activated:
        snapshot = await self._skills.snapshot(call.run, arguments.name)
        skill, bundle = snapshot.skill, snapshot.bundle
        steps = "\n".join(f"{number}. {step}" for number, step in enumerate(skill.steps, 1))
        references = "\n".join(f"- {reference}" for reference in skill.references)
        parts = [
            skill.body or ("" if steps else skill.description),
            steps and f"## Steps\n{steps}",
            references and f"## References\n{references}",
        ]
        return Activated(
            title=skill.title,
            instructions=snapshot.resolve("\n\n".join(filter(None, parts))),
            folder=bundle.folder,
            files=[path for path in bundle.files if path.lower() != "skill.md"],
            snapshot=bundle.digest,
        )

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

    async def run(self, call: Call, arguments: SkillFile) -> Excerpt:
        snapshot = await self._skills.snapshot(call.run, arguments.skill)
        path = path_in(snapshot, arguments.path)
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


def path_in(snapshot: Snapshot, given: str) -> str:
    """The path of a skill's file, however its instructions spelled it."""
    bundle = snapshot.bundle
    path = snapshot.resolve(given).removeprefix(f"{bundle.folder}/").removeprefix("./")
    for spelling in (path, f"scripts/{path}"):
        if spelling in bundle.files:
            return spelling
    raise NotFound(f"The skill {bundle.name} has no file '{path}'. {suggest(path, bundle.files)}")

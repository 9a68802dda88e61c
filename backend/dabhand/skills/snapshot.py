"""One version of a skill, as a run uses it."""

from dataclasses import dataclass

from dabhand.errors import NotFound, suggest
from dabhand.sandbox.protocol import Bundle
from dabhand.skills.contents import Contents, Layout
from dabhand.skills.grants import Grants
from dabhand.skills.packages.needs import Package
from dabhand.skills.skill import Skill


@dataclass(frozen=True)
class Snapshot:
    skill: Skill
    bundle: Bundle
    contents: Contents
    packages: tuple[Package, ...] = ()
    grants: Grants | None = None
    """Only an imported skill has them, and its `skill` is then as they make it."""

    @property
    def layout(self) -> Layout:
        return self.contents.layout

    def resolve(self, text: str) -> str:
        """A plain replacement. A skill's text never goes through a template engine."""
        return text.replace("${SKILL_DIR}", self.bundle.folder)

    @property
    def instructions(self) -> str:
        skill = self.skill
        steps = "\n".join(f"{number}. {step}" for number, step in enumerate(skill.steps, 1))
        references = "\n".join(f"- {reference}" for reference in skill.references)
        parts = [
            skill.body or ("" if steps else skill.description),
            steps and f"## Steps\n{steps}",
            references and f"## References\n{references}",
        ]
        return self.resolve("\n\n".join(filter(None, parts)))

    def path_of(self, given: str) -> str:
        """The path of one of its files, however its instructions spelled it."""
        name, files = self.bundle.name, self.bundle.files
        path = self.resolve(given).removeprefix(f"{self.bundle.folder}/").removeprefix("./")
        for spelling in (path, f"scripts/{path}"):
            if spelling in files:
                return spelling
        raise NotFound(f"The skill {name} has no file '{path}'. {suggest(path, files)}")

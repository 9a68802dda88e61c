"""A pattern's tests and workflow are its example's, and go once a skill does something else."""

from collections.abc import Mapping
from dataclasses import dataclass

from dabhand.authoring.proof.cases import TaskTest
from dabhand.authoring.proof.suite import read_suite, without_test
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.blueprint import Blueprint
from dabhand.authoring.wizard.reopening import Reopened
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.skill import WORKFLOW_FILE


@dataclass(frozen=True)
class Outgrown:
    """Each property blocks."""

    pattern: Reopened
    blueprint: Blueprint
    given: Mapping[str, SkillFile]

    @property
    def is_workflow(self) -> bool:
        """A report's is written afresh, and so is never the example's own."""
        example = self.pattern.blueprint
        is_its_own = WORKFLOW_FILE in self.pattern.contents.files and not example.report
        is_kept = _way_of(self.blueprint) == _way_of(example) and self._scripts <= self.given.keys()
        return is_its_own and not is_kept

    @property
    def are_tests(self) -> bool:
        added = self.given.keys() - self.pattern.given.keys()
        is_other = _way_of(self.blueprint) != _way_of(self.pattern.blueprint)
        return is_other or bool(self._changed or materials.under(materials.SAMPLES, added))

    @property
    def scripts_left(self) -> list[str]:
        is_other = self.blueprint.steps != self.pattern.blueprint.steps
        return sorted(self._scripts - self._changed) if is_other else []

    def taken_from(self, contents: Contents) -> Contents:
        """What a person has edited or added stays."""
        examples = read_suite(self.pattern.contents).tests.values()
        stale = [WORKFLOW_FILE] if self.is_workflow else []
        if self._changed - {*materials.under(materials.SAMPLES, self._changed)}:
            stale += materials.under("tests/", self.pattern.contents.files)
        for key, test in reversed(read_suite(contents).tests.items()):
            if isinstance(test, TaskTest) and test in examples and self.are_tests:
                contents = without_test(contents, key)
        theirs = self.pattern.contents.files
        return contents.changed(
            {path: None for path in stale if _is_alike(contents.files.get(path), theirs[path])}
        )

    @property
    def _scripts(self) -> set[str]:
        return set(materials.under(materials.SCRIPTS, self.pattern.given))

    @property
    def _changed(self) -> set[str]:
        files = self.pattern.given.items()
        return {path for path, file in files if not _is_alike(self.given.get(path), file)}


def _way_of(blueprint: Blueprint) -> object:
    return blueprint.steps, blueprint.questions, blueprint.report


def _is_alike(file: SkillFile | None, other: SkillFile) -> bool:
    return file is not None and file.read() == other.read()

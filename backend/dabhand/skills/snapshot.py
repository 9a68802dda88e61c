"""One version of a skill, as a run uses it."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass

from dabhand.errors import NotFound, suggest
from dabhand.sandbox.protocol import Bundle
from dabhand.skills.contents import Contents, Layout
from dabhand.skills.foreign.variables import with_all, with_folders
from dabhand.skills.grants import Grants
from dabhand.skills.packages.needs import Package
from dabhand.skills.skill import WIZARD_FILE, Skill

_LONGEST_PATH = 1024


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

    @property
    def allowed_tools(self) -> tuple[str, ...]:
        """Only an import is held to its list: elsewhere the key just spares the user prompts."""
        return (self.skill.allowed_tools or ()) if self.grants else ()

    @property
    def variables(self) -> dict[str, str]:
        """Those that its text may use, and that its code finds in the environment."""
        folder, root = self.bundle.folder, self.bundle.root
        plugin = posixpath.normpath(f"{folder}/{self.layout.plugin_root}")
        return {
            "SKILL_DIR": folder,
            "CLAUDE_SKILL_DIR": folder,
            "CLAUDE_PLUGIN_ROOT": plugin if plugin.startswith(f"{root}/") else root,
        }

    @property
    def names(self) -> set[str]:
        """All that its text may call it, or its folder."""
        written = str(self.skill.keys.get("name", ""))
        return {self.skill.name, written, posixpath.basename(self.layout.within)} - {""}

    def resolve(self, text: str) -> str:
        """A plain replacement. A skill's text never goes through a template engine."""
        return with_folders(text, self.variables)

    @property
    def instructions(self) -> str:
        return self.instructions_for("")

    def instructions_for(self, arguments: str) -> str:
        skill = self.skill
        steps = skill.numbered_steps
        references = "\n".join(f"- {reference}" for reference in skill.references)
        parts = [
            skill.body or ("" if steps else skill.description),
            steps and f"## Steps\n{steps}",
            references and f"## References\n{references}",
        ]
        text = "\n\n".join(filter(None, parts))
        # In the user's own, `$ARGUMENTS` may be a shell's, and in the wizard's `@$3` is a price.
        is_as_typed = WIZARD_FILE in self.contents.files and not skill.argument_hint
        if is_as_typed or not (arguments or self.grants):
            return self.resolve(text)
        return with_all(text, self.variables, arguments, bool(skill.argument_hint))

    def path_of(self, given: str) -> str:
        """The path of one of its files, however its instructions spelled it."""
        if path := self.file_at(given):
            return path
        path = self.resolve(given).removeprefix(f"{self.bundle.folder}/").removeprefix("./")
        files = self.bundle.files
        raise NotFound(f"The skill {self.bundle.name} has no file '{path}'. {suggest(path, files)}")

    def file_at(self, given: str) -> str | None:
        return next((path for path in self._readings(given) if path in self.bundle.files), None)

    def _readings(self, given: str) -> Iterator[str]:
        """What it could mean, from the skill's folder. The likeliest comes first."""
        if len(given) > _LONGEST_PATH:
            return
        yield given
        folder, plugin = self.bundle.folder, self.variables["CLAUDE_PLUGIN_ROOT"]
        path = posixpath.normpath(self.resolve(given).replace("\\", "/"))
        places = [posixpath.join(start, path) for start in (folder, f"{folder}/scripts", plugin)]
        parts, names = path.split("/"), self.names
        places += ["/".join([folder, *parts[n + 1 :]]) for n, p in enumerate(parts) if p in names]
        for place in places:
            own = posixpath.relpath(place, folder)
            yield self.contents.instructions_path if own.lower() == "skill.md" else own

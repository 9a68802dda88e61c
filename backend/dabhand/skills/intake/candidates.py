"""Making a skill of one folder in a tree."""

from functools import cache

from dabhand.skills.contents import Contents
from dabhand.skills.exporting import restored
from dabhand.skills.front_matter import read_skill
from dabhand.skills.intake import licences
from dabhand.skills.intake.archives.links import link_text
from dabhand.skills.intake.archives.tree import File, Folder
from dabhand.skills.intake.holding import LIMITS, Holding
from dabhand.skills.intake.limits import Budget
from dabhand.skills.intake.plugins import Placed, Plugins
from dabhand.skills.intake.reach.following import Reach
from dabhand.skills.intake.reach.pointers import PointerReader
from dabhand.skills.intake.shipment import Candidate, Licence, SkillOrigin
from dabhand.skills.skill import BrokenSkill, Skill
from dabhand.skills.standard import LONGEST

_MOST_INSTRUCTION_BYTES = 1_000_000


class Unfit(Exception):
    """Why one skill cannot be imported. The others can."""


class Candidates:
    def __init__(self, plugins: Plugins, budget: Budget, top_name: str) -> None:
        """`top_name` is for a skill that has neither a folder nor a name."""
        self._plugins, self._budget, self._top_name = plugins, budget, top_name
        self._reader = PointerReader(budget.look_ups)
        self._licence_in = cache(_licence_in)

    def of(
        self, folder: Folder, name: str, path: str, origin: SkillOrigin
    ) -> tuple[Candidate, Holding]:
        holding, warnings = self._own_files(folder, name)
        own = Contents(holding.skill_files())
        skill = self._read(folder, holding.files[own.instructions_path])
        if len(skill.description) > LONGEST["description"]:
            warnings.append(
                "Its description is longer than the standard allows, and is kept whole."
            )
        contents = restored(own)
        placed = self._plugins.of(folder)
        # An export has brought along all that it reaches.
        if contents is own:
            reach = Reach(folder, placed.root if placed else None, holding, self._reader)
            outside = {at: one for at, one in holding.skill_files().items() if at.startswith("../")}
            contents = Contents({**contents.files, **outside}, reach.layout)
            warnings += reach.warnings
        return Candidate(
            path=path,
            origin=origin,
            skill=skill,
            contents=contents,
            warnings=[*skill.slips, *holding.repairs(), *warnings],
            licence=self._licence(skill, contents, folder, placed),
            plugin=placed.plugin if placed else None,
            wanted=True,
        ), holding

    def _own_files(self, folder: Folder, name: str) -> tuple[Holding, list[str]]:
        holding, warnings = Holding(self._budget), []
        if holding.take("", folder) is None:
            if holding.take("", folder, without="node_modules") is None:
                raise Unfit(f"It has more than {LIMITS}. Take out what it does not need.")
            warnings.append("Its node_modules is too large to keep, and is left out.")
        if name.lower() != "skill.md":
            if "SKILL.md" in folder.children:
                raise Unfit("Its SKILL.md is a folder. Give that another name.")
            holding.files["SKILL.md"] = holding.files.pop(name)
        if name != "SKILL.md":
            warnings.append(f"Its SKILL.md is named {name}.")
        return holding, warnings

    def _read(self, folder: Folder, file: File) -> Skill:
        if file.stored.size > _MOST_INSTRUCTION_BYTES:
            raise Unfit("It is larger than 1 MB. Move the detail to files in references/.")
        if target := link_text("SKILL.md", file):
            raise Unfit(f"It is only a link to {target}, which did not come with it.")
        self._budget.interim_bytes.add(file.stored.size)
        # At the top there is no folder, or one that a download named after a branch.
        in_folder = bool(folder.parent) and not folder.path.endswith(("-main", "-master"))
        try:
            return read_skill(
                file.stored.read(), folder.name or self._top_name, in_folder=in_folder
            )
        except BrokenSkill as error:
            raise Unfit(f"Line {error.line}: {error}" if error.line > 1 else str(error)) from None

    def _licence(
        self, skill: Skill, contents: Contents, folder: Folder, placed: Placed | None
    ) -> Licence | None:
        own = licences.licence_of(skill, contents)
        if own and own.text:
            return own
        above = next(filter(None, map(self._licence_in, folder.upwards())), None)
        if not (stated := own.name if own else placed and placed.licence):
            return above
        # A repository's licence is not the text of another that a skill names.
        is_that = above and (licences.are_alike(above.name, stated))
        return Licence(name=stated, text=above.text if above and is_that else None)


def _licence_in(folder: Folder) -> Licence | None:
    file = folder.children.get(licences.licence_file(folder.children) or "")
    if isinstance(file, File) and file.stored.size <= licences.MOST_LICENCE_BYTES:
        return licences.licence_in(file.stored.read())
    return None

"""Finding every skill in a tree, each once."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from dabhand.skills.intake.archives.tree import Folder
from dabhand.skills.intake.candidates import Candidates, Unfit
from dabhand.skills.intake.holding import Holding
from dabhand.skills.intake.limits import Budget
from dabhand.skills.intake.plugins import Plugins
from dabhand.skills.intake.shipment import Candidate, Refused, SkillOrigin
from dabhand.wording import counted


@dataclass
class Finds:
    origin: SkillOrigin
    budget: Budget
    candidates: list[Candidate] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _seen: dict[Hashable, list[set[tuple[str, bytes]]]] = field(default_factory=dict)
    _copies: int = 0

    def search(self, top: Folder, start: Folder, base: Folder, name: str, inside: str = "") -> None:
        """From `start` down. Origins are given from `base`, and `inside` is an inner archive."""
        folders = list(top.downwards())
        skills = {folder: file for folder in folders if (file := folder.instructions_name())}
        self.budget.skills.add(len(skills))
        for folder in skills:
            for above in folder.upwards():
                above.skills_below += 1
        plugins = Plugins(folders, self.budget)
        maker = Candidates(plugins, self.budget, name)
        # Of several copies, the first is kept: the author's own, and not one made for an agent.
        for folder in sorted(skills, key=lambda one: _rank(one, skills[one])):
            if start not in folder.upwards() or _is_an_alias(folder, skills, start):
                continue
            path = inside + folder.path_to(skills[folder])
            place = inside + folder.path.removeprefix(base.path).strip("/")
            origin = self.origin.model_copy(update={"path": place.rstrip("/")})
            try:
                self._keep(*maker.of(folder, skills[folder], path, origin))
            except Unfit as unfit:
                # A skill's own notes may happen to be called skill.md.
                is_nested = any(above in skills for above in list(folder.upwards())[1:])
                if skills[folder] == "SKILL.md" or not is_nested:
                    self.refused.append(Refused(path=path, reason=str(unfit)))
        if start is top:
            used = {placed.plugin.name for one in skills if (placed := plugins.of(one))}
            self.notes += [*list(dict.fromkeys(plugins.notes))[:10], *plugins.without_skills(used)]

    @property
    def all_notes(self) -> list[str]:
        copies = f"Passed over {counted(self._copies, 'duplicate')} of its skills."
        return [*self.notes, copies] if self._copies else self.notes

    def _keep(self, candidate: Candidate, holding: Holding) -> None:
        files = {(path, file.stored.digest) for path, file in holding.files.items()}
        outside = {one for one in files if one[0].startswith("../")}
        earlier = self._seen.setdefault((candidate.skill.name, frozenset(files - outside)), [])
        if any(outside <= others for others in earlier):
            self._copies += 1
        else:
            earlier.append(outside)
            self.candidates.append(candidate)


def _rank(folder: Folder, name: str) -> tuple[bool, bool, str]:
    is_linked = folder.children[name].path != folder.path_to(name)
    return is_linked, "/." in f"/{folder.path}", folder.path


def _is_an_alias(folder: Folder, skills: dict[Folder, str], start: Folder) -> bool:
    """It holds nothing but links, and its SKILL.md is that of another skill on offer."""
    if any(child.path == folder.path_to(name) for name, child in folder.children.items()):
        return False
    file = folder.children[skills[folder]]
    home = list(folder.upwards())[-1].find(file.path.rpartition("/")[0])
    return (
        isinstance(home, Folder)
        and home is not folder
        and home in skills
        and start in home.upwards()
    )
